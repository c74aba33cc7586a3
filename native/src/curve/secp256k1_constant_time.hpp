// Scalar multiplication on secp256k1 in which no branch, address or loop count depends on the
// scalar. It has the digits and tables of the variable-time code. But its field is constant-time, a
// look-up reads every entry that the digit could have chosen, and its addition is complete.
//
// A chip's clock follows its power, which follows the values. So each multiplication starts from a
// random Z (Coron, 1999), its task's, and nobody can choose or foresee the coordinates on its way.
#pragma once

#include "arith/masks.hpp"
#include "curve/odd_multiples.hpp"
#include "curve/window_table.hpp"

namespace sv {

// A bit more in a window saves a share of the additions, and doubles what each look-up reads.
struct ConstantTimeTuning {
  // Every task reads the same 86 KiB, which stay in a GPU's first cache.
  static constexpr u32 fixed_base_width = 6;
  // Each task reads its own 512 bytes. Those of a whole H100 take half of its second cache.
  static constexpr u32 variable_base_width = 4;
  // The rows of a GPU's task. They share its blinding, and a block's an inversion of about 270
  // field multiplications.
  static constexpr u32 gpu_group = 16;
};

// Returns p + q, where p may be q, -q or infinity, which is (t^2, t^3, 0) for any t != 0. It takes
// 8 multiplications and 4 squarings. With it, Jacobian's formulas are complete: `twice` has no
// exception, as no point has order 2.
//
// The slope is rise / run. Where the points differ in x it is the chord's. Elsewhere it is
// 3x^2 / (y1 + y2): the tangent's for equal points, while for opposite ones a run of zero gives
// infinity. Then x3 = slope^2 - (x1 + x2) and 2 y3 = slope (x1 + x2 - 2 x3) - (y1 + y2), which this
// computes over the denominator 2 run z.
template <ConstantTimeElement F>
SV_INLINE Jacobian<F> add_complete(const Jacobian<F>& p, const Affine<F>& q) {
  const auto from_infinity = is_zero(p.z);
  const Affine<F> scaled = Jacobian<F>::rescale(q, p.z);
  const F x_sum = p.xy.x + scaled.x, y_sum = p.xy.y + scaled.y, x_step = scaled.x - p.xy.x;
  const auto same_x = is_zero(x_step);
  const F xx = p.xy.x.squared();
  const F rise = F::select(same_x, doubled(xx) + xx, scaled.y - p.xy.y);
  const F run = F::select(same_x, y_sum, x_step);

  const F run2 = doubled(run), scale = run2.squared(), scaled_x_sum = x_sum * scale;
  const F x = doubled(rise).squared() - scaled_x_sum;
  const F y = rise * (scaled_x_sum - doubled(x)) - y_sum * (run * scale);
  return {{F::select(from_infinity, q.x, x), F::select(from_infinity, q.y, y)},
          F::select(from_infinity, constant<F>(1), p.z * run2)};
}

// The digit d of a window of w bits, read as the odd number 2d + 1 - 2^w, which is +-(2 entry + 1).
template <class Word>
struct SecretDigit {
  Word negative;  // all ones, or zero
  Word entry;

  SV_INLINE SecretDigit(const Word& digit, u32 width)
      : negative(opaque((digit >> (width - 1)) - 1U)),
        entry((digit ^ negative) & ((1U << (width - 1)) - 1)) {}

  template <ConstantTimeElement F>
  SV_INLINE F with_sign(const F& y) const {
    return F::select(negative != 0U, -y, y);
  }
};

// Multiplies the base point of a table whose windows have `fixed_base_width` bits. It overwrites
// the worker's slot 0, where the scalar waits: an addition needs all of a GPU's registers.
template <class Worker>
class ConstantTimeFixedBase {
  using Word = typename Worker::Word;
  using F = typename Worker::template Field<PrimeSecp256k1>;

  static constexpr u32 width = ConstantTimeTuning::fixed_base_width;
  static constexpr u32 entries = 1 << (width - 1);
  static constexpr u32 top_window = 255 / width, top_bits = 256 - top_window * width;

 public:
  // Is right for every scalar. A whole team calls this together.
  SV_HOT Projective<F> multiply(const Worker& worker, const WindowTable& table,
                                const Uint256<Word>& scalar) {
    worker.save(0, scalar);
    const Word top = scalar.limb[7] >> (32 - top_bits);
    const F z = worker.template random_factor<F>();
    Jacobian<F> sum{Jacobian<F>::rescale(look_up<1 << top_bits>(table, top_window, top), z), z};
    SV_NO_UNROLL
    for (u32 window = 0; window < top_window; window++) {
      Worker::regroup();
      auto rest = worker.template restore<Uint256<Word>>(0);
      const SecretDigit<Word> digit(pop_low_bits(rest, width), width);
      worker.save(0, rest);
      const Affine<F> entry = look_up<entries>(table, window, digit.entry);
      sum = add_complete(sum, {entry.x, digit.with_sign(entry.y)});
    }
    return sum.projective();
  }

