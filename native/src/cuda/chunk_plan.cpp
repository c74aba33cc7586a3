#include "cuda/chunk_plan.hpp"

#include <algorithm>

namespace sv {
namespace {

constexpr u64 alignment = 256;
constexpr u64 aligned(u64 bytes) { return divide_up(bytes, alignment) * alignment; }

}  // namespace

u64 scalar_bytes(const ProductJob& job, u64 items) {
  return std::max<u64>(items * job.scalar_stride, 32);
}
u64 point_bytes(const ProductJob& job, u64 items) { return items * job.points_encoding.size; }
u64 result_bytes(const ProductJob& job, u64 items) { return items * job.results_encoding.size; }

ChunkPlan::ChunkPlan(const Batch& batch, const Capacity& capacity, u64 limit)
    : batch_(batch),
      capacity_(capacity),
      teams_(std::min(divide_up(capacity.teams, 2), divide_up(batch.count, capacity.team_size))),
      max_group_(batch.streamed_group) {
  lay_out();
  while (bytes() > limit && max_group_ * teams_ > 1) {
    (max_group_ > 1 ? max_group_ : teams_)--;  // smaller groups cost less speed than fewer teams
    lay_out();
  }
}

// Nothing comes down before the first kernel ends, and nothing goes up during the last. So groups
// grow at the start, and shrink at the end, where each takes about a sixth of what is left.
u64 ChunkPlan::items(u64 index, u64 left) const {
  const u64 group = std::min<u64>({index + 1, divide_up(left, 6 * tasks()), max_group_});
  return std::min(group * tasks(), left);
}

ProductJob ChunkPlan::chunk(u64 index, u64 first) const {
  const u32 count = items(index, batch_.count - first);
  return batch_.chunk(first, count, divide_up(count, tasks()));
}

void ChunkPlan::lay_out() {
  max_items_ = chunks_ = 0;
  for (u64 left = batch_.count; left != 0 && chunks_ < track_count + max_group_; chunks_++) {
    max_items_ = std::max(max_items_, items(chunks_, left));
    left -= items(chunks_, left);
  }
  points_in_track_ = aligned(scalar_bytes(batch_.job, max_items_));
  results_in_track_ = points_in_track_ + aligned(point_bytes(batch_.job, max_items_));
  track_bytes_ = results_in_track_ + aligned(result_bytes(batch_.job, max_items_));
  scratch_bytes_ = teams_ * capacity_.slot_bytes * batch_.slots(divide_up(max_items_, tasks()));
}

u64 ChunkPlan::scratch_offset(u32 stream) const {
  return aligned(sizeof(ProductTally)) + stream * scratch_bytes_;
}

u64 ChunkPlan::track_offset(u32 track) const {
  return scratch_offset(std::min(chunks_, kernel_streams)) + track * track_bytes_;
}

u64 ChunkPlan::bytes() const { return track_offset(std::min(chunks_, track_count)); }

}  // namespace sv
