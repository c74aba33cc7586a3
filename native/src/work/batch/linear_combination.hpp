// addend + a[i] * the base point + b[i] * points[i] + addends[i], or any of those terms.
#pragma once

#include "secpvanity.h"
#include "work/batch/base_term.hpp"
#include "work/batch/result_group.hpp"

namespace sv {

template <class Arithmetic>
struct LinearCombination {
  static constexpr const char* name = "linear-combination";
  static constexpr JobCosts costs{
      .fixed_slots = Arithmetic::slots + BaseTerm<Arithmetic>::kept_slots,
      .slots_per_row = slots_per_result,
      .max_gpu_group = 2};
  static constexpr Bottlenecks bottlenecks{.instruction_cache = true};
  static constexpr u32 base_scalars = 0, scalars = 1, points = 2, addends = 3, results = 4;

  struct Constants {
    ConstantPoint addend;
    bool has_base_term, has_points, has_addends;
    bool allow_infinity;
    Encoding points_encoding, addends_encoding, results_encoding;
  };
  using Arguments = ChunkArguments<Constants>;

  template <class Reader>
  static Constants read(Reader& reader) {
    const ConstantPoint base_point = reader.constant_point("the base point");
    Constants constants{};
    constants.addend = reader.constant_point("the addend");
    constants.allow_infinity = reader.has_flag(SV_ALLOW_INFINITY);
    if (!reader.skip_empty_inputs(1)) {
      reader.input_scalars();
      constants.has_base_term = base_point.finite;  // Any multiple of infinity adds nothing.
    }
    if (constants.has_base_term) reader.use_table_of(base_point.point);
    constants.has_points = !reader.skip_empty_inputs(2);
    if (constants.has_points) {
      reader.input_scalars();
      constants.points_encoding = reader.input_points();
    }
    constants.has_addends = !reader.skip_empty_inputs(1);
    if (constants.has_addends) constants.addends_encoding = reader.input_points();
    constants.results_encoding = reader.output_points();
    return constants;
  }

  template <class Worker>
  SV_INLINE static void run(const Worker& worker, const Arguments& args) {
    using Word = typename Worker::Word;
    using F = FieldOf<Worker, Secp256k1>;
    const Constants& constants = args.constants;
    if (constants.has_base_term) BaseTerm<Arithmetic>::prepare(worker, args.table);
    ResultGroup<Worker> group(worker, costs.fixed_slots, args.group);
    SV_NO_UNROLL
    for (u32 k = 0; k < args.group; k++) {
      const Word row = args.row_to_read(worker, k);
      Projective<F> sum = Secp256k1::identity<F>();
      MaskOf<Word> invalid{};
      if (constants.has_points) {
        const auto input =
            decode_points<F>(args.columns[points].data, row, constants.points_encoding);
        invalid = input.is_refused(constants.allow_infinity);
        const Projective<F> multiple =
            Arithmetic::multiply(worker, input.point, read_scalars(args.columns[scalars], row));
        sum = select(input.all_zeros, sum, multiple);
      }
      if (constants.has_base_term) {
        sum = BaseTerm<Arithmetic>::add(worker, args.table, sum, !constants.has_points,
                                        read_scalars(args.columns[base_scalars], row));
      }
      if (constants.has_addends) {
        const auto input =
            decode_points<F>(args.columns[addends].data, row, constants.addends_encoding);
        invalid |= input.is_refused(constants.allow_infinity);
        sum = Secp256k1::add(
            sum, select(input.all_zeros, Secp256k1::identity<F>(), to_projective(input.point)));
      }
      if constexpr (ConstantTimeElement<F>) args.count_invalid_where(worker, k, invalid);
      group.push(k, with_addend(constants.addend, sum), invalid);
    }
    group.finish([&](u32 k, const Affine<F>& point, const Word& kind) {
      write_point(worker, args, k, args.columns[results], constants.results_encoding, point, kind);
    });
  }
};

}  // namespace sv
