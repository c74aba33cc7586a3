// What a back end gives a kernel.
//
// A kernel is a type with a `name`, a plain `Arguments` struct whose first field is `u32 tasks`,
// and `static void run(worker, args)`. One launch runs that many independent tasks.
//
// A worker is one thread: it runs one task on a GPU, and one in each vector lane on a CPU. The
// tasks that run in lock step are a team: a GPU's block, or a CPU thread's lanes. The last team may
// hold tasks beyond the last. Those must run too, and write nothing outside their slots.
//
// A Worker has:
//   Word, Field<Prime>           a 32-bit word in each lane, and a field element in each lane
//   task                         each lane's task
//   save(slot, v), restore(slot) its own scratch memory, where a slot holds one field element
//   peek(slot)                   as restore, for an element that will be read again soon
//   pick_vartime(first, index)   slot first + index, lane by lane
//   invert(v)                    1 / v for v != 0; a whole team calls it together
//   prefetch<N>(table, index)    a hint that N values from table[index] are read soon
//   regroup()                    a barrier after branches; a whole team calls it together
//   reconverge()                 the same, but a GPU thread waits only for its own warp
#pragma once

#include "arith/group_inverter.hpp"
#include "curve/points.hpp"

namespace sv {

template <class Worker, class Curve>
using FieldOf = typename Worker::template Field<typename Curve::Prime>;

// A projective point waits in three slots, from `first`.
template <class Worker, FieldElement F>
SV_INLINE void save_point(const Worker& worker, u32 first, const Projective<F>& point) {
  worker.save(first, point.x);
  worker.save(first + 1, point.y);
  worker.save(first + 2, point.z);
}

template <FieldElement F, class Worker>
SV_INLINE Projective<F> restore_point(const Worker& worker, u32 first) {
  return {worker.template restore<F>(first), worker.template restore<F>(first + 1),
          worker.template restore<F>(first + 2)};
}

// The same worker, with constant-time fields. Code that takes its fields from a worker can be given
// either.
template <class Worker>
struct ConstantTimeWorker : Worker {
  template <class Prime>
  using Field = typename Worker::template Field<ConstantTime<Prime>>;

  const U256& blinding;  // This is random, and another for each chunk.

  void pick_vartime() const = delete;  // Its address would give the index away.

  // Returns a random element that is another for each task, and the same for that task's rows. Its
  // top bits, 01, keep it from zero.
  template <ConstantTimeElement F>
  SV_INLINE F random_factor() const {
    auto number = splat_limbs<typename Worker::Word>(blinding);
    number.limb[0] ^= this->task;
    number.limb[7] = number.limb[7] >> 2 | 1U << 30;
    return F::from(number);
  }
};

// The base of a kernel whose tasks each go their own way, which the lanes of a vector cannot.
struct NeedsOneLane {};

// What limits a kernel's main loop on a GPU. The shape of its blocks follows from this.
struct Bottlenecks {
  bool registers = false;          // It needs more than 128 for each thread.
  bool instruction_cache = false;  // Its code does not fit there.
  bool very_long_loop = false;     // Two blocks at different places in it would each be slower.
  bool table_reads = false;        // It waits for entries of a large table.
};

}  // namespace sv
