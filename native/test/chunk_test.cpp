// A GPU's plan of chunks. It needs no card, and small teams keep the batches small.
#include <array>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "arith/field32.hpp"
#include "cuda/chunk_plan.hpp"
#include "harness.hpp"
#include "work/batch/multiply.hpp"

namespace sv::test {
namespace {

constexpr u32 team_size = 8;
constexpr u64 most_rows = 50'000;
constexpr u64 no_limit = ~u64{0};

Capacity card(u32 teams) { return {team_size, teams, team_size * sizeof(U256)}; }

template <class Job>
Batch batch_of(u64 rows, u32 point_size, u32 result_size) {
  static std::vector<u8> memory(65 * most_rows);  // Chunks only point into this.
  Batch batch{};
  batch.costs = Job::costs;
  batch.rows = rows;
  const auto column = [&](u32 width, bool is_output) {
    return BatchColumn{BatchColumn::Kind::rows, {memory.data(), rows * width}, width, is_output};
  };
  batch.columns = {rows % 7 == 0 ? BatchColumn{BatchColumn::Kind::shared, {memory.data(), 32}}
                                 : column(32, false)};
  if (point_size != 0) batch.columns.push_back(column(point_size, false));
  batch.columns.push_back(column(result_size, true));
  return batch;
}

void expect_sound(const Batch& batch, const Capacity& capacity, const ChunkPlan& plan) {
  const std::string which = std::to_string(batch.rows) + " on " + std::to_string(capacity.teams);
  const ChunkBufferLayout& layout = plan.buffer_layout();
  u64 done = 0;
  for (u64 index = 0; done < batch.rows; index++) {
    const AnyArguments chunk = plan.chunk(index, done);
    expect(chunk.given_rows != 0 && chunk.given_rows <= plan.max_rows() && chunk.first_row == done,
           which);
    expect(u64{chunk.tasks} * chunk.group >= chunk.rows && chunk.group <= batch.costs.max_gpu_group,
           which);

    const u64 scratch =
        divide_up(chunk.tasks, team_size) * batch.costs.slots(chunk.group) * capacity.slot_bytes;
    expect(scratch <= plan.scratch_bytes(), which);
    expect(plan.scratch_offset(index % kernel_streams) + scratch <= plan.buffer_offset(0), which);

    for (u32 i = 0; i < batch.columns.size(); i++) {
      const bool last = i + 1 == batch.columns.size();
      expect(chunk.columns[i].bytes <= layout.room(i), which);
      expect(layout.offset(i) + layout.room(i) + batch.planted_bytes(i) <=
                 (last ? layout.bytes() : layout.offset(i + 1)),
             which);
    }
    expect(plan.buffer_offset(index % buffer_count) + layout.bytes() <= plan.bytes(), which);
    done += chunk.given_rows;
  }
  expect(done == batch.rows, which);
}

SV_TEST(chunks_cover_a_batch_and_keep_to_their_places) {
  std::mt19937_64 source(6);
  for (int round = 0; round < 3000; round++) {
    const u64 count = 1 + source() % (1 + (most_rows - 1) / (u64{1} << source() % 14));
    const u32 size = std::array{32, 33, 64, 65}[source() % 4];
    const Batch batch = round % 2 == 0 ? batch_of<MultiplyBase>(count, 0, size)
                                       : batch_of<MultiplyPoints>(count, size, 64);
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

SV_TEST(chunks_with_planted_rows_are_cut_where_a_lists_offsets_say) {
  std::mt19937_64 source(7);
  std::vector<u8> items(1 << 22), planted(SV_MAX_PLANTED_ROWS * 32);
  for (int round = 0; round < 1000; round++) {
    std::vector<u32> offsets{0};
    u32 longest = 0;
    for (u64 rows = 1 + source() % (2000 >> source() % 10); rows > 0; rows--) {
      const u32 length = source() % (source() % 50 == 0 ? 2000 : 3);
      offsets.push_back(offsets.back() + length);
      longest = std::max(longest, length);
    }
    Batch batch = batch_of<MultiplyPoints>(offsets.size() - 1, 0, 1);
    batch.planted_rows = source() % (SV_MAX_PLANTED_ROWS + 1);
    batch.columns.push_back({BatchColumn::Kind::offsets,
                             {reinterpret_cast<u8*>(offsets.data()), 4 * offsets.size()},
                             4});
    batch.columns.push_back(
        {BatchColumn::Kind::items, {items.data(), offsets.back()}, 1, false, longest});
    batch.columns.back().planted = std::span(planted).first(32 * batch.planted_rows);
    const Capacity capacity = card(1 + source() % 40);
    expect_sound(batch, capacity, ChunkPlan(batch, capacity, source() % 2 == 0 ? 0 : no_limit));
  }
}

SV_TEST(the_workspace_stops_growing_with_the_batch) {
  const auto bytes = [](u64 count) {
    const Batch batch = batch_of<MultiplyBase>(count, 0, 64);
    return ChunkPlan(batch, card(8), no_limit).bytes();
  };
  expect(bytes(100) < bytes(most_rows));
  expect(bytes(most_rows) == bytes(u64{1} << 50));
}

SV_TEST(short_of_memory_a_plan_keeps_its_teams) {
  const Batch batch = batch_of<MultiplyBase>(most_rows, 0, 64);
  const ChunkPlan ample(batch, card(8), no_limit), tight(batch, card(8), ample.bytes() / 3);
  expect(tight.chunk(20, 0).tasks == ample.chunk(20, 0).tasks);
  expect(tight.chunk(20, 0).group < ample.chunk(20, 0).group);
}

struct OneLane {
  template <class Prime>
  using Field = Field32<Prime>;
  using Word = u32;

  u32 task;
};

SV_TEST(no_two_tasks_of_a_call_start_from_the_same_z) {
  const Batch batch = batch_of<MultiplyBase>(most_rows, 0, 64);
  std::set<std::array<u32, 8>> factors;
  for (u32 first = 0; first < 100; first++) {
    const AnyArguments chunk = batch.chunk(first, 1, 1);
    for (u32 task = 0; task < 100; task++) {
      const ConstantTimeWorker<OneLane> worker{{task}, chunk.blinding};
      const auto z = worker.random_factor<Field32<ConstantTime<PrimeSecp256k1>>>();
      factors.insert(std::to_array(z.canonical().limb));
    }
  }
  expect(factors.size() == 10'000, "distinct factors");
}

}  // namespace
}  // namespace sv::test
