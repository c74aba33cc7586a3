#include "cuda/pipeline.hpp"

#include <algorithm>

#include "cuda/launch.hpp"

namespace sv {
namespace {

bool is_pinned(const u8* memory, u64 bytes) {
  const auto holds = [](const u8* address) {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, address), "looking up a buffer");
    return attributes.type == cudaMemoryTypeHost;
  };
  return bytes != 0 && holds(memory) && holds(memory + bytes - 1);
}

// The time during which at least one kernel ran.
u64 covered(std::vector<std::pair<double, double>> intervals) {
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
  const u32 team_size;
  const std::span<u8> workspace;
  const ChunkPlan plan;
  const bool scalars_pinned = is_pinned(batch.job.scalars, scalar_bytes(batch.job, batch.count));
  const bool points_pinned = is_pinned(batch.job.points, point_bytes(batch.job, batch.count));
  const bool results_pinned = is_pinned(batch.job.results, result_bytes(batch.job, batch.count));
  std::vector<std::pair<double, double>> kernel_times{};
};

u64 Pipeline::workspace(const Batch& batch, const Capacity& capacity, u64 limit) {
  return ChunkPlan(batch, capacity, limit).bytes();
}

BatchOutcome Pipeline::multiply(const Batch& batch, const Capacity& capacity,
                                std::span<u8> workspace) {
  Call call{batch, capacity.team_size, workspace, ChunkPlan(batch, capacity, workspace.size())};
  const Stream& first = kernels_[0];
  auto* tally = new (tally_.reserve(sizeof(ProductTally))) ProductTally;
  try {
    first.copy(workspace.data(), tally, sizeof *tally);
    origin_.record(first);
    first.finish();
    u64 chunk = 0;
    for (u64 done = 0; done < batch.count; chunk++) {
      const ProductJob job = call.plan.chunk(chunk, done);
      start(call, chunk, job);
      done += job.count;
    }
    downloads_.copy(tally, workspace.data(), sizeof *tally);
    wipe_behind(call, chunk);
    for (u32 i = 0; i < track_count; i++) finish(call, tracks_[(chunk + i) % track_count]);
    wipe_staging();
    downloads_.finish();
    uploads_.finish();
    for (const Stream& stream : kernels_) stream.finish();
  } catch (...) {
    // Nothing may still be writing to the caller's memory, whatever state the device is in.
    cudaStreamSynchronize(uploads_.get());
    for (const Stream& stream : kernels_) cudaStreamSynchronize(stream.get());
    for (Track& track : tracks_) track.busy = false;
    cudaStreamSynchronize(downloads_.get());
    cudaMemsetAsync(workspace.data(), 0, workspace.size(), first.get());
    cudaStreamSynchronize(first.get());
    wipe_staging();
    throw;
  }
  return {*tally, covered(std::move(call.kernel_times))};
}

// The job's buffers are the caller's; the kernel gets the track's.
void Pipeline::start(Call& call, u64 chunk, ProductJob job) {
  const ChunkPlan& plan = call.plan;
  Track& track = tracks_[chunk % track_count];
  const Stream& stream = kernels_[chunk % kernel_streams];
  u8* memory = &call.workspace[plan.track_offset(chunk % track_count)];
  u8* scratch = &call.workspace[plan.scratch_offset(chunk % kernel_streams)];
  finish(call, track);

  const auto upload = [&](const u8* from, u8* to, auto size_of, bool pinned, Staging& staging) {
    const u64 bytes = size_of(job, job.count);
    if (bytes != 0 && !pinned) {
      u8* staged = stage(staging, bytes, size_of(job, plan.max_items()));
      copier_.copy(staged, from, bytes);
      from = staged;
    }
    if (bytes != 0) uploads_.copy(to, from, bytes);
    return to;
  };
  job.scalars = upload(job.scalars, memory, scalar_bytes, call.scalars_pinned, track.scalars);
  job.points = upload(job.points, memory + plan.points_in_track(), point_bytes, call.points_pinned,
                      track.points);
  track.uploaded.record(uploads_);
  track.uploaded.hold_back(stream);

  const std::span<u8> results(job.results, result_bytes(job, job.count));
  job.results = memory + plan.results_in_track();
  job.tally = reinterpret_cast<ProductTally*>(call.workspace.data());
  track.started.record(stream);
  enqueue(stream,
          {call.batch.kernel, &job, job.tasks, call.batch.slots(job.group),
           static_cast<u32>(divide_up(job.tasks, call.team_size)), scratch},
          call.team_size);
  track.computed.record(stream);
  track.computed.hold_back(downloads_);

  u8* to = call.results_pinned
               ? results.data()
               : stage(track.results, results.size(), result_bytes(job, plan.max_items()));
  track.awaited = call.results_pinned ? std::span<u8>() : results;
  downloads_.copy(to, job.results, results.size());
  track.done.record(downloads_);
  track.busy = true;
}

// Wipes each part of the workspace once its last chunk is through, while others are still at work.
void Pipeline::wipe_behind(const Call& call, u64 chunks) {
  const ChunkPlan& plan = call.plan;
  for (u32 i = 0; i < std::min<u64>(chunks, kernel_streams); i++) {
    kernels_[i].wipe(&call.workspace[plan.scratch_offset(i)], plan.scratch_bytes());
  }
  for (u64 chunk = chunks - std::min<u64>(chunks, track_count); chunk < chunks; chunk++) {
    const u32 index = chunk % track_count;
    tracks_[index].done.hold_back(uploads_);
    uploads_.wipe(&call.workspace[plan.track_offset(index)], plan.track_bytes());
  }
}

void Pipeline::finish(Call& call, Track& track) {
  if (!std::exchange(track.busy, false)) return;
  track.done.wait();
  call.kernel_times.emplace_back(track.started.nanos_since(origin_),
                                 track.computed.nanos_since(origin_));
  if (track.awaited.empty()) return;
  copier_.copy(track.awaited.data(), track.results.dirty.data(), track.awaited.size());
}

// `most` is the same throughout a call, so the buffer moves only while it is clean.
u8* Pipeline::stage(Staging& staging, u64 bytes, u64 most) {
  staging.dirty = {staging.buffer.reserve(most), std::max<u64>(bytes, staging.dirty.size())};
  return staging.dirty.data();
}

void Pipeline::wipe_staging() {
  for (Track& track : tracks_) {
    for (Staging* staging : {&track.scalars, &track.points, &track.results}) {
      const std::span<u8> dirty = std::exchange(staging->dirty, {});
      copier_.wipe(dirty.data(), dirty.size());
    }
  }
}

}  // namespace sv
