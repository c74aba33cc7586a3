// The term k B of a linear combination, in either mode.
#pragma once

#include "arith/scalar.hpp"
#include "work/batch/constant_time.hpp"
#include "work/batch/variable_time.hpp"

namespace sv {

// Returns addend + scalar * the table's base point, for any addend. It overwrites the arithmetic's
// slots, and leaves the addend in the last three of them meanwhile.
template <class Arithmetic, class Worker, FieldElement F>
SV_INLINE Projective<F> add_base_multiple(const Worker& worker, const WindowTable& table,
                                          const Projective<F>& addend,
                                          const Uint256<typename F::Word>& scalar) {
  constexpr u32 slot = Arithmetic::slots - 3;
  save_point(worker, slot, addend);
  const Projective<F> multiple = Arithmetic::multiply_base(worker, table, scalar);
  return Secp256k1::add(multiple, restore_point<F>(worker, slot));
}

// Prepare once, and then add each row's term. A whole team calls each function together. It keeps
// `kept_slots` slots after the arithmetic's own.
template <class Arithmetic>
struct BaseTerm {
  static constexpr u32 kept_slots = 0;

  template <class Worker>
  SV_INLINE static void prepare(const Worker& /*worker*/, const WindowTable& /*table*/) {}

  // The sum is infinity if it is empty.
  template <class Worker, FieldElement F>
  SV_INLINE static Projective<F> add(const Worker& worker, const WindowTable& table,
                                     const Projective<F>& sum, bool /*sum_is_empty*/,
                                     const Uint256<typename F::Word>& scalar) {
    return add_base_multiple<Arithmetic>(worker, table, sum, scalar);
  }
};

// A random Z does not hide which entries a scalar chooses, and a GPU's power, and so its clock,
// follows those too. So each task draws an r, and computes k B as (k + r) B - r B (Coron, 1999).
template <>
struct BaseTerm<ConstantTimeArithmetic> {
  using Arithmetic = ConstantTimeArithmetic;

  static constexpr u32 kept_slots = 4;

  template <class Worker>
  SV_INLINE static void prepare(const Worker& worker, const WindowTable& table) {
    using F = FieldOf<Worker, Secp256k1>;
    // Squaring spreads the difference between two tasks over every limb.
    auto r = worker.template random_factor<F>().squared().canonical();
    r.limb[5] &= ~1U;  // This keeps it below n, whose top 127 bits are ones.
    worker.save(r_slot, r);
    const Projective<F> multiple = Arithmetic::multiply_base(worker, table, r);
    save_point(worker, correction_slots, Projective<F>{multiple.x, -multiple.y, multiple.z});
  }

  template <class Worker, FieldElement F, class Word = typename F::Word>
  SV_INLINE static Projective<F> add(const Worker& worker, const WindowTable& table,
                                     const Projective<F>& sum, bool sum_is_empty,
                                     const Uint256<typename F::Word>& scalar) {
    // The scalar waits in a slot, since an addition needs all of a GPU's registers.
    worker.save(0, blinded(scalar, worker.template restore<Uint256<Word>>(r_slot)));
    Projective<F> corrected = restore_point<F>(worker, correction_slots);
    if (!sum_is_empty) corrected = Secp256k1::add(sum, corrected);
    return add_base_multiple<Arithmetic>(worker, table, corrected,
                                         worker.template restore<Uint256<Word>>(0));
  }

 private:
  static constexpr u32 r_slot = Arithmetic::slots, correction_slots = r_slot + 1;

  // Returns k + r, less n if that sum reaches 2^256. Needs r < n, so that the result fits.
  template <class Word>
  SV_INLINE static Uint256<Word> blinded(Uint256<Word> k, const Uint256<Word>& r) {
    const Word carried = opaque(Word{} - add_in_lanes<8, 8>(k.limb, r.limb));
    const Uint256<Word> gap =
        blend(carried, splat_limbs<Word>(OrderSecp256k1::wide_gap()), Uint256<Word>{});
    add_in_lanes<8, 5>(k.limb, gap.limb);
    return k;
  }
};

}  // namespace sv
