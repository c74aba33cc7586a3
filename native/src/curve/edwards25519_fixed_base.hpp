// A clamped scalar times the ed25519 base point B, as a sum of entries of a window table.
//
// Every addition here is the dual law of Hisil, Wong, Carter and Dawson (2008), which does not use
// the curve's constant d:
//
//   x = (x1 y1 + x2 y2) / (y1 y2 - x1 x2)     y = (x1 y1 - x2 y2) / (x1 y2 - y1 x2)
//
// The law gives the same sum if all four coordinates are halved, and the formulas below give half
// of that sum's. So entries and sums are all kept halved, and no addition needs a doubling.
//
// Among the multiples of B the law fails only for P1 = P2, and no scalar brings that about. A
// negated digit is a digit too, so P1 - P2 is a sum of entries from different windows.
//   - With the top window and window 0, such a sum is (2^254 + 8 m) B for 0 <= m < 2^251. That
//     scalar is a multiple of 8, and less than 8 times the group's odd order, so the order does not
//     divide it.
//   - Two entries below the top window sum to 4 m B for 0 < |m| < 2^250, and 4 |m| is less than the
//     order.
#pragma once

#include "curve/edwards25519.hpp"
#include "curve/window_table.hpp"

namespace sv {

template <FieldElement F>
struct Fraction {
  F numerator, denominator;
};

// The halved point (e / g, h / f): a sum, before the multiplications that bring it over one
// denominator.
template <FieldElement F>
struct Completed {
  F e, f, g, h;

  // Gives the point itself, no longer halved.
  SV_INLINE Projective<F> projective() const { return {doubled(e) * f, g * doubled(h), f * g}; }

  // Returns only the y of the sum, which is not halved, with 6 multiplications. The law for y
  // factors: (y + 1) / (y - 1) is (x1 - x2) (y1 + y2) over (x1 + x2) (y1 - y2). In that ratio both
  // x may be scaled alike, and so may both y, which clears the denominators.
  SV_INLINE Fraction<F> add_for_y(const Completed& other) const {
    const F x1 = e * other.g, x2 = other.e * g;
    const F x_difference = x1 - x2, x_sum = x1 + x2;
    const F y1 = h * other.f, y2 = other.h * f;
    const F above = x_difference * (y1 + y2), below = x_sum * (y1 - y2);
    return {above + below, above - below};
  }
};

// The table entry of a digit. Negating a point swaps y + x with y - x, and negates x y. For a
// negative digit `plus` and `minus` are already swapped, but the additions must still apply the
// sign to `xy`.
//
// The host has one copy of `read` and of the first `add_to`. With more, a scalar multiplication
// would outgrow its instruction cache.
template <FieldElement F>
struct EdwardsEntry {
  using Word = typename F::Word;

  F plus, minus, xy;  // These are y + x, y - x and x y of the halved point.
  MaskOf<Word> negative;

  SV_FLAT static EdwardsEntry read(const WindowTable& table, const Digit<Word>& digit) {
    const Word swap = digit.negative ? splat<Word>(1U) : Word{};
    return {F::gather_vartime(table.entries, digit.entry + swap),
            F::gather_vartime(table.entries, digit.entry + (swap ^ 1U)),
            F::gather_vartime(table.entries, digit.entry + 2U), digit.negative};
  }

  // Takes 2 multiplications.
  SV_FLAT Completed<F> add_to(const EdwardsEntry& other) const {
    return add(other.plus, other.minus, F::select(other.negative, -other.xy, other.xy), xy);
  }

  // Takes 7 multiplications.
  SV_INLINE Completed<F> add_to(const Completed<F>& sum) const {
    const F x = sum.e * sum.f, y = sum.g * sum.h;
    const F y_plus_x = y + x, y_minus_x = y - x;
    return add(y_plus_x, y_minus_x, sum.e * sum.h, xy * (sum.g * sum.f));
  }

 private:
  // Adds the point (x / z, y / z). Needs t = x y / z, and z_xy = z times this entry's `xy`.
  SV_INLINE Completed<F> add(const F& y_plus_x, const F& y_minus_x, const F& t,
                             const F& z_xy) const {
    const F a = y_minus_x * plus, b = y_plus_x * minus;
    const F e = t + z_xy, h = t - z_xy;
    return {F::select(negative, h, e), b - a, b + a, F::select(negative, e, h)};
  }
};

// Clamps the scalar to 2^254 + 8 m, as RFC 8032 does, and returns the digits of m.
template <class Worker>
SV_INLINE VartimeDigits<Edwards25519, Worker> clamped_digits(
    const WindowTable& table, Uint256<typename Worker::Word> scalar) {
  scalar.limb[7] &= 0x3fffffffU;
  pop_low_bits(scalar, 3);
  return {table, scalar};
}

// Returns the clamped scalar times B. With n windows it takes 7 n - 9 multiplications.
template <class Worker, class F = typename Worker::template Field<Prime25519>>
SV_INLINE Projective<F> multiply_clamped(const WindowTable& table,
                                         const Uint256<typename Worker::Word>& scalar) {
  using Entry = EdwardsEntry<F>;
  auto digits = clamped_digits<Worker>(table, scalar);
  Completed<F> sum = Entry::read(table, digits.next()).add_to(Entry::read(table, digits.top()));
  SV_NO_UNROLL
  while (!digits.done()) sum = Entry::read(table, digits.next()).add_to(sum);
  return sum.projective();
}

// Returns only the y of that point, with 7 n - 18 multiplications: the last two entries are added
// to each other first, which saves three.
//
// This loop reads each entry one round early, to hide the wait for memory. multiply_clamped does
// not, because the GPU kernels that call it to start a walk have only 128 registers, and would
// spill.
template <class Worker, class F = typename Worker::template Field<Prime25519>>
SV_FLAT Fraction<F> multiply_clamped_for_y(const WindowTable& table,
                                           const Uint256<typename Worker::Word>& scalar) {
  using Entry = EdwardsEntry<F>;
  auto digits = clamped_digits<Worker>(table, scalar);
  Completed<F> sum = Entry::read(table, digits.next()).add_to(Entry::read(table, digits.top()));
  Entry next_entry = Entry::read(table, digits.next());
  SV_NO_UNROLL
  while (digits.left() > 1) {
    sum = next_entry.add_to(sum);
    next_entry = Entry::read(table, digits.next());  // It is first used 4 multiplications later.
  }
  return next_entry.add_to(Entry::read(table, digits.next())).add_for_y(sum);
}

}  // namespace sv
