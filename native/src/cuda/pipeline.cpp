#include "cuda/pipeline.hpp"

#include <algorithm>
#include <vector>

namespace sv {
namespace {

using Intervals = std::vector<std::pair<double, double>>;

bool is_pinned(const u8* address) {
  int attribute = cuda::pointer_memory_type;
  unsigned type = 0;
  void* value = &type;
  // For memory that it does not know, the driver's manual gives both success with a type of 0, and
  // an invalid context.
  const cuda::Result result = cuda::driver().cuPointerGetAttributes(1, &attribute, &value, address);
  if (result != cuda::error_invalid_context) cuda::check(result, "looking up a buffer");
  return type == cuda::memory_type_host;
}

std::array<bool, max_columns> pinned_columns(const Batch& batch) {
  std::array<bool, max_columns> pinned{};
  for (u32 i = 0; i < batch.columns.size(); i++) {
    const std::span<u8> memory = batch.columns[i].memory;
    pinned[i] = !memory.empty() && is_pinned(&memory.front()) && is_pinned(&memory.back());
  }
  return pinned;
}

// The time during which at least one kernel ran.
u64 union_length(Intervals intervals) {
  std::sort(intervals.begin(), intervals.end());
  double total = 0, reached = intervals.front().first;
  for (const auto& [start, end] : intervals) {
    total += std::max(end - std::max(start, reached), 0.0);
    reached = std::max(reached, end);
  }
  return static_cast<u64>(total);
}

}  // namespace

struct Pipeline::Call {
  const Batch& batch;
  const GpuKernel& kernel;
  const std::span<u8> workspace;
  const Follower follower;
  const ChunkPlan plan{batch, kernel.capacity, workspace.size()};
  const std::array<bool, max_columns> pinned = pinned_columns(batch);
  Intervals kernel_times{};
  u64 chunks_with_wrong_planted_rows = 0;
};

BatchOutcome Pipeline::run(const Batch& batch, const GpuKernel& kernel, std::span<u8> workspace,
                           Follower follower) {
  Call call{batch, kernel, workspace, follower};
  try {
    const Tally tally = stream_chunks(call);
    return {tally, union_length(std::move(call.kernel_times)), call.chunks_with_wrong_planted_rows};
  } catch (...) {
    abandon(workspace);
    throw;
  }
}

Tally Pipeline::stream_chunks(Call& call) {
  auto* tally = new (tally_.reserve(sizeof(Tally))) Tally;
  compute_streams_[0].upload(call.workspace.data(), tally, sizeof *tally);
  began_.record(compute_streams_[0]);
  compute_streams_[0].finish();

  u64 chunks = 0;
  for (u64 done = 0; done < call.batch.rows; chunks++) {
    const AnyArguments chunk = call.plan.chunk(chunks, done);
    start(call, chunks, chunk);
    done += chunk.given_rows;
  }
  downloads_.download(tally, call.workspace.data(), sizeof *tally);
  wipe_behind(call, chunks);

  for (u32 i = 0; i < buffer_count; i++) collect(call, buffers_[(chunks + i) % buffer_count]);
  wipe_staging();
  downloads_.finish();
  uploads_.finish();
  for (const cuda::Stream& stream : compute_streams_) stream.finish();
  return *tally;
}

// Queues a chunk's upload, kernel and download, once the last chunk in its buffer is through.
// A kernel's arguments are a Chunk followed by its job's constants.
void Pipeline::start(Call& call, u64 chunk, const AnyArguments& on_host) {
  const ChunkPlan& plan = call.plan;
  ChunkBuffer& buffer = buffers_[chunk % buffer_count];
  const cuda::Stream& stream = compute_streams_[chunk % kernel_streams];
  collect(call, buffer);

  AnyArguments on_device = plan.buffer_layout().in_buffer(
      call.batch, on_host, call.workspace.data() + plan.buffer_offset(chunk % buffer_count));
  on_device.tally = reinterpret_cast<Tally*>(call.workspace.data());
  on_device.stream = chunk % kernel_streams;
  on_device.scratch = &call.workspace[plan.scratch_offset(on_device.stream)];

  upload(call, buffer, on_host, on_device);
  buffer.uploaded.record(uploads_);
  buffer.uploaded.make_wait(stream);

  buffer.started.record(stream);
  compute(call, stream, on_device);
  buffer.computed.record(stream);
  buffer.computed.make_wait(downloads_);

  download(call, buffer, on_host, on_device);
  buffer.downloaded.record(downloads_);
  buffer.busy = true;
}

void Pipeline::compute(const Call& call, const cuda::Stream& stream, AnyArguments args) {
  call.kernel.enqueue_at_once(stream, &args, args.tasks, args.scratch,
                              call.batch.costs.slots(args.group));
  if (call.follower.kernel == nullptr) return;
  args.tasks = call.follower.tasks;
  call.follower.kernel->enqueue_at_once(stream, &args, args.tasks, args.scratch, 0);
}

void Pipeline::upload(const Call& call, ChunkBuffer& buffer, const Chunk& on_host,
                      const Chunk& on_device) {
  const Batch& batch = call.batch;
  for (u32 i = 0; i < batch.columns.size(); i++) {
    if (batch.columns[i].is_output) continue;
    const u64 planted_bytes = batch.planted_bytes(i);
    const u64 bytes = on_device.columns[i].bytes - planted_bytes;
    if (bytes != 0) {
      u8* from = on_host.columns[i].data;
      if (!call.pinned[i]) {
        from = stage(buffer.staging[i], bytes, call.plan.buffer_layout().room(i));
        copier_.copy(from, on_host.columns[i].data, bytes);
      }
      uploads_.upload(on_device.columns[i].data, from, bytes);
    }
    if (planted_bytes != 0) {
      u8* planted = planted_part(batch, buffer, i);
      batch.plant(on_host, i, planted);
      uploads_.upload(on_device.columns[i].data + bytes, planted, planted_bytes);
    }
  }
}

void Pipeline::download(const Call& call, ChunkBuffer& buffer, const Chunk& on_host,
                        const Chunk& on_device) {
  const Batch& batch = call.batch;
  for (u32 i = 0; i < batch.columns.size(); i++) {
    if (!batch.columns[i].is_output) continue;
    const u64 bytes = on_host.columns[i].bytes;
    u8* to = on_host.columns[i].data;
    if (!call.pinned[i]) {
      buffer.staging[i].destination = {to, bytes};
      to = stage(buffer.staging[i], bytes, call.plan.buffer_layout().room(i));
    }
    downloads_.download(to, on_device.columns[i].data, bytes);
    if (batch.planted_rows != 0) {
      downloads_.download(planted_part(batch, buffer, i), on_device.columns[i].data + bytes,
                          batch.planted_bytes(i));
    }
  }
}

// Waits for the buffer's chunk, if it has one, and hands its staged outputs to the caller.
void Pipeline::collect(Call& call, ChunkBuffer& buffer) {
  if (!std::exchange(buffer.busy, false)) return;
  buffer.downloaded.wait();
  const double start = buffer.started.nanos_since(began_);
  call.kernel_times.emplace_back(start, buffer.computed.nanos_since(began_));
  for (Staging& staging : buffer.staging) {
    const std::span<u8> to = std::exchange(staging.destination, {});
    if (!to.empty()) copier_.copy(to.data(), staging.used.data(), to.size());
  }
  const Batch& batch = call.batch;
  for (u32 i = 0; batch.planted_rows != 0 && i < batch.columns.size(); i++) {
    if (batch.columns[i].is_output && !batch.is_planted_result(i, planted_part(batch, buffer, i))) {
      call.chunks_with_wrong_planted_rows++;
    }
  }
}

// Wipes each part of the workspace once its last chunk is through, while others are still at work.
void Pipeline::wipe_behind(const Call& call, u64 chunks) {
  const ChunkPlan& plan = call.plan;
  for (u32 i = 0; i < std::min<u64>(chunks, kernel_streams); i++) {
    compute_streams_[i].wipe(&call.workspace[plan.scratch_offset(i)], plan.scratch_bytes());
  }
  for (u64 chunk = chunks - std::min<u64>(chunks, buffer_count); chunk < chunks; chunk++) {
    const u32 index = chunk % buffer_count;
    buffers_[index].downloaded.make_wait(uploads_);
    uploads_.wipe(&call.workspace[plan.buffer_offset(index)], plan.buffer_layout().bytes());
  }
}

// After a failure nothing may still write to the caller's memory, now or during a later call.
void Pipeline::abandon(std::span<u8> workspace) noexcept {
  uploads_.try_finish();
  for (const cuda::Stream& stream : compute_streams_) stream.try_finish();
  downloads_.try_finish();
  for (ChunkBuffer& buffer : buffers_) {
    buffer.busy = false;
    for (Staging& staging : buffer.staging) staging.destination = {};
  }
  uploads_.try_wipe(workspace.data(), workspace.size());
  uploads_.try_finish();
  wipe_staging();
}

u8* Pipeline::planted_part(const Batch& batch, ChunkBuffer& buffer, u32 column) {
  u64 before = 0, all = 0;
  for (u32 i = 0; i < batch.columns.size(); i++) {
    if (i == column) before = all;
    all += batch.planted_bytes(i);
  }
  return stage(buffer.planted, all, all) + before;
}

// `most` is the same throughout a call. So `reserve` can reallocate only at a call's first use
// of it, when there is nothing to wipe.
u8* Pipeline::stage(Staging& staging, u64 bytes, u64 most) {
  staging.used = {staging.memory.reserve(most), std::max<u64>(bytes, staging.used.size())};
  return staging.used.data();
}

void Pipeline::wipe_staging() noexcept {
  for (ChunkBuffer& buffer : buffers_) {
    for (Staging& staging : buffer.staging) wipe(staging);
    wipe(buffer.planted);
  }
}

void Pipeline::wipe(Staging& staging) noexcept {
  const std::span<u8> used = std::exchange(staging.used, {});
  if (!used.empty()) copier_.wipe(used.data(), used.size());
}

}  // namespace sv
