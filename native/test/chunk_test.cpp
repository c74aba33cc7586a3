// A GPU's plan of chunks. It needs no card, and small teams keep the batches small.
#include <array>
#include <random>
#include <string>
#include <vector>

#include "cuda/chunk_plan.hpp"
#include "harness.hpp"

namespace sv::test {
namespace {

constexpr u32 team_size = 8;
constexpr u64 most_items = 50'000;
constexpr u64 no_limit = ~u64{0};

Capacity card(u32 teams) { return {team_size, teams, team_size * sizeof(U256)}; }

template <class Kernel>
Batch batch_of(u64 count, u32 point_size, u32 result_size) {
  static std::vector<u8> buffer(65 * most_items);  // never read: chunks only point into it
  Batch batch{0, Kernel::fixed_slots, Kernel::streamed_group, count, {}};
  batch.job.scalars = batch.job.points = batch.job.results = buffer.data();
  batch.job.scalar_stride = 32;
  batch.job.points_encoding.size = point_size;
  batch.job.results_encoding.size = result_size;
  return batch;
}

void expect_sound(const Batch& batch, const Capacity& capacity, const ChunkPlan& plan) {
  const std::string which = std::to_string(batch.count) + " on " + std::to_string(capacity.teams);
  u64 done = 0;
  for (u64 index = 0; done < batch.count; index++) {
    const ProductJob job = plan.chunk(index, done);
    expect(job.count != 0 && job.count <= plan.max_items() && job.first_index == done, which);
    expect(u64{job.tasks} * job.group >= job.count && job.group <= batch.streamed_group, which);

    const u64 scratch =
        divide_up(job.tasks, team_size) * batch.slots(job.group) * capacity.slot_bytes;
    expect(scratch <= plan.scratch_bytes(), which);
    expect(plan.scratch_offset(index % kernel_streams) + scratch <= plan.track_offset(0), which);

    expect(scalar_bytes(job, job.count) <= plan.points_in_track(), which);
    expect(plan.points_in_track() + point_bytes(job, job.count) <= plan.results_in_track(), which);
    expect(plan.results_in_track() + result_bytes(job, job.count) <= plan.track_bytes(), which);
    expect(plan.track_offset(index % track_count) + plan.track_bytes() <= plan.bytes(), which);
    done += job.count;
  }
  expect(done == batch.count, which);
}

SV_TEST(chunks_cover_a_batch_and_keep_to_their_places) {
  std::mt19937_64 source(6);
  for (int round = 0; round < 3000; round++) {
    const u64 count = 1 + source() % (1 + (most_items - 1) / (u64{1} << source() % 14));
    const u32 size = std::array{32, 33, 64, 65}[source() % 4];
    const Batch batch = round % 2 == 0 ? batch_of<FixedBaseProducts>(count, 0, size)
                                       : batch_of<VariableBaseProducts>(count, size, 64);
    const Capacity capacity = card(1 + source() % 40);
    const u64 least = ChunkPlan(batch, capacity, 0).bytes();
    const u64 limit = least + source() % (least << source() % 8);
    const ChunkPlan plan(batch, capacity, limit);
    expect(plan.bytes() <= limit);
    expect_sound(batch, capacity, plan);
    // The pipeline plans again, for the workspace that it was given.
    expect(ChunkPlan(batch, capacity, plan.bytes()).bytes() == plan.bytes());
  }
}

SV_TEST(the_workspace_stops_growing_with_the_batch) {
  const auto bytes = [](u64 count) {
    const Batch batch = batch_of<FixedBaseProducts>(count, 0, 64);
    return ChunkPlan(batch, card(8), no_limit).bytes();
  };
  expect(bytes(100) < bytes(most_items));
  expect(bytes(most_items) == bytes(u64{1} << 56));
}

SV_TEST(short_of_memory_a_plan_keeps_its_teams) {
  const Batch batch = batch_of<FixedBaseProducts>(most_items, 0, 64);
  const ChunkPlan ample(batch, card(8), no_limit), tight(batch, card(8), ample.bytes() / 3);
  expect(tight.chunk(20, 0).tasks == ample.chunk(20, 0).tasks);
  expect(tight.chunk(20, 0).group < ample.chunk(20, 0).group);
}

}  // namespace
}  // namespace sv::test
