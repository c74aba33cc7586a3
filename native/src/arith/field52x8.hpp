// Eight field elements in five 52-bit limbs each, for AVX-512 IFMA. A register holds the same limb
// of all eight.
//
// IFMA multiplies the low 52 bits of two lanes, and adds the low or the high 52 bits of the result
// to a third. Without it, the includer must declare those two intrinsics: the tests bring a model.
#pragma once

#ifdef __AVX512IFMA__
#include <immintrin.h>
#endif

#include "arith/field.hpp"
#include "arith/masks.hpp"

namespace sv {

// Every operation takes and leaves limbs 0 to 3 below 2^52, which is all that the multiplier reads,
// and limb 4 below 2^49.
template <class P>
class Field52x8 {
 public:
  using Prime = P;
  using Word = u32x8;

  SV_INLINE static Field52x8 from(const Uint256<Word>& number) {
    const Word* w = number.limb;
    return split(join(w[1], w[0]), join(w[3], w[2]), join(w[5], w[4]), join(w[7], w[6]));
  }

  static Field52x8 gather_vartime(const U256* table, const Word& index) {
    using u64x4 = u64 __attribute__((vector_size(32)));
    u64x8 pair[4];  // Pair i holds the entries of lanes 2i and 2i + 1.
    SV_UNROLL
    for (int i = 0; i < 4; i++) {
      u64x4 first;
      u64x4 second;
      memcpy(&first, table + index[2 * i], sizeof first);
      memcpy(&second, table + index[2 * i + 1], sizeof second);
      pair[i] = __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7);
    }
    const u64x8 low03 = __builtin_shufflevector(pair[0], pair[1], 0, 4, 8, 12, 1, 5, 9, 13);
    const u64x8 low47 = __builtin_shufflevector(pair[2], pair[3], 0, 4, 8, 12, 1, 5, 9, 13);
    const u64x8 high03 = __builtin_shufflevector(pair[0], pair[1], 2, 6, 10, 14, 3, 7, 11, 15);
    const u64x8 high47 = __builtin_shufflevector(pair[2], pair[3], 2, 6, 10, 14, 3, 7, 11, 15);
    return split(__builtin_shufflevector(low03, low47, 0, 1, 2, 3, 8, 9, 10, 11),
                 __builtin_shufflevector(low03, low47, 4, 5, 6, 7, 12, 13, 14, 15),
                 __builtin_shufflevector(high03, high47, 0, 1, 2, 3, 8, 9, 10, 11),
                 __builtin_shufflevector(high03, high47, 4, 5, 6, 7, 12, 13, 14, 15));
  }

  SV_INLINE static Field52x8 select(const MaskOf<Word>& mask, const Field52x8& a,
                                    const Field52x8& b) {
    u64x8 wide = __builtin_convertvector(mask, u64x8);  // The mask's sign is extended.
    if constexpr (is_constant_time<P>) wide = opaque(wide);
    Field52x8 result;
    SV_UNROLL
    for (int i = 0; i < 5; i++) result.limb_[i] = (a.limb_[i] & wide) | (b.limb_[i] & ~wide);
    return result;
  }

  SV_OUTLINE Field52x8 pick_vartime(const Field52x8* choices, const Word& index) {
    Field52x8 result = choices[index[0]];
    SV_UNROLL
    for (u32 i = 1; i < 8; i++) {
      result = select(Word{0, 1, 2, 3, 4, 5, 6, 7} == i, choices[index[i]], result);
    }
    return result;
  }

  SV_INLINE Field52x8 operator+(const Field52x8& b) const {
    Field52x8 sum;
    SV_UNROLL
    for (int i = 0; i < 5; i++) sum.limb_[i] = limb_[i] + b.limb_[i];
    sum.fold_top(48, P::fold);
    return sum;
  }

  SV_INLINE Field52x8 operator-(const Field52x8& b) const {
    // These limbs make 4 (2^256 - fold), which is zero in the field. Each exceeds that limb of b,
    // so no limb of the difference is negative.
    constexpr u64 zero[5] = {4 * (low52 + 1 - P::fold), 4 * low52, 4 * low52, 4 * low52,
                             4 * (low52 >> 4)};
    Field52x8 difference;
    SV_UNROLL
    for (int i = 0; i < 5; i++) difference.limb_[i] = limb_[i] + zero[i] - b.limb_[i];
    difference.fold_top(48, P::fold);
    return difference;
  }

  // An odd value first gets p added, which makes it even. Limb 4 is then below 2^50.
  SV_INLINE Field52x8 halved() const {
    constexpr u64 p[5] = {low52 + 1 - P::gap, low52, low52, low52, low52 >> (260 - P::bits)};
    const u64x8 odd = -(limb_[0] & 1);
    Field52x8 half;
    SV_UNROLL
    for (int i = 0; i < 5; i++) half.limb_[i] = limb_[i] + (odd & p[i]);
    carry(half.limb_);
    SV_UNROLL
    for (int i = 0; i < 4; i++)
      half.limb_[i] = (half.limb_[i] >> 1 | half.limb_[i + 1] << 51) & low52;
    half.limb_[4] >>= 1;
    return half;
  }

  SV_INLINE Field52x8 operator*(const Field52x8& b) const { return multiply(*this, b); }
  SV_INLINE Field52x8 squared() const { return square(*this); }
  SV_INLINE Uint256<Word> canonical() const { return reduce_fully(*this); }

 private:
  static constexpr u64 low52 = (u64{1} << 52) - 1;
  u64x8 limb_[5];

