// Any 256-bit scalar times a secp256k1 point, from that point's window table.
#pragma once

#include "curve/secp256k1.hpp"
#include "curve/window_table.hpp"

namespace sv {

// The point (x / zz, y / zzz), where zz = Z^2 and zzz = Z^3 for some Z. Its additions are
// incomplete: see CoZAddition.
template <FieldElement F>
struct Xyzz {
  Affine<F> xy;
  F zz, zzz;

  // Adds two affine points, with 4 multiplications and 2 squarings.
  SV_INLINE static Xyzz sum(const Affine<F>& p, const Affine<F>& q) {
    const CoZAddition<F> addition(p, q);
    return {addition.sum, addition.h2, addition.h3};
  }

  // Returns the numerators of q over this point's Z, with 2 multiplications.
  SV_INLINE Affine<F> scaled_to_z(const Affine<F>& q) const { return {q.x * zz, q.y * zzz}; }

  // An addition has two halves, so that a caller can start a read from memory between them. The
  // first takes 6 multiplications and 2 squarings, and the second 2 multiplications.
  SV_INLINE CoZAddition<F> begin_add(const Affine<F>& q) const { return {xy, scaled_to_z(q)}; }
  SV_INLINE Xyzz finish_add(const CoZAddition<F>& addition) const {
    return {addition.sum, zz * addition.h2, zzz * addition.h3};
  }

  SV_INLINE Xyzz operator+(const Affine<F>& q) const { return finish_add(begin_add(q)); }

  SV_INLINE Projective<F> projective() const { return {xy.x * zzz, xy.y * zz, zz * zzz}; }
};

// The table entry of a digit. `read` only starts the loads: a GPU first waits for them in `point`.
template <FieldElement F>
struct Secp256k1Entry {
  Affine<F> positive;
  MaskOf<typename F::Word> negative;

  SV_INLINE static Secp256k1Entry read(const WindowTable& table,
                                       const Digit<typename F::Word>& digit) {
    return {{F::gather_vartime(table.entries, digit.entry),
             F::gather_vartime(table.entries, digit.entry + 1U)},
            digit.negative};
  }

  SV_INLINE Affine<F> point() const {
    return {positive.x, F::select(negative, -positive.y, positive.y)};
  }
};

// The point partial + last, with that addition left to the caller.
template <FieldElement F>
struct PendingSum {
  Xyzz<F> partial;
  Affine<F> last;
};

// Returns the scalar times the table's base point, plus the addend if there is one. `partial` is
// right unless its zz is zero, which means that an addition met equal or opposite points. A random
// scalar never does. Adding `last` may meet the same case.
template <class Worker, class F = typename Worker::template Field<PrimeSecp256k1>>
SV_FLAT PendingSum<F> sum_all_but_last_vartime(const WindowTable& table,
                                               const Uint256<typename Worker::Word>& scalar,
                                               const Affine<U256>* addend = nullptr) {
  using Entry = Secp256k1Entry<F>;
  VartimeDigits<Secp256k1, Worker> digits(table, scalar);
  const Entry top = Entry::read(table, digits.top());
  const Entry first = addend != nullptr
                          ? Entry{constant<F>(*addend), MaskOf<typename Worker::Word>{}}
                          : Entry::read(table, digits.next());
  Entry next_entry = Entry::read(table, digits.next());
  Xyzz<F> sum = Xyzz<F>::sum(top.positive, first.point());
  SV_NO_UNROLL
  while (!digits.done()) {
    const CoZAddition<F> addition = sum.begin_add(next_entry.point());
    next_entry = Entry::read(table, digits.next());  // It is first used 2 multiplications later.
    sum = sum.finish_add(addition);
  }
  return {sum, next_entry.point()};
}

// Returns the scalar times the table's base point. The result is right unless its zz is zero.
template <class Worker, class F = typename Worker::template Field<PrimeSecp256k1>>
SV_INLINE Xyzz<F> multiply_fixed_base_vartime(const WindowTable& table,
                                              const Uint256<typename Worker::Word>& scalar) {
  const PendingSum<F> sum = sum_all_but_last_vartime<Worker>(table, scalar);
  return sum.partial + sum.last;
}

// Returns the scalar times the table's base point, and is right for every scalar. In a damaged
// table, entries off the curve could cancel and pass for infinity, which no later check would
// notice. So any such entry makes the result (1, 1), which fails the check against the curve
// equation.
template <class Worker, class F = typename Worker::template Field<PrimeSecp256k1>>
SV_OUTLINE Projective<F> multiply_fixed_base_complete_vartime(
    const WindowTable& table, Uint256<typename Worker::Word> scalar) {
  using Word = typename Worker::Word;
  VartimeDigits<Secp256k1, Worker> digits(table, scalar);
  Projective<F> sum = Secp256k1::identity<F>();
  MaskOf<Word> damaged{};
  SV_NO_UNROLL
  for (Digit<Word> digit = digits.top();; digit = digits.next()) {
    const Affine<F> entry = Secp256k1Entry<F>::read(table, digit).point();
    damaged |= !Secp256k1::contains(entry);
    sum = Secp256k1::add(sum, entry);
    if (digits.done()) break;
  }
  return select(damaged, to_projective(Affine<F>{constant<F>(1), constant<F>(1)}), sum);
}

}  // namespace sv
