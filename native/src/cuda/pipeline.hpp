// Streams a batch of any job through the GPU in chunks, so that one chunk's upload, others' kernels
// and another's download overlap.
#pragma once

#include <array>

#include "cuda/bulk_copy.hpp"
#include "cuda/chunk_plan.hpp"
#include "cuda/gpu_kernels.hpp"

namespace sv {

// The card's context must be current whenever this is made, used or destroyed.
class Pipeline {
 public:
  explicit Pipeline(u32 copy_threads) : copier_(copy_threads) {}

  // A kernel that runs after each chunk's own, with the same arguments but for their tasks.
  struct Follower {
    const GpuKernel* kernel;
    u32 tasks;
  };

  // As Backend::run_batch.
  BatchOutcome run(const Batch& batch, const GpuKernel& kernel, std::span<u8> workspace,
                   Follower follower = {});

 private:
  // Ordinary memory passes through pinned memory of ours, which many threads fill faster than the
  // driver would, and which can be wiped.
  struct Staging {
    cuda::PinnedBuffer memory;
    std::span<u8> used;
    std::span<u8> destination;  // Where a staged output goes once it has come down.
  };

  // The host's side of one of the plan's buffers, which serves one chunk at a time.
  struct ChunkBuffer {
    // The host spins on these, because the whole card would idle while a sleeping thread woke.
    cuda::Event uploaded, started, computed, downloaded;
    std::array<Staging, max_columns> staging;
    Staging planted;  // Each column's planted bytes, one after another.
    bool busy = false;
  };

  struct Call;

  std::array<ChunkBuffer, buffer_count> buffers_;
  std::array<cuda::Stream, kernel_streams> compute_streams_;
  // Copies keep the chunks' order, so buffers come free in turn.
  cuda::Stream uploads_, downloads_;
  cuda::Event began_;
  cuda::PinnedBuffer
      tally_;  // The host's copy of the kernels' counters, which start the workspace.
  BulkCopier copier_;

  Tally stream_chunks(Call& call);
  void start(Call& call, u64 chunk, const AnyArguments& on_host);
  static void compute(const Call& call, const cuda::Stream& stream, AnyArguments args);
  void upload(const Call& call, ChunkBuffer& buffer, const Chunk& on_host, const Chunk& on_device);
  void download(const Call& call, ChunkBuffer& buffer, const Chunk& on_host,
                const Chunk& on_device);
  void collect(Call& call, ChunkBuffer& buffer);
  void wipe_behind(const Call& call, u64 chunks);
  void abandon(std::span<u8> workspace) noexcept;
  static u8* planted_part(const Batch& batch, ChunkBuffer& buffer, u32 column);
  static u8* stage(Staging& staging, u64 bytes, u64 most);
  void wipe_staging() noexcept;
  void wipe(Staging& staging) noexcept;
};

}  // namespace sv
