// Inverses and square roots, as fixed powers. `ones_n` is a^(2^n - 1): n ones in the exponent.
#pragma once

#include "arith/field.hpp"

namespace sv {

// a^(2^squarings) * factor: shifts a's exponent left and appends the factor's.
template <FieldElement F>
SV_OUTLINE F append(F a, int squarings, F factor) {
  SV_NO_UNROLL
  for (int i = 0; i < squarings; i++) a = a.squared();
  return a * factor;
}

// The exponent of 223 ones, a zero and 22 ones, with which secp256k1's p begins.
template <FieldElement F>
SV_INLINE F power_secp256k1_head(const F& a, const F& ones_2) {
  const F ones_3 = append(ones_2, 1, a);
  const F ones_11 = append(append(append(ones_3, 3, ones_3), 3, ones_3), 2, ones_2);
  const F ones_22 = append(ones_11, 11, ones_11);
  const F ones_44 = append(ones_22, 22, ones_22);
  const F ones_88 = append(ones_44, 44, ones_44);
  const F ones_223 = append(append(append(ones_88, 88, ones_88), 44, ones_44), 3, ones_3);
  return append(ones_223, 23, ones_22);
}

// a^(p - 2), so zero gives zero. About 255 squarings and 15 products. Field32 has its own way.
template <FieldElement F>
SV_OUTLINE F inverse(F a) {
  const F ones_2 = append(a, 1, a);
  if constexpr (F::Prime::bits == 256) {
    // p - 2 ends in 00001 011 01.
    return append(append(append(power_secp256k1_head(a, ones_2), 5, a), 3, ones_2), 2, a);
  } else {
    const F ones_5 = append(append(ones_2, 2, ones_2), 1, a);
    const F ones_10 = append(ones_5, 5, ones_5);
    const F ones_20 = append(ones_10, 10, ones_10);
    const F ones_50 = append(append(ones_20, 20, ones_20), 10, ones_10);
    const F ones_100 = append(ones_50, 50, ones_50);
    const F ones_250 = append(append(ones_100, 100, ones_100), 50, ones_50);
    // p - 2 ends in 01 011.
    return append(append(ones_250, 2, a), 3, ones_2);
  }
}

// a^((p + 1) / 4): a square root if a has one. For secp256k1, where p = 3 (mod 4).
template <FieldElement F>
SV_OUTLINE F square_root_candidate(F a) {
  static_assert(F::Prime::bits == 256);
  const F ones_2 = append(a, 1, a);
  // (p + 1) / 4 ends in 000011 00.
  return append(append(power_secp256k1_head(a, ones_2), 6, ones_2), 2, constant<F>(1));
}

}  // namespace sv
