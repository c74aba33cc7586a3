// RIPEMD-160 (Dobbertin, Bosselaers and Preneel, 1996) of a 32-byte message.
#pragma once

#include "arith/uint256.hpp"

namespace sv {

// The five Boolean functions, in the order in which the left line uses them.
template <class Word>
SV_INLINE Word ripemd160_mix(int function, const Word& x, const Word& y, const Word& z) {
  if (function == 0) return x ^ y ^ z;
  if (function == 1) return (x & y) | (~x & z);
  if (function == 2) return (x | ~y) ^ z;
  if (function == 3) return (x & z) | (y & ~z);
  return x ^ (y | ~z);
}

// Runs the left or the right of the two parallel lines: five rounds of 16 steps. Instead of moving
// the state's words, each step shifts which word plays which part, and 80 steps come full circle.
template <bool Right, class Word>
SV_INLINE void ripemd160_line(Word (&state)[5], const Word (&block)[16]) {
  constexpr int rho[16] = {7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8};
  constexpr u32 constants[2][5] = {{0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e},
                                   {0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0}};
  // These are indexed by the round, and then by the message word.
  constexpr u32 left_rotation[5][16] = {{11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8},
                                        {12, 13, 11, 15, 6, 9, 9, 7, 12, 15, 11, 13, 7, 8, 7, 7},
                                        {13, 15, 14, 11, 7, 7, 6, 8, 13, 14, 13, 12, 5, 5, 6, 9},
                                        {14, 11, 12, 14, 8, 6, 5, 5, 15, 12, 15, 14, 9, 9, 8, 6},
                                        {15, 12, 13, 13, 9, 5, 8, 6, 14, 11, 12, 11, 8, 6, 5, 5}};
  SV_UNROLL
  for (int step = 0; step < 80; step++) {
    const int round = step / 16;
    int index = Right ? (9 * step + 5) % 16 : step % 16;
    SV_UNROLL
    for (int i = 0; i < 4; i++) index = i < round ? rho[index] : index;
    const int a = (80 - step) % 5, b = (a + 1) % 5, c = (a + 2) % 5, d = (a + 3) % 5;
    const Word mixed = ripemd160_mix(Right ? 4 - round : round, state[b], state[c], state[d]);
    // The compiler can fold a plain sum with the padding, or with a constant of zero.
    const u32 constant = constants[Right][round];
    const Word input = index < 8 && constant != 0
                           ? add_by_multiplier(block[index], splat<Word>(constant))
                           : block[index] + constant;
    const Word sum = add_by_multiplier(mixed, add_by_multiplier(state[a], input));
    state[a] = rotate_right32(sum, 32 - left_rotation[round][index]) + state[(a + 4) % 5];
    state[c] = rotate_right32(state[c], 22);
  }
}

// Returns the digest in the first 20 bytes, and zeros in the rest.
template <class Word>
SV_HOT Bytes32<Word> ripemd160(const Bytes32<Word>& message) {
  constexpr u32 initial[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  Word block[16] = {};
  SV_UNROLL
  for (int i = 0; i < 8; i++) block[i] = swap_bytes(message.word[i]);
  block[8] = splat<Word>(0x80U);
  block[14] = splat<Word>(256U);
  Word left[5];
  Word right[5];
  SV_UNROLL
  for (int i = 0; i < 5; i++) left[i] = right[i] = splat<Word>(initial[i]);
  ripemd160_line<false>(left, block);
  ripemd160_line<true>(right, block);
  Bytes32<Word> digest{};
  SV_UNROLL
  for (int i = 0; i < 5; i++) {
    digest.word[i] = swap_bytes(initial[(i + 1) % 5] + left[(i + 2) % 5] + right[(i + 3) % 5]);
  }
  return digest;
}

}  // namespace sv
