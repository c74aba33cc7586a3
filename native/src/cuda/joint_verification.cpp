#include "cuda/joint_verification.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/failure.hpp"
#include "engine/host_curve.hpp"
#include "os/random.hpp"
#include "work/kernels.hpp"

namespace sv {
namespace {

using F = HostField<Secp256k1>;
using Constants = SortSchnorrTerms::Constants;

static_assert(Buckets::streams == kernel_streams);

constexpr u32 max_group = 12;
constexpr u64 bucket_bytes = 4 * sizeof(U256);

// A warp takes as long as its longest list, so the lists of a chunk should have 32 terms or more.
Buckets buckets_for(u64 chunk_rows) {
  const u32 bits = std::clamp<int>(std::bit_width(chunk_rows / 64), 4, 13);
  const u32 windows_per_half = divide_up(128, bits);
  return {windows_per_half, static_cast<u32>(divide_up(128, windows_per_half)), nullptr, nullptr};
}

Scalar<u32> with_carries(const WeightedSum& sum) {
  Scalar<u32> total{};
  for (int i = 7; i >= 0; i--) {
    const Scalar<u32> limb{{{low_half(sum.limb[i]), high_half(sum.limb[i])}}};
    total = total * Scalar<u32>{{{0, 1}}} + limb;
  }
  return total;
}

// `folded` has, for each bit of a digit, that bit's bucket in each window. One pass from the top
// bit weights those, and subtracts the left side's multiple of G.
bool sides_are_equal(U256 left_side, const Buckets& folded) {
  const Affine<F> g = Secp256k1::generator<F>(), minus_g{g.x, -g.y};
  Projective<F> difference = Secp256k1::identity<F>();
  for (u32 window = folded.windows(); window-- > 0;) {
    for (u32 bit = folded.width(window); bit-- > 0;) {
      const Projective<F> points = from_bucket(folded.sum<F>(bit * folded.windows() + window));
      difference = Secp256k1::add(Secp256k1::add(difference, difference), points);
      if (pop_high_bits(left_side, 1) != 0) difference = Secp256k1::add(difference, minus_g);
    }
  }
  return ResultKind::of(difference) == ResultKind::infinite;
}

}  // namespace

// The workspace holds the buckets, their lists' heads and the left side, and then the pipeline's
// part.
struct JointVerification::Plan {
  Buckets buckets;
  Batch terms;  // The same rows, with no verdicts and none planted.
  u64 heads_offset, left_side_offset, pipeline_offset, bytes;
};

JointVerification::Plan JointVerification::plan_for(const Batch& batch, u64 limit) {
  constexpr u64 typical_row_bytes =
      1400;  // These are in the pipeline's buffers and scratch memory.
  const u32 kernel = kernel_id<SortSchnorrTerms>();
  const Capacity capacity = kernels_[kernel].capacity;
  Plan plan{};
  plan.buckets = buckets_for(
      std::min(capacity.wave() / kernel_streams * max_group, limit / typical_row_bytes));
  plan.terms = batch;
  plan.terms.kernel = kernel;
  plan.terms.costs = {0, BucketLists::slots_per_row(plan.buckets), max_group};
  plan.terms.planted_rows = 0;
  plan.terms.columns.resize(SchnorrColumn::verdicts);
  for (BatchColumn& column : plan.terms.columns) column.planted = {};

  plan.heads_offset = plan.buckets.count() * bucket_bytes;
  plan.left_side_offset = plan.heads_offset + plan.buckets.count() * sizeof(u32);
  plan.pipeline_offset = aligned_for_columns(plan.left_side_offset + sizeof(WeightedSum));
  const u64 rest = limit - std::min(limit, plan.pipeline_offset);
  plan.bytes = plan.pipeline_offset + ChunkPlan(plan.terms, capacity, rest).bytes();
  return plan;
}

// The end of a call takes as long as a few waves of rows. And if the equation fails, all its time
// is lost, so the whole work must be enough to bear that.
bool JointVerification::is_worth_trying(const Batch& batch) {
  if (batch.kernel != kernel_id<VerifySchnorr>() || !last_batch_was_valid_) return false;
  const u64 wave = kernels_[batch.kernel].capacity.wave();
  const u64 ample = 48 * wave;
  return batch.rows >= 6 * wave && batch.rows < u64{1} << 32 &&
         (work_goes_on_ || batch.rows + std::min(batch.work_ahead, ample) >= ample);
}

u64 JointVerification::workspace_bytes(const Batch& batch, u64 limit) {
  return is_worth_trying(batch) ? std::min(plan_for(batch, limit).bytes, limit) : 0;
}

BatchOutcome JointVerification::run(const Batch& batch, std::span<u8> workspace) {
  const std::span<u8> verdicts = batch.columns[SchnorrColumn::verdicts].memory;
  const std::optional<Attempt> joint =
      is_worth_trying(batch) ? attempt(batch, workspace) : std::nullopt;
  work_goes_on_ = joint && batch.work_ahead != 0;
  if (joint && joint->equation_holds) {
    std::ranges::fill(verdicts, 1);
    return {.tally = {}, .kernel_nanos = joint->kernel_nanos};
  }
  BatchOutcome outcome = pipeline_.run(batch, kernels_[batch.kernel], workspace);
  last_batch_was_valid_ = std::memchr(verdicts.data(), 0, verdicts.size()) == nullptr;
  if (!joint) return outcome;
  if (last_batch_was_valid_) {
    throw Failure(SV_WRONG_RESULT, "the device is faulty: its two ways to verify disagree");
  }
  outcome.kernel_nanos += joint->kernel_nanos;
  return outcome;
}

// The host compares the two sides, so a faulty device cannot make them equal by accident, unless it
// leaves rows out of both or gives zeros for both.
std::optional<JointVerification::Attempt> JointVerification::attempt(const Batch& batch,
                                                                     std::span<u8> workspace) {
  Plan plan = plan_for(batch, workspace.size());
  Buckets& buckets = plan.buckets;
  Constants constants{};
  if (plan.bytes > workspace.size() || !os::fill_with_random(constants.seed.word))
    return std::nullopt;
  buckets.sums = reinterpret_cast<U256*>(workspace.data());
  buckets.heads = reinterpret_cast<u32*>(&workspace[plan.heads_offset]);
  constants.buckets = buckets;
  constants.left_side = reinterpret_cast<WeightedSum*>(&workspace[plan.left_side_offset]);
  constants.x_only = {.has_prefix = false, .has_y = false, .little_endian = false, .size = 32};
  std::memcpy(plan.terms.constants.bytes, &constants, sizeof constants);

  const u64 bit_bytes = buckets.windows() * bucket_bytes;
  u8* sums = sums_.reserve(buckets.digit_bits * bit_bytes + sizeof(WeightedSum));
  auto* left_side = reinterpret_cast<WeightedSum*>(sums + buckets.digit_bits * bit_bytes);
  u64 kernel_nanos = 0;
  try {
    stream_.wipe(workspace.data(), plan.pipeline_offset);
    stream_.finish();
    const Pipeline::Follower adding{&kernels_[kernel_id<AddToBuckets>()],
                                    buckets.count() / Buckets::streams};
    kernel_nanos = pipeline_
                       .run(plan.terms, kernels_[plan.terms.kernel],
                            workspace.subspan(plan.pipeline_offset), adding)
                       .kernel_nanos;
    for (u32 distance = buckets.windows(); distance < buckets.count(); distance *= 2) {
      const FoldBuckets::Arguments args{buckets.count() / 2, distance, buckets};
      kernels_[kernel_id<FoldBuckets>()].enqueue_at_once(stream_, &args, args.tasks,
                                                         workspace.data(), 0);
    }
    for (u32 bit = 0; bit < buckets.digit_bits; bit++) {
      stream_.download(sums + bit * bit_bytes,
                       &workspace[buckets.index(0, 0, 1U << bit) * bucket_bytes], bit_bytes);
    }
    stream_.download(left_side, constants.left_side, sizeof *left_side);
    stream_.finish();
  } catch (...) {
    stream_.try_finish();
    throw;
  }
  buckets.sums = reinterpret_cast<U256*>(sums);
  const U256 multiple = with_carries(*left_side).value;
  return Attempt{
      left_side->rows == batch.rows && !is_zero(multiple) && sides_are_equal(multiple, buckets),
      kernel_nanos};
}

}  // namespace sv
