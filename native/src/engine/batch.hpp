// A batch of any job, as the back ends see it. Nothing here knows what the columns mean.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/table_plan.hpp"
#include "work/batch/chunk.hpp"

namespace sv {

constexpr u64 divide_up(u64 a, u64 b) { return a / b + (a % b != 0 ? 1 : 0); }

// A column in the caller's memory.
struct BatchColumn {
  enum class Kind {
    rows,     // Each row has `width` bytes.
    shared,   // All of it serves every row. It may be empty.
    offsets,  // These are a list's, and its items are the next column.
    items     // Each has `width` bytes.
  };

  Kind kind;
  std::span<u8> memory;
  u32 width = 0;
  bool is_output = false;
  u32 longest_row = 0;               // This is in bytes, and for items only.
  bool may_serve_every_row = false;  // It holds the one scalar of a batch of one row.
  // The same column of the planted rows: what goes in, or what must come out.
  std::span<const u8> planted{};
};

// Room for any job's constants.
struct ConstantBytes {
  u8 bytes[256];
};

// These begin with the bytes of the job's own Arguments, which are all that its kernel reads.
using AnyArguments = ChunkArguments<ConstantBytes>;

struct Batch {
  u32 kernel;
  JobCosts costs;
  u64 rows;
  u64 first_row;
  u64 work_ahead;
  u32 planted_rows;
  ConstantBytes constants;
  std::vector<BatchColumn> columns;
  std::optional<BasePoint> base_point;  // Whose table the kernel reads.
  WindowTable table;                    // The engine sets this.
  U256 blinding;

  // The bytes of a column that belong to `count` rows from row `first` on. They lie within it even
  // if another thread has changed a list's offsets.
  std::span<u8> part(u32 column, u64 first, u64 count) const;

  // The chunk of those rows and the planted ones, in groups of at most `group`. It has no tally
  // yet. Its columns are the caller's, so with planted rows it can only run on a copy.
  AnyArguments chunk(u64 first, u32 count, u32 group) const;

  // The bytes that the planted rows add at the end of a chunk's column.
  u32 planted_bytes(u32 column) const;
  // Writes those bytes for an input of a chunk.
  void plant(const Chunk& chunk, u32 column, u8* to) const;
  // Whether an output has these bytes there.
  bool is_planted_result(u32 column, const u8* computed) const;
};

struct BatchOutcome {
  Tally tally;
  u64 kernel_nanos = 0;
  u64 chunks_with_wrong_planted_rows = 0;
};

}  // namespace sv
