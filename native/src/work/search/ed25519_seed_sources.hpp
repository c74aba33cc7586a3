// Candidates that are ed25519 seeds: each costs a hash and a whole scalar multiplication.
#pragma once

#include "curve/edwards25519_fixed_base.hpp"
#include "work/search/step.hpp"

namespace sv {

struct Ed25519SeedSource {
  using Curve = Edwards25519;
  using Walk = void;

  template <class Word>
  SV_INLINE static Uint256<Word> scalar(Bytes32<Word> seed, u32 member) {
    seed.word[7] ^= member;
    return from_little_endian(sha512_first_half(seed));
  }
};

// The payload is the key without the sign of x, which would take seven more field multiplications.
struct Ed25519SeedsWithoutSign : Ed25519SeedSource {
  static constexpr SourceCosts costs{
      .keys = 1,
      .slots = 2,
      .table_multiplications = 1,
      .max_span = 128,
      .bottlenecks = {.instruction_cache = true, .table_reads = true}};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    using F = FieldOf<Worker, Curve>;
    // The product of the denominators, the seed and the task wait in memory, which leaves the
    // registers to the curve.
    const u32 product_slot = 0, seed_slot = 2 * args.span + 1, task_slot = seed_slot + 1;
    worker.save(task_slot, worker.task);
    worker.save(product_slot, constant<F>(1));
    worker.save(seed_slot, from_big_endian(derive_seed(worker, args)));
    SV_NO_UNROLL
    for (u32 member = 0; member < args.span; member++) {
      Worker::regroup();
      const auto seed = worker.template restore<Uint256<typename Worker::Word>>(seed_slot);
      const Fraction<F> y =
          multiply_clamped_for_y<Worker>(args.table, scalar(to_big_endian(seed), member));
      const F prefix_product = worker.template restore<F>(product_slot);
      worker.save(product_slot, prefix_product * y.denominator);
      worker.save(2 * member + 1, prefix_product * y.numerator);
      worker.save(2 * member + 2, y.denominator);
    }
    GroupInverter<F> inverter(worker.template restore<F>(product_slot));
    inverter.invert(worker);
    Worker resumed = worker;
    resumed.task = worker.template restore<typename Worker::Word>(task_slot);
    SV_NO_UNROLL
    for (u32 member = args.span; member-- > 0;) {
      const F y = inverter.release(worker.template restore<F>(2 * member + 1),
                                   worker.template restore<F>(2 * member + 2));
      test_candidate<Scheme>(resumed, args, encode_without_sign(y), member);
    }
  }
};

// The payload is Scheme::payload(the whole key).
struct Ed25519SeedsWithSign : Ed25519SeedSource {
  static constexpr SourceCosts costs{
      .keys = 1,
      .slots = slots_per_point,
      .table_multiplications = 1,
      .max_span = 128,
      .bottlenecks = {.registers = true, .instruction_cache = true, .table_reads = true}};

  template <class Scheme, class Worker>
  SV_INLINE static void run(const Worker& worker, const StepArguments& args) {
    const auto seed = derive_seed(worker, args);
    PointGroup<Worker, FieldOf<Worker, Curve>> group(worker, 0);
    SV_NO_UNROLL
    for (u32 member = 0; member < args.span; member++) {
      Worker::regroup();
      group.push(member, multiply_clamped<Worker>(args.table, scalar(seed, member)));
    }
    group.invert(args.span);
    SV_NO_UNROLL
    for (u32 member = args.span; member-- > 0;) {
      test_candidate<Scheme>(worker, args, Scheme::payload(encode_with_sign(group.pop(member))),
                             member);
    }
  }
};

}  // namespace sv
