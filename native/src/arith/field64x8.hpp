// Eight field elements in four 64-bit limbs each, for processors with AVX2, BMI2 and ADX. The lanes
// are computed one after another. They are independent, so the processor overlaps their carry
// chains, and the hashes get whole vectors to work on.
#pragma once

#include "arith/fold64.hpp"
#include "arith/limbs64_adx.hpp"
#include "arith/masks.hpp"

namespace sv {

// Every operation takes any values below 2^256, and leaves one below 2^256.
template <class P>
class Field64x8 {
 public:
  using Prime = P;
  using Word = u32x8;

  SV_INLINE static Field64x8 from(const Uint256<Word>& number) {
    Field64x8 result;
    transpose(result.lanes_, number.limb);
    return result;
  }

  SV_INLINE static Field64x8 gather_vartime(const U256* table, const Word& index) {
    Field64x8 result;
    SV_UNROLL
    for (int i = 0; i < 8; i++) copy(&result.lanes_[i], table + index[i]);
    return result;
  }

  SV_INLINE static Field64x8 select(const MaskOf<Word>& mask, const Field64x8& a,
                                    const Field64x8& b) {
    Field64x8 result;
    if constexpr (is_constant_time<P>) {
      const Word ones = all_ones_where(mask);
      SV_UNROLL
      for (int i = 0; i < 8; i++) {
        const Word blended = blend(splat<Word>(ones[i]), a.lane_bits(i), b.lane_bits(i));
        copy(&result.lanes_[i], &blended);
      }
    } else {
      const Field64x8* choices[2] = {&b, &a};
      SV_UNROLL
      for (int i = 0; i < 8; i++) copy(&result.lanes_[i], &choices[-mask[i]]->lanes_[i]);
    }
    return result;
  }

  SV_INLINE static Field64x8 pick_vartime(const Field64x8* choices, const Word& index) {
    Field64x8 result;
    SV_UNROLL
    for (int i = 0; i < 8; i++) copy(&result.lanes_[i], &choices[index[i]].lanes_[i]);
    return result;
  }

  SV_INLINE Field64x8 operator+(const Field64x8& b) const {
    return each_lane<Folding::add>(*this, b);
  }
  SV_INLINE Field64x8 operator-(const Field64x8& b) const {
    return each_lane<Folding::subtract>(*this, b);
  }
  SV_INLINE Field64x8 operator*(const Field64x8& b) const {
    return each_lane<Folding::multiply>(*this, b);
  }
  SV_INLINE Field64x8 squared() const { return each_lane<Folding::square>(*this); }
  SV_INLINE Field64x8 halved() const { return each_lane<Folding::halve>(*this); }

  SV_INLINE Uint256<Word> canonical() const {
    Uint256<Word> number;
    transpose(number.limb, each_lane<Folding::canonical>(*this).lanes_);
    return number;
  }

 private:
  using Folding = Folding64<P, AdxChains>;

  alignas(32) Limbs64 lanes_[8];

  template <auto operation, class... Operands>
  SV_OUTLINE Field64x8 each_lane(const Operands&... operands) {
    Field64x8 result;
    SV_NO_UNROLL
    for (int i = 0; i < 8; i++) {
      const Limbs64 r = operation(operands.lanes_[i]...);
      // Volatile keeps these as four plain stores: packing them into a vector is slower.
      volatile Limbs64& to = result.lanes_[i];
      to.a = r.a;
      to.b = r.b;
      to.c = r.c;
      to.d = r.d;
    }
    return result;
  }

  SV_INLINE Word lane_bits(int lane) const {
    Word bits;
    copy(&bits, &lanes_[lane]);
    return bits;
  }

  // Copies 32 bytes through one vector register.
  SV_INLINE static void copy(void* to, const void* from) {
    Word all;
    memcpy(&all, from, sizeof all);
    memcpy(to, &all, sizeof all);
  }

  // Transposes 8 x 8 words of 32 bits, from a vector for each limb to one for each lane, or back.
  SV_OUTLINE void transpose(void* to, const void* from) {
    Word row[8];
    Word next[8];
    memcpy(row, from, sizeof row);
    SV_UNROLL
    for (int pass = 0; pass < 3; pass++) {
      SV_UNROLL
      for (int i = 0; i < 4; i++) {
        next[2 * i] = __builtin_shufflevector(row[i], row[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
        next[2 * i + 1] = __builtin_shufflevector(row[i], row[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
      }
      SV_UNROLL
      for (int i = 0; i < 8; i++) row[i] = next[i];
    }
    SV_UNROLL
    for (int i = 0; i < 8; i++) copy(static_cast<Word*>(to) + i, &row[i]);
  }
};

}  // namespace sv
