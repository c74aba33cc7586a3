// A scalar times a secp256k1 point that has no table, in variable time: see odd_multiples.hpp.
#pragma once

#include "curve/odd_multiples.hpp"
#include "curve/sliding_digits.hpp"

namespace sv {

inline constexpr u32 variable_base_width = 5;
// VartimeVariableBase overwrites this many of the worker's scratch slots, from slot 0.
inline constexpr u32 variable_base_slots = OddMultipleSlots<variable_base_width>::slots;

template <class Worker>
class VartimeVariableBase {
  using Word = typename Worker::Word;
  using F = typename Worker::template Field<PrimeSecp256k1>;

  using Multiples = OddMultiples<Worker, variable_base_width>;

  static constexpr u32 width = variable_base_width, entries = Multiples::entries;
  static constexpr u32 x_slots = Multiples::x_slots, z_slot = Multiples::z_slot;

 public:
  // The point must be finite and on the curve. The result is right unless its z is zero.
  SV_FLAT static Projective<F> multiply(const Worker& worker, const Affine<F>& point,
                                        const Uint256<Word>& scalar) {
    worker.save(z_slot, Multiples::tabulate(worker, point));
    Uint256<Word> k1_digits;
    Uint256<Word> k2_digits;
    Multiples::split_into_digits(scalar, k1_digits, k2_digits);
    Jacobian<F> sum{look_up(worker, x_slots, pop_high_bits(k1_digits, width)), constant<F>(1)};
    SV_NO_UNROLL
    for (u32 term = 1; term < 2 * Multiples::windows; term++) {
      const bool of_k1 = term % 2 == 0;
      if (of_k1) Worker::regroup();
      SV_NO_UNROLL
      for (u32 i = 0; of_k1 && i < width; i++) sum = sum.twice();
      const Word digit = of_k1 ? pop_high_bits(k1_digits, width) : pop_high_bits(k2_digits, width);
      sum = sum + look_up(worker, of_k1 ? x_slots : Multiples::beta_x_slots, digit);
    }
    sum.z = sum.z * worker.template restore<F>(z_slot);
    return sum.projective();
  }

  // The same, for a scalar that the whole team shares. Its digits can then lie where they are
  // fewest. Half as many multiples then serve, and about 8 of the 51 additions are saved too.
  SV_FLAT static Projective<F> multiply_by_shared(const Worker& worker, const Affine<F>& point,
                                                  const U256& scalar) {
    worker.save(z_slot, FewerMultiples::tabulate(worker, point));
    const SplitScalar split = split_scalar(scalar);
    Digits k1(split.k1);
    Digits k2(split.k2);
    i32 place = highest_place(k1, k2);
    Jacobian<F> sum{take_highest(worker, k1, k2), constant<F>(1)};
    SV_NO_UNROLL
    for (i32 next = highest_place(k1, k2); next >= 0; next = highest_place(k1, k2)) {
      if (next == k1.place()) Worker::regroup();
      SV_NO_UNROLL
      for (; place > next; place--) sum = sum.twice();
      sum = sum + take_highest(worker, k1, k2);
    }
    sum.z = sum.z * worker.template restore<F>(z_slot);
    return sum.projective();
  }

 private:
  using Digits = VartimeSlidingDigits<width - 1>;
  using FewerMultiples = OddMultiples<Worker, width - 1>;

  SV_INLINE static i32 highest_place(const Digits& k1, const Digits& k2) {
    return k1.place() >= k2.place() ? k1.place() : k2.place();
  }

  // Takes the next digit of the half whose place is higher, and returns its multiple.
  SV_INLINE static Affine<F> take_highest(const Worker& worker, Digits& k1, Digits& k2) {
    const bool of_k1 = k1.place() >= k2.place();
    const i32 digit = of_k1 ? k1.digit() : k2.digit();
    if (of_k1) {
      k1.advance();
    } else {
      k2.advance();
    }
    const u32 entry = (digit < 0 ? -digit : digit) / 2;
    const F y = worker.template peek<F>(FewerMultiples::y_slots + entry);
    const u32 first_x = of_k1 ? FewerMultiples::x_slots : FewerMultiples::beta_x_slots;
    return {worker.template peek<F>(first_x + entry), digit < 0 ? -y : y};
  }

  // Returns the digit's multiple of P for x_slots, or of lambda P for beta_x_slots.
  SV_INLINE static Affine<F> look_up(const Worker& worker, u32 first_x, const Word& digit) {
    const MaskOf<Word> negative = digit < entries;
    const Word entry = (negative ? ~digit : digit) & (entries - 1);
    const F y = worker.template pick_vartime<F>(Multiples::y_slots, entry);
    return {worker.template pick_vartime<F>(first_x, entry), F::select(negative, -y, y)};
  }
};

}  // namespace sv
