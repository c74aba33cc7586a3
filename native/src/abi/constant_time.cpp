#include "abi/constant_time.hpp"

#include <cstring>

#include "engine/failure.hpp"
#include "os/random.hpp"
#include "work/kernels.hpp"

namespace sv {
namespace {

using Combination = ConstantTimeCombination;
constexpr BatchColumn absent{BatchColumn::Kind::shared, {}};

template <class Job>
typename Job::Constants constants_of(const Batch& batch) {
  typename Job::Constants constants{};
  std::memcpy(&constants, batch.constants.bytes, sizeof constants);
  return constants;
}

template <class Kernel>
void use_kernel(Batch& batch) {
  batch.kernel = kernel_id<Kernel>();
  batch.costs = Kernel::costs;
}

// The two simple jobs are combinations of one term, which spares each a kernel of its own.
void use_combination(Batch& batch, const Combination::Constants& constants,
                     std::vector<BatchColumn> columns) {
  std::memcpy(batch.constants.bytes, &constants, sizeof constants);
  batch.columns = std::move(columns);
  use_kernel<Combination>(batch);
}

void combine_base_term(Batch& batch) {
  const auto given = constants_of<MultiplyBase>(batch);
  Combination::Constants constants{};
  constants.addend = given.addend;
  constants.has_base_term = true;
  constants.results_encoding = given.results_encoding;
  const std::vector<BatchColumn>& columns = batch.columns;
  use_combination(
      batch, constants,
      {columns[MultiplyBase::scalars], absent, absent, absent, columns[MultiplyBase::results]});
}

void combine_points(Batch& batch) {
  const auto given = constants_of<MultiplyPoints>(batch);
  Combination::Constants constants{};
  constants.addend = given.addend;
  constants.has_points = true;
  constants.allow_infinity = given.allow_infinity;
  constants.points_encoding = given.points_encoding;
  constants.results_encoding = given.results_encoding;
  const std::vector<BatchColumn>& columns = batch.columns;
  use_combination(batch, constants,
                  {absent, columns[MultiplyPoints::scalars], columns[MultiplyPoints::points],
                   absent, columns[MultiplyPoints::results]});
}

}  // namespace

void make_constant_time(Batch& batch) {
  switch (batch.kernel) {
    case kernel_id<MultiplyBase>():
      combine_base_term(batch);
      break;
    case kernel_id<MultiplyPoints>():
      combine_points(batch);
      break;
    case kernel_id<LinearCombination<VariableTime>>():
      use_kernel<Combination>(batch);
      break;
    case kernel_id<Scan<VariableTime>>():
      use_kernel<ConstantTimeScan>(batch);
      break;
    default:
      throw Failure(SV_INVALID_ARGUMENT, "this job has no constant-time form");
  }
  if (batch.base_point) batch.base_point->fixed_width = ConstantTimeTuning::fixed_base_width;
  if (!os::fill_with_random(batch.blinding.limb)) {
    throw Failure(SV_DEVICE_FAILED, "the system gave no random numbers");
  }
}

}  // namespace sv
