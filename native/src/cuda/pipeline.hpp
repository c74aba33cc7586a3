// Streams a batch through the GPU in chunks, so that one chunk's upload, others' kernels and
// another's download overlap.
#pragma once

#include <array>
#include <vector>

#include "cuda/bulk_copy.hpp"
#include "cuda/chunk_plan.hpp"
#include "cuda/runtime.hpp"

namespace sv {

class Pipeline {
 public:
  explicit Pipeline(u32 copy_threads) : copier_(copy_threads) {}

  // As Backend's batch_workspace and multiply.
  static u64 workspace(const Batch& batch, const Capacity& capacity, u64 limit);
  BatchOutcome multiply(const Batch& batch, const Capacity& capacity, std::span<u8> workspace);

 private:
  // Ordinary memory passes through pinned memory of ours, which many threads fill faster than the
  // driver would, and which can be wiped.
  struct Staging {
    PinnedBuffer buffer;
    std::span<u8> dirty;
  };

  // What one chunk at a time goes through.
  struct Track {
    Event uploaded, started, computed, done;  // spun on: after a late wake, all would idle
    Staging scalars, points, results;
    bool busy = false;
    std::span<u8> awaited;  // where the staged results go
  };

  struct Call;

  std::array<Track, track_count> tracks_;
  std::array<Stream, kernel_streams> kernels_;
  Stream uploads_, downloads_;  // copies keep the chunks' order, so tracks come free in turn
  Event origin_;
  PinnedBuffer tally_;
  BulkCopier copier_;

  void start(Call& call, u64 chunk, ProductJob job);
  void wipe_behind(const Call& call, u64 chunks);
  void finish(Call& call, Track& track);
  u8* stage(Staging& staging, u64 bytes, u64 most);
  void wipe_staging();
};

}  // namespace sv
