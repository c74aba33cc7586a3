// SHA-256 (FIPS 180-4), a block at a time.
#pragma once

#include "arith/uint256.hpp"

namespace sv {

SV_INLINE constexpr Bytes32<u32> sha256_initial_state() {
  return {{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab,
           0x5be0cd19}};
}

// Compresses a padded block into the chaining value `chain`, and returns the next. Overwrites `w`.
// The chaining value may be one for each lane, or the same for all.
template <class Word, class ChainWord>
SV_HOT Bytes32<Word> sha256_compress(const Bytes32<ChainWord>& chain, Word (&w)[16]) {
  constexpr u32 round_constants[64] = {
      0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
      0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
      0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
      0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
      0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
      0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
      0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
      0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
      0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
      0xc67178f2};
  // Instead of moving the state's words, each round shifts which word plays which part.
  Word state[8];
  SV_UNROLL
  for (int i = 0; i < 8; i++) state[i] = splat<Word>(chain.word[i]);
  SV_UNROLL
  for (int i = 0; i < 64; i++) {
    if (i >= 16) {
      const Word x = w[(i + 1) & 15], y = w[(i + 14) & 15];
      const Word s0 = rotate_right32(x, 7) ^ rotate_right32(x, 18) ^ x >> 3;
      const Word s1 = rotate_right32(y, 17) ^ rotate_right32(y, 19) ^ y >> 10;
      // Before round 32 many terms are constant padding, which the compiler can fold in a plain
      // sum.
      w[i & 15] =
          i < 32 ? w[i & 15] + s0 + w[(i + 9) & 15] + s1
                 : add_by_multiplier(
                       s1, add_by_multiplier(s0, add_by_multiplier(w[i & 15], w[(i + 9) & 15])));
    }
    const Word a = state[-i & 7], b = state[(1 - i) & 7], c = state[(2 - i) & 7];
    const Word e = state[(4 - i) & 7], f = state[(5 - i) & 7], g = state[(6 - i) & 7];
    const Word sum0 = rotate_right32(a, 2) ^ rotate_right32(a, 13) ^ rotate_right32(a, 22);
    const Word sum1 = rotate_right32(e, 6) ^ rotate_right32(e, 11) ^ rotate_right32(e, 25);
    const Word h = state[(7 - i) & 7];
    const Word input =
        i < 16
            ? h + w[i] + round_constants[i]
            : add_by_multiplier(h, add_by_multiplier(w[i & 15], splat<Word>(round_constants[i])));
    const Word t = add_by_multiplier(sum1, add_by_multiplier(g ^ (e & (f ^ g)), input));
    state[(3 - i) & 7] = add_by_multiplier(t, state[(3 - i) & 7]);
    state[(7 - i) & 7] = add_by_multiplier(t, add_by_multiplier(sum0, (a & b) | (c & (a | b))));
  }
  Bytes32<Word> digest;
  SV_UNROLL
  for (int i = 0; i < 8; i++) digest.word[i] = state[i] + chain.word[i];
  return digest;
}

// Returns the digest of a message that ends in the Length bytes of `block`, which are big-endian
// words followed by zeros. `chain` is the state after the `hashed` bytes before. Overwrites
// `block`.
template <int Length, class Word>
SV_INLINE Bytes32<Word> sha256_finish(const Bytes32<u32>& chain, u32 hashed, Word (&block)[16]) {
  static_assert(Length < 56);
  block[Length / 4] |= 0x80000000U >> 8 * (Length % 4);
  block[15] = splat<Word>(8 * (hashed + Length));
  return sha256_compress(chain, block);
}

// Returns the digest of a whole message of Length bytes, given as for sha256_finish.
template <int Length, class Word>
SV_INLINE Bytes32<Word> sha256(Word (&block)[16]) {
  return sha256_finish<Length>(sha256_initial_state(), 0, block);
}

}  // namespace sv
