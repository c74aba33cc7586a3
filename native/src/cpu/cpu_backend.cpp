#include "cpu/cpu_backend.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

#include "engine/chunk_buffer.hpp"
#include "engine/failure.hpp"
#include "engine/thread_pool.hpp"
#include "os/memory.hpp"

namespace sv {
namespace {

// Kernels leave scalars and seeds in their frames.
[[gnu::noinline]] void wipe_stack() {
  u8 frames[wiped_stack_bytes];
  os::wipe(frames, sizeof frames);
}

class CpuBackend final : public Backend {
 public:
  CpuBackend(const CpuPath& path, u32 threads) : path_(path), pool_(threads) {}

  Capacity capacity(u32 /*kernel*/) override {
    return {path_.lanes, pool_.size(), path_.slot_bytes};
  }

  u64 max_table_entries() const override {
    constexpr u64 most = 3'500'000;  // under 220 MiB: a library should not take more unasked
    return std::min(cores_ * path_.table_entries_per_thread, most);
  }

  u64 free_bytes() override { return u64{1} << 62; }  // only allocating tells

  u8* allocate(u64 bytes) override {
    void* memory = os::allocate_pages(bytes);
    if (memory == nullptr) throw Failure(SV_OUT_OF_MEMORY, "the host is out of memory");
    return static_cast<u8*>(memory);
  }

  void release(u8* memory, u64 bytes) noexcept override { os::release_pages(memory, bytes); }
  void upload(void* to, const void* from, u64 bytes) override { std::memcpy(to, from, bytes); }
  void download(void* to, const void* from, u64 bytes) override { std::memcpy(to, from, bytes); }
  void wipe(void* memory, u64 bytes) override { os::wipe(memory, bytes); }

  u64 run(const Launch& launch) override {
    return run_timed(divide_up(launch.tasks, path_.lanes), launch.teams, [&](u64 team, u32 thread) {
      u8* scratch =
          static_cast<u8*>(launch.scratch) + u64{thread} * launch.slots * path_.slot_bytes;
      path_.kernels[launch.kernel](launch.args, team * path_.lanes, scratch);
    });
  }

  u64 batch_workspace(const Batch& batch, u64 limit) override {
    const u64 threads = std::min<u64>(divide_up(batch.rows, chunk_rows(batch)), pool_.size());
    return std::clamp<u64>(limit / thread_bytes(batch), 1, threads) * thread_bytes(batch);
  }

  BatchOutcome run_batch(const Batch& batch, std::span<u8> workspace) override {
    const u32 rows = chunk_rows(batch);
    const u64 stride = thread_bytes(batch);
    BatchOutcome outcome;
    outcome.kernel_nanos = run_timed(
        divide_up(batch.rows, rows), workspace.size() / stride, [&](u64 chunk, u32 thread) {
          const u32 count = std::min<u64>(rows, batch.rows - chunk * rows);
          u8* scratch = &workspace[thread * stride];
          if (batch.planted_rows == 0) {
            compute(batch, chunk_of(batch, chunk * rows, count), scratch, outcome);
          } else {
            compute_with_planted_rows(batch, chunk * rows, count, scratch, outcome);
          }
        });
    wipe(workspace.data(), workspace.size());
    return outcome;
  }

 private:
  const CpuPath& path_;
  ThreadPool pool_;
  // Asking takes system calls, which would cost a batch of a few rows up to a third of its time.
  const u32 cores_ = std::clamp(std::thread::hardware_concurrency(), 1U, pool_.size());

  // Chunks are equal, each thread gets as many, and a lane has at most 128 rows in one.
  u32 chunk_rows(const Batch& batch) const {
    const u64 per_lane = divide_up(batch.rows, u64{path_.lanes} * pool_.size());
    return divide_up(per_lane, divide_up(per_lane, 128)) * path_.lanes;
  }

  u64 scratch_bytes(const Batch& batch) const {
    const u32 group = divide_up(chunk_rows(batch) + batch.planted_rows, path_.lanes);
    return u64{batch.costs.slots(group)} * path_.slot_bytes;
  }

  ChunkBufferLayout buffer_layout(const Batch& batch) const {
    return {batch, chunk_rows(batch), ChunkBufferLayout::Shared::in_place};
  }

  // A thread has its scratch memory, and after it a buffer if there are planted rows.
  u64 thread_bytes(const Batch& batch) const {
    return scratch_bytes(batch) + (batch.planted_rows == 0 ? 0 : buffer_layout(batch).bytes());
  }

  AnyArguments chunk_of(const Batch& batch, u64 first, u32 count) const {
    return batch.chunk(first, count, divide_up(count + batch.planted_rows, path_.lanes));
  }

  void compute(const Batch& batch, AnyArguments args, u8* scratch, BatchOutcome& outcome) const {
    args.tally = &outcome.tally;
    path_.kernels[batch.kernel](&args, 0, scratch);
  }

  // Without planted rows a kernel works in the caller's memory. With them it needs a copy.
  void compute_with_planted_rows(const Batch& batch, u64 first, u32 count, u8* scratch,
                                 BatchOutcome& outcome) const {
    const ChunkBufferLayout layout = buffer_layout(batch);
    while (count != 0) {
      const AnyArguments given = chunk_of(batch, first, layout.rows_that_fit(batch, first, count));
      const AnyArguments copy = layout.in_buffer(batch, given, scratch + scratch_bytes(batch));
      for (u32 i = 0; i < batch.columns.size(); i++) {
        const Column& column = copy.columns[i];
        if (batch.columns[i].is_output || column.data == given.columns[i].data) continue;
        const u32 bytes = column.bytes - batch.planted_bytes(i);
        batch.plant(given, i, std::copy_n(given.columns[i].data, bytes, column.data));
      }
      compute(batch, copy, scratch, outcome);
      for (u32 i = 0; i < batch.columns.size(); i++) {
        if (!batch.columns[i].is_output) continue;
        const Column& result = given.columns[i];
        std::copy_n(copy.columns[i].data, result.bytes, result.data);
        if (!batch.is_planted_result(i, copy.columns[i].data + result.bytes)) {
          count_atomically(outcome.chunks_with_wrong_planted_rows);
        }
      }
      first += given.given_rows;
      count -= given.given_rows;
    }
  }

  // Calls work(piece, thread) for every piece, as threads come free. Returns the nanoseconds.
  template <class Work>
  u64 run_timed(u64 pieces, u32 threads, Work work) {
    const auto start = std::chrono::steady_clock::now();
    pool_.for_each(pieces, threads, work, wipe_stack);
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  }
};

}  // namespace

std::unique_ptr<Backend> open_cpu(const CpuPath& path, u32 threads) {
  return std::make_unique<CpuBackend>(path, threads);
}

}  // namespace sv
