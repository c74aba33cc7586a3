// The list of batch jobs.
//
// A job is a kernel (see worker.hpp) whose Arguments are ChunkArguments<Constants>. It also has:
//   name                          what sv_job calls it
//   costs                         its JobCosts
//   Constants read(reader)        on the host: takes its constants and columns from a JobReader
#pragma once

#include <tuple>

#include "work/batch/constant_time.hpp"
#include "work/batch/derive.hpp"
#include "work/batch/ecdsa.hpp"
#include "work/batch/linear_combination.hpp"
#include "work/batch/multiply.hpp"
#include "work/batch/scan.hpp"
#include "work/batch/schnorr.hpp"

namespace sv {

using Jobs = std::tuple<MultiplyBase, MultiplyPoints, LinearCombination<VariableTime>, Addresses,
                        Derive, VerifyEcdsa, VerifySchnorr, Recover, Scan<VariableTime>>;

// With SV_CONSTANT_TIME a job is read as usual, and then run by one of these.
using ConstantTimeCombination = InConstantTime<LinearCombination, true>;
using ConstantTimeScan = InConstantTime<Scan, false>;
using ConstantTimeKernels = std::tuple<ConstantTimeCombination, ConstantTimeScan>;

}  // namespace sv
