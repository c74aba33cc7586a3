// A whole group of multiples of a table's base point, as fast as they can be had.
#pragma once

#include "work/batch/columns.hpp"
#include "work/batch/sum_group.hpp"

namespace sv {

// This is rare, and inlined it would cost the common path registers.
template <class Worker, class F = FieldOf<Worker, Secp256k1>>
SV_OUTLINE Projective<F> exceptional_sum_vartime(WindowTable table, const ConstantPoint& addend,
                                                 Uint256<typename Worker::Word> scalar) {
  return with_addend(addend, multiply_fixed_base_complete_vartime<Worker>(table, scalar));
}

// Calls take(k, addend + scalar_of(k) * the base point, its ResultKind) for each of the task's
// rows, from the last. It uses the slots of a SumGroup. A whole team calls this together.
template <class Worker, class ScalarOf, class Take>
SV_INLINE void multiply_base_group_vartime(const Worker& worker, const Chunk& chunk,
                                           const ConstantPoint& addend, ScalarOf scalar_of,
                                           Take take) {
  using Word = typename Worker::Word;
  using F = FieldOf<Worker, Secp256k1>;
  const SumGroup<Worker, F> group(worker);
  SV_NO_UNROLL
  for (u32 k = 0; k < chunk.group; k++) {
    Worker::regroup();
    group.push(k, sum_all_but_last_vartime<Worker>(chunk.table, scalar_of(k),
                                                   addend.finite ? &addend.point : nullptr));
  }
  group.invert();
  SV_NO_UNROLL
  for (u32 k = chunk.group; k-- > 0;) {
    Worker::regroup();
    auto [point, exceptional] = group.pop(k);
    Word kind = splat<Word>(ResultKind::finite);
    if (any(exceptional)) {
      const Projective<F> again =
          exceptional_sum_vartime<Worker>(chunk.table, addend, scalar_of(k));
      kind = ResultKind::of(again);
      point = to_affine(again, inverse(again.z));  // (0, 0), which is off the curve, if z = 0
    }
    take(k, point, kind);
  }
}

}  // namespace sv
