// The columns of BIP 340 signatures, and the challenge that a row's signature answers.
#pragma once

#include "hash/sha256.hpp"
#include "work/batch/columns.hpp"
#include "work/batch/lists.hpp"

namespace sv {

struct SchnorrColumn {
  static constexpr u32 keys = 0, messages = 1, signatures = 3, verdicts = 4;
};

// The blocks that SHA-256 makes of a message, after the 128 bytes of a challenge's tag, r and key.
struct ChallengeMessage {
  RowItems message;

  SV_INLINE u32 blocks() const { return (message.bytes + 8) / 64 + 1; }

  SV_INLINE void read_block(u32 block, u32 (&words)[16]) const {
    if (message.bytes == 32) {
      place_bytes<0>(words, read_bytes(message.data));
      words[8] = 0x80000000;
    } else {
      SV_UNROLL
      for (u32 i = 0; i < 16; i++) words[i] = padded_word(64 * block + 4 * i);
    }
    // SV_MAX_LIST_BYTES keeps the count of bits within one word.
    if (block + 1 == blocks()) words[15] = 8 * (128 + message.bytes);
  }

 private:
  SV_INLINE u32 padded_word(u32 start) const {
    u32 word = 0;
    SV_NO_UNROLL
    for (u32 at = start; at < start + 4; at++) {
      word = word << 8 | (at < message.bytes ? message.data[at] : at == message.bytes ? 0x80 : 0);
    }
    return word;
  }
};

// Returns the tagged hash of r, the key and the message. A lane whose message has ended waits.
template <class Word>
SV_INLINE Uint256<Word> schnorr_challenge(const Chunk& chunk, const Word& row) {
  // SHA-256's state after SHA-256("BIP0340/challenge") twice.
  constexpr Bytes32<u32> tagged{{0x9cecba11, 0x23925381, 0x11679112, 0xd1627e0f, 0x97c87550,
                                 0x003cc765, 0x90f61164, 0x33e9b66a}};
  Uint256<Word> state = splat_limbs<Word>(from_big_endian(tagged));
  Word block[16] = {};
  place_bytes<0>(block, to_big_endian(read_scalars(chunk.columns[SchnorrColumn::signatures], row)));
  place_bytes<32>(block, to_big_endian(read_scalars(chunk.columns[SchnorrColumn::keys], row)));
  Word has_block = splat<Word>(1U);
  SV_NO_UNROLL
  for (u32 next = 0; any(has_block != 0U); next++) {
    state = select(has_block != 0U, from_big_endian(sha256_compress(to_big_endian(state), block)),
                   state);
    for (int i = 0; i < lane_count<Word>; i++) {
      const ChallengeMessage message{items_of(chunk, SchnorrColumn::messages, lane(row, i))};
      set_lane(has_block, i, next < message.blocks() ? 1 : 0);
      if (next >= message.blocks()) continue;
      u32 words[16] = {};
      message.read_block(next, words);
      SV_UNROLL
      for (int w = 0; w < 16; w++) set_lane(block[w], i, words[w]);
    }
  }
  return state;
}

}  // namespace sv
