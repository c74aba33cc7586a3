// Any 256-bit scalar times a secp256k1 point, from that point's window table.
#pragma once

#include "curve/secp256k1.hpp"
#include "curve/window_table.hpp"

namespace sv {

// (x / zz, y / zzz), with zz^3 = zzz^2. Its additions are incomplete: see Chord.
template <FieldElement F>
struct Xyzz {
  Affine<F> xy;
  F zz, zzz;

  // 4 products and 2 squarings.
  SV_INLINE static Xyzz sum(const Affine<F>& p, const Affine<F>& q) {
    const Chord<F> chord(p, q);
    return {chord.sum, chord.h2, chord.h3};
  }

  // 8 products and 2 squarings.
  SV_INLINE Xyzz operator+(const Affine<F>& q) const {
    const Chord<F> chord(xy, {q.x * zz, q.y * zzz});
    return {chord.sum, zz * chord.h2, zzz * chord.h3};
  }

  SV_INLINE Projective<F> projective() const { return {xy.x * zzz, xy.y * zz, zz * zzz}; }
};

template <FieldElement F, class Word>
SV_INLINE Affine<F> read_entry(const WindowTable& table, const Digit<Word>& digit) {
  const F y = F::gather(table.entries, digit.entry + 1U);
  return {F::gather(table.entries, digit.entry), F::select(digit.negative, -y, y)};
}

// The scalar's multiple, plus the addend if there is one. Right unless zz = 0: a doubling or a
// cancellation, which a random scalar never meets.
template <class Worker, class F = typename Worker::template Field<PrimeSecp256k1>>
SV_INLINE Xyzz<F> sum_windows(const WindowTable& table,
                              const Uint256<typename Worker::Word>& scalar,
                              const Affine<U256>* addend = nullptr) {
  Digits<Secp256k1, Worker> digits(table, scalar);
  const Affine<F> top = read_entry<F>(table, digits.top());
  Xyzz<F> sum = Xyzz<F>::sum(
      top, addend != nullptr ? constant<F>(*addend) : read_entry<F>(table, digits.next()));
  SV_NO_UNROLL
  while (!digits.done()) sum = sum + read_entry<F>(table, digits.next());
  return sum;
}

// The same sum, right for every scalar. Entries that are off the curve could cancel and pass for
// infinity, which no later check sees, so they give (1, 1) instead, which is off the curve too.
template <class Worker, class F = typename Worker::template Field<PrimeSecp256k1>>
SV_OUTLINE Projective<F> sum_windows_completely(const WindowTable& table,
                                                Uint256<typename Worker::Word> scalar) {
  using Word = typename Worker::Word;
  Digits<Secp256k1, Worker> digits(table, scalar);
  Projective<F> sum = Secp256k1::identity<F>();
  MaskOf<Word> damaged{};
  SV_NO_UNROLL
  for (Digit<Word> digit = digits.top();; digit = digits.next()) {
    const Affine<F> entry = read_entry<F>(table, digit);
    damaged |= !Secp256k1::contains(entry);
    sum = Secp256k1::add(sum, entry);
    if (digits.done()) break;
  }
  return select(damaged, lift(Affine<F>{constant<F>(1), constant<F>(1)}), sum);
}

}  // namespace sv
