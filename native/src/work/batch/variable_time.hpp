// The two scalar multiplications that whole jobs are made of. Each is right for every input: it
// tries fast, incomplete formulas, and starts again on complete ones where those left a zero
// denominator.
#pragma once

#include "curve/secp256k1_fixed_base.hpp"
#include "curve/secp256k1_variable_base.hpp"
#include "work/common/worker.hpp"

namespace sv {

// Each multiplication needs all of a GPU's registers, so operands wait in scratch slots.
struct VariableTime {
  // Each overwrites this many slots, from slot 0.
  static constexpr u32 slots = variable_base_slots + 3;

  // The point must be finite and on the curve. A whole team calls this together.
  template <class Worker, FieldElement F>
  SV_HOT Projective<F> multiply(const Worker& worker, const Affine<F>& point,
                                const Uint256<typename F::Word>& scalar) {
    keep_operands(worker, point, scalar);
    return completed(worker, VartimeVariableBase<Worker>::multiply(worker, point, scalar));
  }

  // The same, for a scalar that the whole team shares.
  template <class Worker, FieldElement F>
  SV_HOT Projective<F> multiply_by_shared(const Worker& worker, const Affine<F>& point,
                                          const U256& scalar) {
    keep_operands(worker, point, splat_limbs<typename F::Word>(scalar));
    return completed(worker,
                     VartimeVariableBase<Worker>::multiply_by_shared(worker, point, scalar));
  }

  // Multiplies the table's base point.
  template <class Worker, class F = FieldOf<Worker, Secp256k1>>
  SV_HOT Projective<F> multiply_base(const Worker& worker, const WindowTable& table,
                                     const Uint256<typename Worker::Word>& scalar) {
    worker.save(0, scalar);
    const Xyzz<F> fast = multiply_fixed_base_vartime<Worker>(table, scalar);
    if (!any(is_zero(fast.zz))) return fast.projective();
    return multiply_fixed_base_complete_vartime<Worker>(
        table, worker.template restore<Uint256<typename Worker::Word>>(0));
  }

 private:
  static constexpr u32 waiting = variable_base_slots;

  template <class Worker, FieldElement F>
  SV_INLINE static void keep_operands(const Worker& worker, const Affine<F>& point,
                                      const Uint256<typename F::Word>& scalar) {
    worker.save(waiting, point.x);
    worker.save(waiting + 1, point.y);
    worker.save(waiting + 2, scalar);
  }

  template <class Worker, FieldElement F>
  SV_INLINE static Projective<F> completed(const Worker& worker, const Projective<F>& fast) {
    if (!any(is_zero(fast.z))) return fast;
    const Affine<F> again{worker.template restore<F>(waiting),
                          worker.template restore<F>(waiting + 1)};
    return double_and_add_vartime<Secp256k1>(
        &again, worker.template restore<Uint256<typename F::Word>>(waiting + 2));
  }
};

}  // namespace sv
