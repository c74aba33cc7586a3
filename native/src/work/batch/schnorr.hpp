// The verification of BIP 340. All that it reads is public.
#pragma once

#include "arith/scalar.hpp"
#include "work/batch/result_group.hpp"
#include "work/batch/schnorr_challenge.hpp"
#include "work/batch/two_term_group.hpp"

namespace sv {

// A signature (r, s) is valid if s G - e key has the x r and an even y, where e is the challenge.
struct VerifySchnorr : SchnorrColumn {
  static constexpr const char* name = "verify-schnorr";
  static constexpr JobCosts costs{.fixed_slots = VariableTime::slots,
                                  .slots_per_row = slots_per_two_terms + slots_per_result,
                                  .max_gpu_group = 4};
  static constexpr Bottlenecks bottlenecks{.instruction_cache = true};

  struct Constants {
    Encoding keys_encoding;
  };
  using Arguments = ChunkArguments<Constants>;

  template <class Reader>
  static Constants read(Reader& reader) {
    const Encoding keys_encoding = reader.input_points();
    reader.require(!keys_encoding.has_prefix && !keys_encoding.has_y, "a BIP 340 key is X alone");
    reader.input_list({1});
    reader.input_bytes(64, "signatures");
    reader.output_bytes(1);
    reader.use_table_of_generator();
    return {keys_encoding};
  }

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    using Word = typename Worker::Word;
    using F = FieldOf<Worker, Secp256k1>;
    const TwoTermGroup<Worker> terms(worker, costs.fixed_slots);
    SV_NO_UNROLL
    for (u32 k = 0; k < args.group; k++) {
      const Word row = args.row_to_read(worker, k);
      const auto key = decode_points<F>(args.columns[keys].data, row, args.constants.keys_encoding);
      const Uint256<Word> e = schnorr_challenge(args, row),
                          s = read_scalars(args.columns[signatures], row, 32);
      terms.keep(k, s, e, {key.point.x, -key.point.y}, key.valid && is_below_order(s));
    }
    terms.compute(args.table, args.group);
    ResultGroup<Worker> group(worker, costs.fixed_slots + slots_per_two_terms * args.group,
                              args.group);
    SV_NO_UNROLL
    for (u32 k = 0; k < args.group; k++) group.push(k, terms.sum(k), !terms.is_well_formed(k));
    group.finish([&](u32 k, const Affine<F>& point, const Word& kind) {
      // An r from p on equals no canonical x.
      const Uint256<Word> r = read_scalars(args.columns[signatures], args.row_to_read(worker, k));
      const MaskOf<Word> finite = kind == ResultKind::finite;
      const MaskOf<Word> valid =
          finite && equal(point.x.canonical(), r) && !is_odd(point.y.canonical());
      const MaskOf<Word> sound = !finite || Secp256k1::contains(point);
      write_verdict(worker, args, k, args.columns[verdicts], valid, sound);
    });
  }
};

}  // namespace sv
