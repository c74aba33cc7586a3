// What every job's kernel is given: one chunk of a batch, and the job's constants.
#pragma once

#include "curve/window_table.hpp"
#include "work/common/atomics.hpp"
#include "work/common/worker.hpp"

namespace sv {

inline constexpr u32 max_columns = 6;

struct Column {
  u8* data;
  u32 stride;  // The bytes of a row or of a list's item, or 0 if one value serves every row.
  u32 bytes;   // All that the chunk has of it.

  SV_INLINE u8* at(u32 row) const { return data + std::size_t{row} * stride; }
};

// Reads one of a list's offsets. On the host they may lie at any address, and a GPU's are aligned.
SV_INLINE u32 read_offset(const u8* offsets, u64 index) {
#ifdef __CUDACC__
  return load_read_only(reinterpret_cast<const u32*>(offsets) + index);
#else
  u32 offset;
  memcpy(&offset, offsets + index * sizeof offset, sizeof offset);
  return offset;
#endif
}

// What the chunks of a batch count together.
struct Tally {
  u64 invalid_count = 0;  // Rows whose input was refused.
  u64 first_invalid = ~u64{0};
  u64 fault_count = 0;  // Results that failed their check, which only a faulty device gives.
};

// Each task computes a group of rows, which share one inversion.
struct Chunk {
  u32 tasks;
  u32 group;  // Task t has this many rows: t, t + tasks, t + 2 tasks, ...
  u32 rows;
  u32 given_rows;  // The rows from here on are planted. They are computed like any other.
  u64 first_row;   // Of this chunk, in the caller's whole batch.
  Column columns[max_columns];  // In the order in which the job's `read` asked for them.
  WindowTable table;            // If the job's `read` asked for one.
  Tally* tally;
  // These two are set on a GPU, for kernels whose tasks work together.
  u32 stream;     // The chunks of one stream run one after another.
  u8* scratch;    // The slots of all its tasks, as one block.
  U256 blinding;  // For constant time: see ConstantTimeWorker. It is of no use after the call.

  // A task's k-th row. Where it has none this gives the last row, which is safe to read.
  template <class Worker>
  SV_INLINE auto row_to_read(const Worker& worker, u32 k) const {
    return minimum(worker.task + k * tasks, rows - 1);
  }

  // Calls write(lane, row) for each lane whose task has a k-th row.
  template <class Worker, class Write>
  SV_INLINE void for_each_row(const Worker& worker, u32 k, Write write) const {
    for (int i = 0; i < lane_count<typename Worker::Word>; i++) {
      const u32 task = lane(worker.task, i), row = task + k * tasks;
      if (task < tasks && row < rows) write(i, row);
    }
  }

  SV_INLINE void count_invalid(u32 row) const {
    if (row >= given_rows) return;
    count_atomically(tally->invalid_count);
    lower_atomically(tally->first_invalid, first_row + row);
  }

  SV_INLINE void count_fault() const { count_atomically(tally->fault_count); }

  // A constant-time kernel counts the invalid rows as soon as it has read their points, which are
  // public. Later that mark shares a word with secrets.
  template <class Worker, class Mask>
  SV_INLINE void count_invalid_where(const Worker& worker, u32 k, const Mask& invalid) const {
    const auto marks = ones_where<typename Worker::Word>(invalid);
    for_each_row(worker, k, [&](int i, u32 row) {
      if (lane(marks, i) != 0) count_invalid(row);
    });
  }

  // A constant-time kernel calls this even with 0, so that it need not look at the number.
  SV_INLINE void add_faults(u32 faults) const { count_atomically(tally->fault_count, faults); }
};

// The constants lie at the same offset for every job, so the pipeline can pass them on as bytes.
// A kernel's arguments cannot be wiped, so a secret must come in a column instead.
template <class Constants>
struct ChunkArguments : Chunk {
  static_assert(alignof(Constants) <= 16);
  alignas(16) Constants constants;
};

// The scratch memory that a job's task needs, and how large its group may be on a GPU. A larger
// group would share each inversion among more rows, but keep the copies waiting for longer.
struct JobCosts {
  u32 fixed_slots;
  u32 slots_per_row;
  u32 max_gpu_group;

  constexpr u32 slots(u32 group) const { return fixed_slots + slots_per_row * group; }
};

}  // namespace sv
