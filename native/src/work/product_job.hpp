// A chunk of a batch: each task multiplies a group of items and brings them to affine form
// together. Here are its inputs and its results.
#pragma once

#include "curve/window_table.hpp"
#include "work/point_codec.hpp"
#include "work/worker.hpp"

namespace sv {

struct ProductTally {
  u64 invalid_count = 0;
  u64 first_invalid = ~u64{0};
  u64 off_curve_count = 0;  // results: anything but 0 is a fault of the device
};

struct ProductJob {
  u32 tasks;
  u32 group;  // task t has items t, t + tasks, ..., this many
  u32 count;
  u64 first_index;  // of the chunk in its batch
  const u8* scalars;
  u32 scalar_stride;  // 32, or 0 for one scalar
  const u8* points;   // for VariableBaseProducts
  Encoding points_encoding;
  bool allow_infinity;
  WindowTable table;  // for FixedBaseProducts
  bool has_addend;
  Affine<U256> addend;
  u8* results;
  Encoding results_encoding;
  ProductTally* tally;
};

// A task's item k, or some other item where it has none.
template <class Worker>
SV_INLINE auto item_of(const Worker& worker, const ProductJob& job, u32 k) {
  return minimum(worker.task + k * job.tasks, job.count - 1);
}

template <class Word>
SV_INLINE Uint256<Word> read_scalars(const ProductJob& job, const Word& item) {
  Uint256<Word> scalars{};
  for (int i = 0; i < lane_count<Word>; i++) {
    const u8* bytes = job.scalars + std::size_t{lane(item, i)} * job.scalar_stride;
    set_lane(scalars, i, from_big_endian(read_bytes(bytes)));
  }
  return scalars;
}

template <FieldElement F>
SV_INLINE Projective<F> with_addend(const ProductJob& job, const Projective<F>& point) {
  return job.has_addend ? Secp256k1::add(point, constant<F>(job.addend)) : point;
}

// What a result is, in each lane.
struct Kind {
  static constexpr u32 finite = 0, infinite = 1, refused = 2;

  // Only (0 : y : 0) with y != 0 is infinity; any other z = 0 goes on to fail the check.
  template <FieldElement F, class Word = typename F::Word>
  SV_INLINE static Word of(const Projective<F>& p) {
    return is_zero(p.z) && is_zero(p.x) && !is_zero(p.y) ? splat<Word>(infinite)
                                                         : splat<Word>(finite);
  }
};

// Checks the result of the task's item k against the curve equation, and writes it.
template <class Worker, FieldElement F, class Word>
SV_INLINE void write_result(const Worker& worker, const ProductJob& job, u32 k,
                            const Affine<F>& point, const Word& kinds) {
  const Word on_curve = Secp256k1::contains(point) ? splat<Word>(1U) : Word{};
  const Uint256<Word> x = point.x.canonical(), y = point.y.canonical();
  for (int i = 0; i < lane_count<Word>; i++) {
    const u32 task = lane(worker.task, i), item = task + k * job.tasks, kind = lane(kinds, i);
    if (task >= job.tasks || item >= job.count) continue;
    u8* result = job.results + std::size_t{item} * job.results_encoding.size;
    if (kind == Kind::finite && lane(on_curve, i) != 0) {
      encode_point(result, job.results_encoding, lane(x, i), lane(y, i));
      continue;
    }
    memset(result, kind == Kind::infinite ? 0x00 : 0xff, job.results_encoding.size);
    if (kind == Kind::finite) count_atomically(job.tally->off_curve_count);
    if (kind == Kind::refused) {
      count_atomically(job.tally->invalid_count);
      lower_atomically(job.tally->first_invalid, job.first_index + item);
    }
  }
}

}  // namespace sv
