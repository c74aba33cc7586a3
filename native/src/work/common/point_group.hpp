// One inversion for all the points of a task.
#pragma once

#include "work/common/worker.hpp"

namespace sv {

inline constexpr u32 slots_per_point = 4;

// Brings projective points to affine form with one inversion and five field multiplications each.
// Push points 0, 1, ..., invert, then pop them in the opposite order. No z may be zero.
// Between pushes it holds nothing in registers, because computing the next point needs them all.
template <class Worker, FieldElement F>
class PointGroup {
 public:
  SV_INLINE PointGroup(const Worker& worker, u32 first_slot)
      : worker_(worker), first_(first_slot) {}

  SV_INLINE void push(u32 index, const Projective<F>& p) const {
    const u32 slot = first_ + slots_per_point * index;
    save_point(worker_, slot, p);
    worker_.save(slot + 3, p.z * product_before(index));
  }

  SV_INLINE void invert(u32 count) { inverse_ = worker_.invert(product_before(count)); }

  SV_INLINE Affine<F> pop(u32 index) {
    const u32 slot = first_ + slots_per_point * index;
    const Projective<F> p = restore_point<F>(worker_, slot);
    const F inverse_z = inverse_ * product_before(index);
    inverse_ = inverse_ * p.z;
    return to_affine(p, inverse_z);
  }

 private:
  const Worker& worker_;
  u32 first_;
  F inverse_;  // of the product of every z that is still in the group

  SV_INLINE F restore(u32 slot) const { return worker_.template restore<F>(slot); }

  SV_INLINE F product_before(u32 index) const {
    return index == 0 ? constant<F>(1) : restore(first_ + slots_per_point * index - 1);
  }
};

}  // namespace sv
