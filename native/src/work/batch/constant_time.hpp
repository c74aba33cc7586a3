// What turns a job into its constant-time form: the other arithmetic, on the other field.
//
// The scalars are secret, and so is all that is computed from them, down to whether a result is
// infinity or a row pays. Every other input, and the number of rows, is public.
#pragma once

#include "curve/secp256k1_constant_time.hpp"
#include "work/batch/chunk.hpp"

namespace sv {

// The counterpart of VariableTime. A whole team calls each function together.
struct ConstantTimeArithmetic {
  static constexpr u32 slots = constant_time_variable_base_slots;

  template <class Worker, ConstantTimeElement F>
  SV_INLINE static Projective<F> multiply(const Worker& worker, const Affine<F>& point,
                                          const Uint256<typename F::Word>& scalar) {
    return ConstantTimeVariableBase<Worker>::multiply(worker, point, scalar);
  }

  template <class Worker, ConstantTimeElement F>
  SV_INLINE static Projective<F> multiply_by_shared(const Worker& worker, const Affine<F>& point,
                                                    const U256& scalar) {
    return multiply(worker, point, splat_limbs<typename F::Word>(scalar));
  }

  template <class Worker>
  SV_INLINE static auto multiply_base(const Worker& worker, const WindowTable& table,
                                      const Uint256<typename Worker::Word>& scalar) {
    return ConstantTimeFixedBase<Worker>::multiply(worker, table, scalar);
  }
};

template <template <class> class JobOver, bool MostlyTableReads>
struct InConstantTime : JobOver<ConstantTimeArithmetic> {
  using Job = JobOver<ConstantTimeArithmetic>;

  static constexpr JobCosts costs{Job::costs.fixed_slots, Job::costs.slots_per_row,
                                  ConstantTimeTuning::gpu_group};
  // With 128 registers the additions would spill, and secrets would lie where nothing wipes them.
  static constexpr Bottlenecks bottlenecks{
      .registers = true, .instruction_cache = true, .table_reads = MostlyTableReads};

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const typename Job::Arguments& args) {
    Job::run(ConstantTimeWorker<Worker>{worker, args.blinding}, args);
  }
};

}  // namespace sv
