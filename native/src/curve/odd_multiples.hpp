// What it takes to multiply a secp256k1 point that has no table.
//
// The scalar is split as k1 + k2 lambda, which halves the doublings. Both halves are written in odd
// signed digits of a few bits. From the top, each window takes a doubling for each bit, and then
// adds one multiple of P and one of lambda P.
#pragma once

#include "curve/endomorphism.hpp"
#include "curve/secp256k1.hpp"

namespace sv {

// The point (x / z^2, y / z^3). Its addition is incomplete: see CoZAddition.
template <FieldElement F>
struct Jacobian {
  Affine<F> xy;
  F z;

  // Takes 3 multiplications and 4 squarings. The tangent's slope is (3 x^2 / 2) / y, and with the
  // half in its numerator the other terms need no small factors.
  SV_INLINE Jacobian twice() const {
    const F xx = xy.x.squared(), rise = xx + xx.halved();
    const F yy = xy.y.squared(), scaled_x = xy.x * yy;
    const F x = rise.squared() - doubled(scaled_x);
    return {{x, rise * (scaled_x - x) - yy.squared()}, xy.y * z};
  }

  // Takes 8 multiplications and 3 squarings.
  SV_INLINE Jacobian operator+(const Affine<F>& q) const {
    const CoZAddition<F> addition(xy, rescale(q, z));
    return {addition.sum, z * addition.h};
  }

  SV_INLINE Projective<F> projective() const { return {xy.x * z, xy.y, z.squared() * z}; }

  // Returns the numerators of the same point over a Z that is `factor` times as large.
  SV_INLINE static Affine<F> rescale(const Affine<F>& p, const F& factor) {
    const F square = factor.squared();
    return {p.x * square, p.y * (square * factor)};
  }
};

// Where the worker's scratch slots hold x, beta x and y of P, 3P, 5P, ..., and then the Z that they
// all share.
template <u32 Width>
struct OddMultipleSlots {
  static constexpr u32 entries = 1 << (Width - 1);
  static constexpr u32 x_slots = 0, beta_x_slots = entries, y_slots = 2 * entries;
  static constexpr u32 z_slot = 3 * entries;
  static constexpr u32 slots = z_slot + 1;
};

// The multiples of P that digits of this width stand for, and a scalar's digits. The time of both
// depends on values only where the field's does.
template <class Worker, u32 Width>
class OddMultiples : public OddMultipleSlots<Width> {
  using Word = typename Worker::Word;
  using F = typename Worker::template Field<PrimeSecp256k1>;
  using Slots = OddMultipleSlots<Width>;

 public:
  using Slots::beta_x_slots, Slots::entries, Slots::x_slots, Slots::y_slots;
  static constexpr u32 windows = (129 + Width - 1) / Width;  // Each half is below 2^129.

  // Saves the odd multiples over one Z, which it returns. Their numerators then serve as affine
  // points of an isomorphic curve, because no formula here reads the constant 7; the caller
  // multiplies the final z by Z. The group's order is a large prime, so none of these additions is
  // exceptional.
  SV_INLINE static F tabulate(const Worker& worker, const Affine<F>& point) {
    const Jacobian<F> twice = Jacobian<F>{point, constant<F>(1)}.twice();
    Affine<F> step = twice.xy;
    Affine<F> multiple = Jacobian<F>::rescale(point, twice.z);
    SV_NO_UNROLL
    for (u32 i = 0; i < entries - 1; i++) {
      const CoZAddition<F> addition(step, multiple);
      // The slot for beta x first holds h, the factor from this entry's Z to the next one's.
      save_entry(worker, i, multiple, addition.h);
      step = addition.first;
      multiple = addition.sum;
    }
    save_entry(worker, entries - 1, multiple, multiple.x * Secp256k1::beta<F>());
    // Going back, bring each entry over the last one's Z.
    F factor = constant<F>(1);
    SV_NO_UNROLL
    for (u32 i = entries - 1; i-- > 0;) {
      factor = factor * worker.template restore<F>(beta_x_slots + i);
      multiple = Jacobian<F>::rescale(
          {worker.template restore<F>(x_slots + i), worker.template restore<F>(y_slots + i)},
          factor);
      save_entry(worker, i, multiple, multiple.x * Secp256k1::beta<F>());
    }
    return factor * twice.z;
  }

  // Gives the digits of both halves, to be taken from the top with pop_high_bits.
  SV_INLINE static void split_into_digits(const Uint256<Word>& scalar, Uint256<Word>& k1_digits,
                                          Uint256<Word>& k2_digits) {
    SV_NO_UNROLL
    for (int i = 0; i < lane_count<Word>; i++) {
      const SplitScalar split = split_scalar(lane(scalar, i));
      set_lane(k1_digits, i, recode(split.k1));
      set_lane(k2_digits, i, recode(split.k2));
    }
  }

 private:
  SV_INLINE static void save_entry(const Worker& worker, u32 entry, const Affine<F>& p,
                                   const F& beta_x) {
    worker.save(x_slots + entry, p.x);
    worker.save(y_slots + entry, p.y);
    worker.save(beta_x_slots + entry, beta_x);
  }

  // The windows cover b bits. Needs an odd k with |k| < 2^b, and returns m = (k + 2^b - 1) / 2 in
  // the top b bits. Each digit d of m, read as the odd number 2d + 1 - 2^Width, is a digit of k.
  SV_INLINE static U256 recode(const U256& k) {
    constexpr u32 shift = windows * Width - 127;
    U256 m{{0, 0, 0, k.limb[0] << (32 - shift)}};
    SV_UNROLL
    for (int i = 0; i < 4; i++) m.limb[4 + i] = funnel_right(k.limb[i + 1], k.limb[i], shift);
    m.limb[7] ^= 1U << 31;
    return m;
  }
};

}  // namespace sv
