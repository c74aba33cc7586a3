#include "cuda/chunk_plan.hpp"

#include <algorithm>

namespace sv {

ChunkPlan::ChunkPlan(const Batch& batch, const Capacity& capacity, u64 limit)
    : batch_(batch),
      capacity_(capacity),
      teams_(std::min(divide_up(capacity.teams, 2),
                      divide_up(batch.rows + batch.planted_rows, capacity.team_size))),
      max_group_(batch.costs.max_gpu_group) {
  lay_out();
  while (bytes() > limit && max_group_ * teams_ > 1) {
    (max_group_ > 1 ? max_group_ : teams_)--;  // Smaller groups cost less speed than fewer teams.
    lay_out();
  }
}

// Nothing comes down before the first kernel ends, and nothing goes up during the last. So groups
// grow at the start, and shrink at the end, where each takes about a sixth of what is left.
// A batch with no output has nothing to wait for at its end.
u64 ChunkPlan::rows(u64 index, u64 left) const {
  const u64 parts = batch_.columns.back().is_output ? 6 : 1;
  const u64 group = std::min<u64>({index + 1, divide_up(left, parts * tasks()), max_group_});
  return std::min(group * tasks() - batch_.planted_rows, left);
}

AnyArguments ChunkPlan::chunk(u64 index, u64 first) const {
  const u32 wanted = std::min(rows(index, batch_.rows - first), max_rows_);
  const u32 count = buffer_layout_.rows_that_fit(batch_, first, wanted);
  return batch_.chunk(first, count, divide_up(count + batch_.planted_rows, tasks()));
}

void ChunkPlan::lay_out() {
  max_rows_ = chunks_ = 0;
  for (u64 left = batch_.rows; left != 0 && chunks_ < buffer_count + max_group_; chunks_++) {
    max_rows_ = std::max(max_rows_, rows(chunks_, left));
    left -= rows(chunks_, left);
  }
  buffer_layout_ = {batch_, max_rows_, ChunkBufferLayout::Shared::copied};
  if (buffer_layout_.may_cut_chunks()) chunks_ = std::max(chunks_, buffer_count);
  const u32 group = divide_up(max_rows_ + batch_.planted_rows, tasks());
  scratch_bytes_ = teams_ * capacity_.slot_bytes * batch_.costs.slots(group);
}

u64 ChunkPlan::scratch_offset(u32 stream) const {
  return aligned_for_columns(sizeof(Tally)) + stream * scratch_bytes_;
}

u64 ChunkPlan::buffer_offset(u32 buffer) const {
  return scratch_offset(std::min(chunks_, kernel_streams)) + buffer * buffer_layout_.bytes();
}

u64 ChunkPlan::bytes() const { return buffer_offset(std::min(chunks_, buffer_count)); }

}  // namespace sv
