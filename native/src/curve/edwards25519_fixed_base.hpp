// A clamped scalar times the ed25519 base point, from a window table.
//
// Every addition here is the dual law of Hisil, Wong, Carter and Dawson (2008), which has no d:
//
//   x = (x1 y1 + x2 y2) / (y1 y2 - x1 x2)     y = (x1 y1 - x2 y2) / (x1 y2 - y1 x2)
//
// Among the multiples of B it fails only for P1 = P2, and no scalar brings that about. A negated
// digit is a digit too, so P1 - P2 is a sum of the top window, window 0 and perhaps others. Any
// such sum is (2^254 + 8 m) B with 0 <= m < 2^251. That scalar is a multiple of 8, and less than 8
// times the group's odd order, so the order does not divide it.
#pragma once

#include "curve/edwards25519.hpp"
#include "curve/window_table.hpp"

namespace sv {

template <FieldElement F>
struct Fraction {
  F numerator, denominator;
};

// (e / g, h / f): a sum before the products that bring it over one denominator.
template <FieldElement F>
struct Completed {
  F e, f, g, h;

  SV_INLINE Projective<F> projective() const { return {e * f, g * h, f * g}; }
};

// A digit's entry. Its sign is in `plus` and `minus`, which it swaps, but not yet in `xy`.
template <FieldElement F>
struct EdwardsEntry {
  using Word = typename F::Word;

  F plus, minus, xy;  // (y + x) / 2, (y - x) / 2 and x y
  MaskOf<Word> negative;

  SV_INLINE static EdwardsEntry read(const WindowTable& table, const Digit<Word>& digit) {
    const Word swap = digit.negative ? splat<Word>(1U) : Word{};
    return {F::gather(table.entries, digit.entry + swap),
            F::gather(table.entries, digit.entry + (swap ^ 1U)),
            F::gather(table.entries, digit.entry + 2U), digit.negative};
  }

  // 2 products. The top window's digit is never negative.
  SV_INLINE Completed<F> add_to_top(const EdwardsEntry& top) const {
    return add(doubled(top.plus), doubled(top.minus), top.xy, xy);
  }

  // 7 products.
  SV_INLINE Completed<F> add_to(const Completed<F>& sum) const {
    const Projective<F> p = sum.projective();
    return add(p.y + p.x, p.y - p.x, sum.e * sum.h, p.z * xy);
  }

  // 4 products. The law for y factors: (y + 1) / (y - 1) = (x1 - x2) (y1 + y2) over
  // (x1 + x2) (y1 - y2). There both x may be scaled by g, and both y by f.
  SV_INLINE Fraction<F> add_for_y(const Completed<F>& sum) const {
    const F x = (plus - minus) * sum.g, y = (plus + minus) * sum.f;
    const F above = (sum.e - x) * (sum.h + y), below = (sum.e + x) * (sum.h - y);
    return {above + below, above - below};
  }

 private:
  // The other point is (x / z, y / z), and t = x y / z.
  SV_INLINE Completed<F> add(const F& y_plus_x, const F& y_minus_x, const F& t,
                             const F& z_xy) const {
    const F a = y_minus_x * plus, b = y_plus_x * minus;
    const F e = t + z_xy, h = t - z_xy;
    return {F::select(negative, h, e), b - a, b + a, F::select(negative, e, h)};
  }
};

// The digits of a scalar, which this clamps as RFC 8032 does.
template <class Worker>
SV_INLINE Digits<Edwards25519, Worker> clamped_digits(const WindowTable& table,
                                                      Uint256<typename Worker::Word> scalar) {
  scalar.limb[7] &= 0x3fffffffU;
  pop_low_bits(scalar, 3);
  return {table, scalar};
}

// 7 products a window, less 9.
template <class Worker, class F = typename Worker::template Field<Prime25519>>
SV_INLINE Projective<F> multiply_clamped(const WindowTable& table,
                                         const Uint256<typename Worker::Word>& scalar) {
  using Entry = EdwardsEntry<F>;
  auto digits = clamped_digits<Worker>(table, scalar);
  Completed<F> sum = Entry::read(table, digits.next()).add_to_top(Entry::read(table, digits.top()));
  SV_NO_UNROLL
  while (!digits.done()) sum = Entry::read(table, digits.next()).add_to(sum);
  return sum.projective();
}

// The same point's y alone. 7 products a window, less 15. Its loop reads an entry ahead; the one
// above does not, as that would spill registers in the walks' kernels, which have only 128.
template <class Worker, class F = typename Worker::template Field<Prime25519>>
SV_INLINE Fraction<F> multiply_clamped_for_y(const WindowTable& table,
                                             const Uint256<typename Worker::Word>& scalar) {
  using Entry = EdwardsEntry<F>;
  auto digits = clamped_digits<Worker>(table, scalar);
  Completed<F> sum = Entry::read(table, digits.next()).add_to_top(Entry::read(table, digits.top()));
  Entry coming = Entry::read(table, digits.next());
  SV_NO_UNROLL
  while (!digits.done()) {
    sum = coming.add_to(sum);
    coming = Entry::read(table, digits.next());  // an addition's first 4 products hide it
  }
  return coming.add_for_y(sum);
}

}  // namespace sv
