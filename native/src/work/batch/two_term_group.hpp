// a G + b P for each of a task's rows, which is the bulk of checking any signature.
#pragma once

#include "work/batch/variable_time.hpp"

namespace sv {

inline constexpr u32 slots_per_two_terms = 5;

// Keep each row's terms, compute, and then read the sums. Each stage is a loop of its own, so that
// a GPU holds nothing else in registers while it multiplies. Computing overwrites VariableTime's
// slots, so the rows must lie beyond those.
template <class Worker>
class TwoTermGroup {
  using Word = typename Worker::Word;
  using F = FieldOf<Worker, Secp256k1>;

 public:
  SV_INLINE TwoTermGroup(const Worker& worker, u32 first_slot)
      : worker_(worker), first_(first_slot) {}

  // The point must be finite and on the curve, even in a row that is not well formed.
  SV_INLINE void keep(u32 k, const Uint256<Word>& a, const Uint256<Word>& b, const Affine<F>& point,
                      const MaskOf<Word>& well_formed) const {
    worker_.save(slot(k, Part::x), point.x);
    worker_.save(slot(k, Part::y), point.y);
    worker_.save(slot(k, Part::b_then_z), b);
    worker_.save(slot(k, Part::a), a);
    worker_.save(slot(k, Part::well_formed), ones_where<Word>(well_formed));
  }

  // The table must be G's. A whole team calls this together.
  SV_INLINE void compute(const WindowTable& table, u32 count) const {
    SV_NO_UNROLL
    for (u32 k = 0; k < count; k++) {
      const Affine<F> point{restore<F>(k, Part::x), restore<F>(k, Part::y)};
      save_sum(k,
               VariableTime::multiply(worker_, point, restore<Uint256<Word>>(k, Part::b_then_z)));
    }
    SV_NO_UNROLL
    for (u32 k = 0; k < count; k++) {
      Worker::regroup();
      const Projective<F> a_g =
          VariableTime::multiply_base(worker_, table, restore<Uint256<Word>>(k, Part::a));
      save_sum(k, Secp256k1::add(a_g, sum(k)));
    }
  }

  SV_INLINE Projective<F> sum(u32 k) const { return restore_point<F>(worker_, slot(k, Part::x)); }

  SV_INLINE MaskOf<Word> is_well_formed(u32 k) const {
    return restore<Word>(k, Part::well_formed) != 0U;
  }

 private:
  enum class Part : u32 { x, y, b_then_z, a, well_formed };

  const Worker& worker_;
  u32 first_;

  SV_INLINE u32 slot(u32 k, Part part) const {
    return first_ + slots_per_two_terms * k + static_cast<u32>(part);
  }

  template <class T>
  SV_INLINE T restore(u32 k, Part part) const {
    return worker_.template restore<T>(slot(k, part));
  }

  SV_INLINE void save_sum(u32 k, const Projective<F>& sum) const {
    save_point(worker_, slot(k, Part::x), sum);
  }
};

}  // namespace sv
