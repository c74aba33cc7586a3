// Verifies a large batch of BIP 340 signatures by one equation: see work/joint/schnorr_terms.hpp.
// Where that does not hold, each row is verified by itself, so only the time differs.
#pragma once

#include "cuda/pipeline.hpp"

namespace sv {

// The card's context must be current whenever this is made, used or destroyed.
class JointVerification {
 public:
  JointVerification(GpuKernels& kernels, Pipeline& pipeline)
      : kernels_(kernels), pipeline_(pipeline) {}

  // Gives 0 for a batch that it would not try, such as one of another job.
  u64 workspace_bytes(const Batch& batch, u64 limit);

  // As Backend::run_batch, for a batch of VerifySchnorr.
  BatchOutcome run(const Batch& batch, std::span<u8> workspace);

 private:
  struct Plan;
  struct Attempt {
    bool equation_holds;
    u64 kernel_nanos;
  };

  GpuKernels& kernels_;
  Pipeline& pipeline_;
  cuda::Stream stream_;
  cuda::PinnedBuffer sums_;
  // Bad rows tend to come again, so after one it does not try until a batch has none.
  bool last_batch_was_valid_ = true;
  bool work_goes_on_ = false;  // The last batch was tried, and said that more rows would follow.

  bool is_worth_trying(const Batch& batch);
  Plan plan_for(const Batch& batch, u64 limit);
  // Gives nothing if the workspace is too small, or the system has no random numbers.
  std::optional<Attempt> attempt(const Batch& batch, std::span<u8> workspace);
};

}  // namespace sv
