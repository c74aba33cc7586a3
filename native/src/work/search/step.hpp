// One step of a search, and the way from a candidate's payload to a hit.
// secpvanity.h defines seeds, members and variants. Each task tests the candidates of one seed.
#pragma once

#include "curve/walks.hpp"
#include "curve/window_table.hpp"
#include "hash/sha512.hpp"
#include "secpvanity.h"
#include "text/automaton.hpp"
#include "text/filter.hpp"
#include "text/zero_floor.hpp"
#include "work/common/atomics.hpp"
#include "work/common/point_group.hpp"

namespace sv {

// This lies in device memory, where it can be wiped. A kernel's arguments cannot be.
struct StepState {
  alignas(16) u8 secret[32];
  u64 matched;
};

inline constexpr u32 max_guard_words = 16;

// A contract that deploys others with CREATE2, and what it does to a salt.
struct Factory {
  Payload address;
  Payload init_code_hash;
  Payload salt_prefix;
  Payload free_bits;  // These bits of a salt come from the seed.
  u32 guard[max_guard_words];
  u32 guard_words;     // 0, 5, 8 or 16
  bool hashes_salt;    // CREATE2 gets the hash of the guard and the salt.
  bool through_proxy;  // CREATE2 makes a proxy, whose first contract has the address.
};

struct StepArguments {
  u32 tasks;
  u32 span;
  StepState* state;
  sv_hit* hits;
  u32 hits_capacity;
  WindowTable table;
  Filter coarse_filter;  // passes all that `filter` does, and fits in the nearest cache
  Filter filter;
  WindowFilter window_filter;
  Filter ending_filter;  // On Text::ending. With no bits, everything passes.
  Automaton automaton;
  // For walks only:
  const WalkPoint<U256>* offsets;  // 1, 2, ... times the walk's step
  bool has_share;
  Affine<U256> origin;  // With a split key's share, this is added to every centre.
  ZeroFloor zeros;      // For a scored scheme only.
  Factory factory;      // For salts only.
};

template <class Worker>
SV_INLINE auto derive_seed(const Worker& worker, const StepArguments& args) {
  const U256 secret = from_big_endian(read_bytes(args.state->secret));
  return sha512_first_half(to_big_endian(splat_limbs<typename Worker::Word>(secret)), worker.task);
}

// This is kept apart from the matching. In a function with an atomic operation a GPU lets the rest
// of the warp run ahead, and the warp may then stay divided, at half speed, for long.
SV_OUTLINE void report_hit(const StepArguments& args, Payload payload, u32 seed, i32 member,
                           u32 variant) {
  const u64 place = count_atomically(args.state->matched);
  if (place >= args.hits_capacity) return;
  sv_hit& hit = args.hits[place];
  hit.base = seed;
  hit.member = member;
  hit.variant = variant;
  write_bytes(hit.payload, payload);
}

template <class Scheme>
inline constexpr bool is_scored = requires {
  Scheme::scored;
};

template <class Text, bool Scored>
SV_OUTLINE void report_if_matching(const StepArguments& args, Payload payload, u32 seed, i32 member,
                                   u32 variant) {
  if (Scored && !args.zeros.passes(payload)) return;
  if (!args.filter.passes(payload.word[0])) return;
  if constexpr (Text::layout.has_linear_checksum) {
    const Filter& filter = args.ending_filter;
    if (filter.bits != 0 && !filter.passes(Text::ending(args.automaton, payload))) return;
  }
  if (!Text::matches(args.automaton, payload) || seed >= args.tasks) return;
  report_hit(args, payload, seed, member, variant);
}

// Only what passes the filters is spelled out and read by the automaton.
template <class Scheme, class Worker>
SV_INLINE void test_candidate(const Worker& worker, const StepArguments& args,
                              const Bytes32<typename Worker::Word>& payload, i32 member,
                              u32 variant = 0) {
  using Text = typename Scheme::Text;
  for (int i = 0; i < lane_count<typename Worker::Word>; i++) {
    if (!args.coarse_filter.passes(lane(payload.word[0], i))) continue;
    const Payload candidate = lane(payload, i);
    if (Text::layout.digit_bits != 0 && !args.window_filter.passes(candidate)) continue;
    report_if_matching<Text, is_scored<Scheme>>(args, candidate, lane(worker.task, i), member,
                                                variant);
  }
  // A team stays close enough to share its instructions if it meets once for each member.
  if (variant == 0) {
    Worker::regroup();
  } else {
    Worker::reconverge();
  }
}

// Extra scratch slots for each task, besides those that grow with the span.
inline constexpr u32 extra_slots = 3;

// What the engine must know of a source of candidates.
struct SourceCosts {
  u32 keys;                   // tested for each unit of span
  u32 slots;                  // of scratch for each unit of span
  u32 table_multiplications;  // scalar multiplications for each unit of span
  u32 max_span;
  Bottlenecks bottlenecks{};
};

// A scheme joins a Source of candidates to a Text.
template <class Scheme>
struct Search {
  static constexpr const char* name = Scheme::name;
  static constexpr Bottlenecks bottlenecks = Scheme::Source::costs.bottlenecks;
  using Arguments = StepArguments;

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    Scheme::Source::template run<Scheme>(worker, args);
  }
};

}  // namespace sv