  // Returns sum plus the low, or the high, 52 bits of a * b. Bits of a and b from 52 up are
  // ignored.
  template <bool High>
  SV_INLINE static u64x8 multiply_add(u64x8 sum, const u64x8& a, const u64x8& b) {
    const auto s = reinterpret_cast<__m512i>(sum);
    const auto x = reinterpret_cast<__m512i>(a);
    const auto y = reinterpret_cast<__m512i>(b);
    return reinterpret_cast<u64x8>(High ? _mm512_madd52hi_epu64(s, x, y)
                                        : _mm512_madd52lo_epu64(s, x, y));
  }

  // Adds a * b to two neighbouring columns: less than 2^52 to each. Needs a and b below 2^52.
  SV_INLINE static void accumulate(u64x8* column, const u64x8& a, const u64x8& b) {
    column[0] = multiply_add<false>(column[0], a, b);
    column[1] = multiply_add<true>(column[1], a, b);
  }

  // Carries through five limbs, which must be below 2^63. It keeps the value, and leaves the first
  // four below 2^52.
  SV_INLINE static void carry(u64x8* limb) {
    SV_UNROLL
    for (int i = 0; i < 4; i++) {
      limb[i + 1] += limb[i] >> 52;
      limb[i] &= low52;
    }
  }

  // Moves the bits of limb 4 from `bit` up to the bottom, times `factor`, which must be 2^(208 +
  // bit) mod p. Needs limbs below 2^56, with at most 16 bits to move. Leaves limb 4 below 2^bit +
  // 2^5.
  SV_INLINE void fold_top(int bit, u64 factor) {
    limb_[0] = multiply_add<false>(limb_[0], limb_[4] >> bit, splat<u64x8>(factor));
    limb_[4] &= (u64{1} << bit) - 1;
    carry(limb_);
  }

  // Cuts a number of four 64-bit words, least significant first, into limbs.
  SV_INLINE static Field52x8 split(const u64x8& a, const u64x8& b, const u64x8& c, const u64x8& d) {
    Field52x8 result;
    result.limb_[0] = a & low52;
    result.limb_[1] = (a >> 52 | b << 12) & low52;
    result.limb_[2] = (b >> 40 | c << 24) & low52;
    result.limb_[3] = (c >> 28 | d << 36) & low52;
    result.limb_[4] = d >> 16;
    return result;
  }

  // Reduces a product, whose column i weighs 2^(52 i). Needs columns below 2^56, and the last below
  // 2^47. Column 5 weighs 2^260, which folds to 16 fold.
  SV_INLINE static Field52x8 reduce(u64x8 (&column)[10]) {
    const auto fold_260 = splat<u64x8>(16 * P::fold);
    u64x8 low[6] = {column[0], column[1], column[2], column[3], column[4], u64x8{}};
    SV_UNROLL
    for (int i = 0; i < 5; i++) accumulate(low + i, column[5 + i], fold_260);
    // The multiplier read only 52 bits of each column. The 4 above those belong one limb higher.
    SV_UNROLL
    for (int i = 0; i < 4; i++) {
      low[i + 1] = multiply_add<false>(low[i + 1], column[5 + i] >> 52, fold_260);
    }
    // As low[5] < 2^(47 + 37 - 52), what lies above bit 256 is below 2^37.
    const u64x8 top = (low[4] >> 48) + (low[5] << 4);
    low[4] &= low52 >> 4;
    accumulate(low, top, splat<u64x8>(P::fold));
    carry(low);
    Field52x8 result;
    SV_UNROLL
    for (int i = 0; i < 5; i++) result.limb_[i] = low[i];
    return result;
  }

  // These two, and gather_vartime, are called except within an SV_FLAT function. There inlining
  // keeps the operands in registers, and everywhere else it would only slow the compiler.
  static Field52x8 multiply(const Field52x8& a, const Field52x8& b) {
    u64x8 column[10] = {};
    SV_UNROLL
    for (int i = 0; i < 5; i++) {
      SV_UNROLL
      for (int j = 0; j < 5; j++) accumulate(column + i + j, a.limb_[i], b.limb_[j]);
    }
    return reduce(column);
  }

  static Field52x8 square(const Field52x8& a) {
    u64x8 column[10] = {};
    SV_UNROLL
    for (int i = 0; i < 4; i++) {
      SV_UNROLL
      for (int j = i + 1; j < 5; j++) accumulate(column + i + j, a.limb_[i], a.limb_[j]);
    }
    SV_UNROLL
    for (u64x8& sum : column) sum += sum;
    SV_UNROLL
    for (int i = 0; i < 5; i++) accumulate(column + 2 * i, a.limb_[i], a.limb_[i]);
    return reduce(column);
  }

  // Returns the value below p, in 32-bit limbs.
  SV_OUTLINE Uint256<Word> reduce_fully(const Field52x8& a) {
    constexpr int top_bit = P::bits - 4 * 52;
    Field52x8 below_2p = a;
    below_2p.fold_top(top_bit, P::gap);
    // v >= p exactly when v + gap reaches 2^bits, and the rest of that sum is v - p.
    Field52x8 reduced = below_2p;
    reduced.limb_[0] += P::gap;
    carry(reduced.limb_);
    const Word reached = low_half(reduced.limb_[4] >> top_bit);
    reduced.limb_[4] &= (u64{1} << top_bit) - 1;
    const Field52x8 chosen = select(reached != 0U, reduced, below_2p);
    Uint256<Word> number;
    SV_UNROLL
    for (int i = 0; i < 4; i++) {
      const u64x8 joined = chosen.limb_[i] >> 12 * i | chosen.limb_[i + 1] << (52 - 12 * i);
      number.limb[2 * i] = low_half(joined);
      number.limb[2 * i + 1] = high_half(joined);
    }
    return number;
  }
};

}  // namespace sv
