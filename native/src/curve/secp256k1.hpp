// The curve y^2 = x^3 + 7 (SEC 2): its constants and its complete addition.
#pragma once

#include "curve/points.hpp"

namespace sv {

struct Secp256k1 {
  using Prime = PrimeSecp256k1;
  static constexpr u32 scalar_bits = 256;
  static constexpr u32 entry_size = 2;  // A table entry has two field elements, x and y.

  template <FieldElement F>
  SV_INLINE static Affine<F> generator() {
    return {constant<F>(hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")),
            constant<F>(hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"))};
  }

  // The cube root of 1 for which (beta x, y) is lambda times (x, y): see endomorphism.hpp.
  template <FieldElement F>
  SV_INLINE static F beta() {
    return constant<F>(hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"));
  }

  template <FieldElement F>
  SV_INLINE static Projective<F> identity() {
    return {constant<F>(0), constant<F>(1), constant<F>(0)};
  }

  template <FieldElement F>
  SV_INLINE static F y_squared(const F& x) {
    return x.squared() * x + constant<F>(7);
  }

  template <FieldElement F>
  SV_INLINE static auto contains(const Affine<F>& p) {
    return is_zero(p.y.squared() - y_squared(p.x));
  }

  // Infinity is on the curve, and (0 : 0 : 0) is not.
  template <FieldElement F>
  SV_INLINE static auto contains(const Projective<F>& p) {
    const F rest = p.y.squared() - constant<F>(7) * p.z.squared();
    return is_zero(rest * p.z - p.x.squared() * p.x) && !is_zero(p.y);
  }

  // Is right for all points, even equal, opposite or infinite ones: Renes, Costello and Batina
  // (2016), algorithm 7. It takes 14 multiplications.
  template <FieldElement F>
  SV_OUTLINE Projective<F> add(Projective<F> p, Projective<F> q) {
    // In this order the coordinates are soon done with, which spares a GPU's registers.
    const F xx = p.x * q.x, xy_sums = (p.x + p.y) * (q.x + q.y),
            xz_sums = (p.x + p.z) * (q.x + q.z);
    const F yy = p.y * q.y, yz_sums = (p.y + p.z) * (q.y + q.z), zz = p.z * q.z;
    return combine(xx, yy, zz, xy_sums - xx - yy, yz_sums - yy - zz, xz_sums - xx - zz);
  }

  // Adds an affine point by their algorithm 8, which takes 13 multiplications.
  template <FieldElement F>
  SV_OUTLINE Projective<F> add(Projective<F> p, Affine<F> q) {
    const F xx = p.x * q.x, yy = p.y * q.y;
    return combine(xx, yy, p.z, (p.x + p.y) * (q.x + q.y) - xx - yy, q.y * p.z + p.y,
                   q.x * p.z + p.x);
  }

  template <FieldElement F>
  SV_INLINE static void make_entry(F (&entry)[entry_size], const Affine<F>& p) {
    entry[0] = p.x;
    entry[1] = p.y;
  }

 private:
  // Finishes both additions. Needs xx = x1 x2, xy = x1 y2 + y1 x2, and so on.
  template <FieldElement F>
  SV_INLINE static Projective<F> combine(const F& xx, const F& yy, const F& zz, const F& xy,
                                         const F& yz, const F& xz) {
    const F b3 = constant<F>(21), xz_b3 = xz * b3, zz_b3 = zz * b3;
    const F xx3 = doubled(xx) + xx, plus = yy + zz_b3, minus = yy - zz_b3;
    return {xy * minus - yz * xz_b3, plus * minus + xx3 * xz_b3, yz * plus + xx3 * xy};
  }
};

// The core of every fast addition. It takes the numerators of two points that share one Z, where a
// point is (x / Z^2, y / Z^3), and gives their sum over the new denominator Z h.
//
// It is incomplete: if the points are equal or opposite then h = 0. But Z then stays zero through
// every later addition and doubling, so one test at the end finds every exceptional case.
template <FieldElement F>
struct CoZAddition {
  F h, h2, h3;      // These are q.x - p.x, its square and its cube.
  Affine<F> first;  // This is p again, over Z h.
  Affine<F> sum;

  // Takes 4 multiplications and 2 squarings.
  SV_INLINE CoZAddition(const Affine<F>& p, const Affine<F>& q)
      : h(q.x - p.x),
        h2(h.squared()),
        h3(h2 * h),
        first{p.x * h2, p.y * h3},
        sum(finish(q.y - p.y)) {}

 private:
  SV_INLINE Affine<F> finish(const F& rise) const {
    const F x = rise.squared() - h3 - doubled(first.x);
    return {x, rise * (first.x - x) - first.y};
  }
};

}  // namespace sv
