// How a GPU cuts a batch into chunks, and where in the workspace they lie.
#pragma once

#include "engine/backend.hpp"

namespace sv {

// A chunk's items and results lie in a track, and its kernel uses the scratch of its stream.
// Chunks take both in turn.
inline constexpr u32 track_count = 6;
inline constexpr u32 kernel_streams = 2;

// For `items` of the job's.
u64 scalar_bytes(const ProductJob& job, u64 items);
u64 point_bytes(const ProductJob& job, u64 items);
u64 result_bytes(const ProductJob& job, u64 items);

// A chunk fills half of the card, so two kernels are resident and out of step: while one block
// waits for its inversion, its neighbour multiplies.
class ChunkPlan {
 public:
  // It exceeds the limit only if no plan keeps it. The batch must not be empty.
  ChunkPlan(const Batch& batch, const Capacity& capacity, u64 limit);

  // Chunk `index`, which starts at item `first`.
  ProductJob chunk(u64 index, u64 first) const;
  u64 max_items() const { return max_items_; }

  // The workspace holds the tally, the scratches and the tracks. A track starts with its scalars.
  u64 scratch_offset(u32 stream) const;
  u64 scratch_bytes() const { return scratch_bytes_; }
  u64 track_offset(u32 track) const;
  u64 track_bytes() const { return track_bytes_; }
  u64 points_in_track() const { return points_in_track_; }
  u64 results_in_track() const { return results_in_track_; }
  u64 bytes() const;

 private:
  const Batch& batch_;
  const Capacity capacity_;
  u32 teams_;
  u32 max_group_;
  u32 chunks_ = 0;  // counted only until every track and the largest group are in use
  u64 max_items_ = 0;
  u64 scratch_bytes_ = 0, track_bytes_ = 0, points_in_track_ = 0, results_in_track_ = 0;

  u64 tasks() const { return u64{teams_} * capacity_.team_size; }
  u64 items(u64 index, u64 left) const;
  void lay_out();
};

}  // namespace sv
