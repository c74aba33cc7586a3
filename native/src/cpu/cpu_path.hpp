// A CPU path is the kernels as compiled for one instruction set.
#pragma once

#include "cpu/cpu_features.hpp"

namespace sv {

// A thread wipes this much of its stack after running kernels. The stack_depth test checks that no
// path's frames go deeper.
inline constexpr u32 wiped_stack_bytes = 65536;

struct CpuPath {
  // Runs tasks first_task to first_task + lanes - 1.
  using Kernel = void (*)(const void* args, u32 first_task, void* scratch);

  const char* name;
  u32 lanes;
  u32 slot_bytes;
  u64 table_entries_per_thread;  // These take up to half a second to build.
  const Kernel* kernels;         // They are indexed by id. One that needs one lane may be null.
};

// These are data, not functions, so that naming a path runs no instruction that the processor
// lacks.
extern const CpuPath portable_path;
extern const CpuPath gpu_twin_path;
#ifdef __x86_64__
extern const CpuPath avx2_path;
extern const CpuPath ifma_path;
#endif

// Takes SV_CPU, which means the fastest path that can run, or the device number of one path. Throws
// SV_NO_DEVICE if that path cannot run.
const CpuPath& cpu_path(i32 device, CpuFeatures features = features_of_this_processor());

}  // namespace sv
