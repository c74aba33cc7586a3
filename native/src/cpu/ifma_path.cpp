// Compiled for AVX-512 F, VL, BW, DQ and IFMA.

// On x86, GCC does not otherwise interleave the field's long chains of dependent instructions.
#if !defined(__clang__) && !defined(SV_SANITIZED)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#include "arith/field52x8.hpp"
#include "cpu/cpu_worker.hpp"

namespace sv {

constinit const CpuPath ifma_path = make_path<Field52x8>("ifma", 3'500'000);

}  // namespace sv
