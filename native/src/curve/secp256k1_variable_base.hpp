// A scalar times a secp256k1 point that has no table: the endomorphism halves the doublings, and
// the two halves share them in windows of odd signed digits.
#pragma once

#include "curve/endomorphism.hpp"
#include "curve/secp256k1.hpp"

namespace sv {

// (x / z^2, y / z^3). Its addition is incomplete: see Chord.
template <FieldElement F>
struct Jacobian {
  Affine<F> xy;
  F z;

  // 3 products and 4 squarings.
  SV_INLINE Jacobian twice() const {
    const F xx = xy.x.squared(), slope = doubled(xx) + xx;
    const F yy2 = doubled(xy.y.squared()), s = doubled(xy.x * yy2);
    const F x = slope.squared() - doubled(s);
    return {{x, slope * (s - x) - doubled(yy2.squared())}, doubled(xy.y) * z};
  }

  // 8 products and 3 squarings.
  SV_INLINE Jacobian operator+(const Affine<F>& q) const {
    const Chord<F> chord(xy, stretch(q, z));
    return {chord.sum, z * chord.h};
  }

  SV_INLINE Projective<F> projective() const { return {xy.x * z, xy.y, z.squared() * z}; }

  // The same point, over a Z that is `factor` times as large.
  SV_INLINE static Affine<F> stretch(const Affine<F>& p, const F& factor) {
    const F square = factor.squared();
    return {p.x * square, p.y * (square * factor)};
  }
};

inline constexpr u32 variable_base_slots = 49;

template <class Worker>
class VariableBase {
  using Word = typename Worker::Word;
  using F = typename Worker::template Field<PrimeSecp256k1>;

  static constexpr u32 width = 5;
  static constexpr u32 windows = 26;  // 130 bits
  static constexpr u32 entries = 1 << (width - 1);
  // The worker's first slots: x, beta x and y of P, 3P, ..., 31P, and the Z that they share.
  static constexpr u32 x_slots = 0, beta_x_slots = entries, y_slots = 2 * entries;
  static constexpr u32 z_slot = 3 * entries;
  static_assert(z_slot + 1 == variable_base_slots);

 public:
  // Right unless z = 0. The point must be on the curve and finite.
  SV_INLINE static Projective<F> multiply(const Worker& worker, const Affine<F>& point,
                                          const Uint256<Word>& scalar) {
    worker.save(z_slot, tabulate(worker, point));
    Uint256<Word> digits;
    Uint256<Word> lambda_digits;
    SV_NO_UNROLL
    for (int i = 0; i < lane_count<Word>; i++) {
      const SplitScalar split = split_scalar(lane(scalar, i));
      set_lane(digits, i, recode(split.k1));
      set_lane(lambda_digits, i, recode(split.k2));
    }
    Jacobian<F> sum{look_up(worker, x_slots, pop_high_bits(digits, width)), constant<F>(1)};
    SV_NO_UNROLL
    for (u32 term = 1; term < 2 * windows; term++) {
      const bool plain = term % 2 == 0;
      if (plain) Worker::regroup();
      SV_NO_UNROLL
      for (u32 i = 0; plain && i < width; i++) sum = sum.twice();
      const Word digit = plain ? pop_high_bits(digits, width) : pop_high_bits(lambda_digits, width);
      sum = sum + look_up(worker, plain ? x_slots : beta_x_slots, digit);
    }
    sum.z = sum.z * worker.template restore<F>(z_slot);
    return sum.projective();
  }

 private:
  // Leaves the odd multiples over one Z, which it returns. They then serve as affine points of an
  // isomorphic curve, as no formula here reads the constant 7. The group's order is a large prime,
  // so none of these additions is exceptional.
  SV_INLINE static F tabulate(const Worker& worker, const Affine<F>& point) {
    const Jacobian<F> twice = Jacobian<F>{point, constant<F>(1)}.twice();
    Affine<F> step = twice.xy;
    Affine<F> multiple = Jacobian<F>::stretch(point, twice.z);
    SV_NO_UNROLL
    for (u32 i = 0; i < entries - 1; i++) {
      const Chord<F> chord(step, multiple);
      keep(worker, i, multiple, chord.h);  // h: how much larger the next Z is
      step = chord.first;
      multiple = chord.sum;
    }
    keep(worker, entries - 1, multiple, multiple.x * Secp256k1::beta<F>());
    F factor = constant<F>(1);
    SV_NO_UNROLL
    for (u32 i = entries - 1; i-- > 0;) {
      factor = factor * worker.template restore<F>(beta_x_slots + i);
      multiple = Jacobian<F>::stretch(
          {worker.template restore<F>(x_slots + i), worker.template restore<F>(y_slots + i)},
          factor);
      keep(worker, i, multiple, multiple.x * Secp256k1::beta<F>());
    }
    return factor * twice.z;
  }

  SV_INLINE static void keep(const Worker& worker, u32 entry, const Affine<F>& p, const F& third) {
    worker.save(x_slots + entry, p.x);
    worker.save(y_slots + entry, p.y);
    worker.save(beta_x_slots + entry, third);
  }

  // For odd k with |k| < 2^130: the 130 bits of m = (k + 2^130 - 1) / 2, at the top of the result.
  // Each digit d of m, read as 2d + 1 - 32, is a digit of k.
  SV_INLINE static U256 recode(const U256& k) {
    U256 m{{0, 0, 0, k.limb[0] << 29}};
    SV_UNROLL
    for (int i = 0; i < 4; i++) m.limb[4 + i] = funnel_right(k.limb[i + 1], k.limb[i], 3);
    m.limb[7] ^= 1U << 31;
    return m;
  }

  SV_INLINE static Affine<F> look_up(const Worker& worker, u32 first_x, const Word& digit) {
    const MaskOf<Word> negative = digit < entries;
    const Word entry = (negative ? ~digit : digit) & (entries - 1);
    const F y = worker.template pick<F>(y_slots, entry);
    return {worker.template pick<F>(first_x, entry), F::select(negative, -y, y)};
  }
};

}  // namespace sv
