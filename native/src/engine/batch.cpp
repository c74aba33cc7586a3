#include "engine/batch.hpp"

#include <algorithm>

#include "engine/declassify.hpp"

namespace sv {

using Kind = BatchColumn::Kind;

std::span<u8> Batch::part(u32 column, u64 first, u64 count) const {
  const BatchColumn& whole = columns[column];
  if (whole.kind == Kind::shared) return whole.memory;
  if (whole.kind == Kind::items) {
    const u8* offsets = columns[column - 1].memory.data();
    const auto start_of = [&](u64 row) {
      const u32 item = read_offset(offsets, row) - read_offset(offsets, 0);
      return std::min<u64>(u64{item} * whole.width, whole.memory.size());
    };
    const u64 start = start_of(first), end = std::max(start, start_of(first + count));
    return whole.memory.subspan(start, std::min(end - start, count * whole.longest_row));
  }
  const u64 values = whole.kind == Kind::offsets ? count + 1 : count;
  return whole.memory.subspan(first * whole.width, values * whole.width);
}

AnyArguments Batch::chunk(u64 first, u32 count, u32 group) const {
  AnyArguments args{};
  args.given_rows = count;
  args.rows = count + planted_rows;
  args.tasks = divide_up(args.rows, group);
  args.group = divide_up(args.rows, args.tasks);
  args.first_row = first_row + first;
  for (u32 i = 0; i < columns.size(); i++) {
    const std::span<u8> bytes = part(i, first, count);
    args.columns[i] = {bytes.data(), columns[i].width, static_cast<u32>(bytes.size())};
  }
  args.table = table;
  // Each chunk numbers its tasks from 0, so its place must set their factors apart.
  args.blinding = blinding;
  args.blinding.limb[1] ^= low_half(first);
  args.blinding.limb[2] ^= high_half(first);
  args.constants = constants;
  return args;
}

u32 Batch::planted_bytes(u32 column) const {
  const BatchColumn& whole = columns[column];
  return whole.kind == Kind::offsets ? planted_rows * whole.width : whole.planted.size();
}

void Batch::plant(const Chunk& chunk, u32 column, u8* to) const {
  const std::span<const u8> planted = columns[column].planted;
  if (columns[column].kind != Kind::offsets) {
    std::ranges::copy(planted, to);
    return;
  }
  // The planted offsets go on from the chunk's last. They may wrap, as only differences are read.
  const u32 last = read_offset(chunk.columns[column].data, chunk.given_rows);
  for (u32 row = 0; row < planted_rows; row++) {
    const u32 end = last + read_offset(planted.data(), row + 1) - read_offset(planted.data(), 0);
    std::memcpy(to + row * sizeof end, &end, sizeof end);
  }
}

bool Batch::is_planted_result(u32 column, const u8* computed) const {
  const std::span<const u8> expected = columns[column].planted;
  // A planted row may have been computed with a secret scalar, so all its bytes are compared.
  u8 difference = 0;
  for (const u8 byte : expected) difference |= byte ^ *computed++;
  bool is_right = difference == 0;
  declassify(is_right, "whether the planted rows are right");
  return is_right;
}

}  // namespace sv