 private:
  template <u32 Entries>
  SV_INLINE static Affine<F> look_up(const WindowTable& table, u32 window, const Word& wanted) {
    const U256* entry = table.entries + window * entries * Secp256k1::entry_size;
    Uint256<Word> x{};
    Uint256<Word> y{};
    SV_UNROLL_BY_FOUR
    for (u32 i = 0; i < Entries; i++, entry += Secp256k1::entry_size) {
      const Word ones = all_ones_where(wanted == opaque(i));
      keep(x, load(entry), ones);
      keep(y, load(entry + 1), ones);
    }
    return {F::from(x), F::from(y)};
  }

  SV_INLINE static void keep(Uint256<Word>& kept, const U256& value, const Word& ones) {
    SV_UNROLL
    for (int i = 0; i < 8; i++) kept.limb[i] |= ones & value.limb[i];
  }
};

// ConstantTimeVariableBase overwrites this many of the worker's scratch slots, from slot 0.
inline constexpr u32 constant_time_variable_base_slots =
    OddMultipleSlots<ConstantTimeTuning::variable_base_width>::slots + 4;

// Multiplies a point that has no table.
template <class Worker>
class ConstantTimeVariableBase {
  using Word = typename Worker::Word;
  using F = typename Worker::template Field<PrimeSecp256k1>;

  static constexpr u32 width = ConstantTimeTuning::variable_base_width;
  using Multiples = OddMultiples<Worker, width>;
  // An addition needs all of a GPU's registers, so the digits of both halves wait in slots, as do x
  // and y of a window's second term.
  static constexpr u32 k1_slot = Multiples::slots, k2_slot = k1_slot + 1;
  static constexpr u32 waiting_slots = k2_slot + 1;

 public:
  // The point must be finite and on the curve. Is right for every scalar. A whole team calls this
  // together.
  SV_HOT Projective<F> multiply(const Worker& worker, const Affine<F>& point,
                                const Uint256<Word>& scalar) {
    const Affine<F> blinded = Jacobian<F>::rescale(point, worker.template random_factor<F>());
    const F common_z = Multiples::tabulate(worker, blinded);
    worker.save(Multiples::z_slot, common_z * worker.template random_factor<F>());
    Uint256<Word> k1_digits;
    Uint256<Word> k2_digits;
    Multiples::split_into_digits(scalar, k1_digits, k2_digits);
    worker.save(k1_slot, k1_digits);
    worker.save(k2_slot, k2_digits);
    Jacobian<F> sum{look_up_both(worker), constant<F>(1)};
    SV_NO_UNROLL
    for (u32 term = 1; term < 2 * Multiples::windows; term++) {
      Affine<F> next;
      if (term % 2 == 0) {
        Worker::regroup();
        SV_NO_UNROLL
        for (u32 i = 0; i < width; i++) sum = sum.twice();
        next = look_up_both(worker);
      } else {
        next = {slot(worker, waiting_slots) * Secp256k1::beta<F>(),
                slot(worker, waiting_slots + 1)};
      }
      sum = add_complete(sum, next);
    }
    sum.z = sum.z * slot(worker, Multiples::z_slot);
    return sum.projective();
  }

 private:
  SV_INLINE static decltype(auto) slot(const Worker& worker, u32 index) {
    return worker.template peek<F>(index);
  }

  SV_INLINE static SecretDigit<Word> next_digit(const Worker& worker, u32 digits_slot) {
    auto rest = worker.template restore<Uint256<Word>>(digits_slot);
    const Word digit = pop_high_bits(rest, width);
    worker.save(digits_slot, rest);
    return {digit, width};
  }

  // Takes the next digit of each half, and finds their multiples of P in one pass over the table.
  // It returns that of k1, and leaves that of k2 waiting.
  SV_INLINE static Affine<F> look_up_both(const Worker& worker) {
    const SecretDigit<Word> first = next_digit(worker, k1_slot);
    const SecretDigit<Word> second = next_digit(worker, k2_slot);
    const Both x = read_whole(worker, Multiples::x_slots, first.entry, second.entry);
    worker.save(waiting_slots, x.second);
    const Both y = read_whole(worker, Multiples::y_slots, first.entry, second.entry);
    worker.save(waiting_slots + 1, second.with_sign(y.second));
    return {x.first, first.with_sign(y.first)};
  }

  struct Both {
    F first, second;
  };

  SV_INLINE static Both read_whole(const Worker& worker, u32 first_slot, const Word& first,
                                   const Word& second) {
    Both both{slot(worker, first_slot), slot(worker, first_slot)};
    SV_UNROLL
    for (u32 i = 1; i < Multiples::entries; i++) {
      const F& entry = slot(worker, first_slot + i);
      both = {F::select(first == i, entry, both.first), F::select(second == i, entry, both.second)};
    }
    return both;
  }
};

}  // namespace sv
