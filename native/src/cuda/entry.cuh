// The entry point through which a GPU runs every kernel.
#pragma once

#include "cuda/gpu_worker.cuh"
#include "work/kernels.hpp"

namespace sv {

// Every supported multiprocessor has 65,536 registers, which its resident blocks divide.
struct BlockShape {
  u32 threads;
  u32 resident;
  bool synchronised = false;  // The warps run together, and so share each fetch of instructions.

  constexpr u32 registers() const { return 65536 / (threads * resident); }
};

// Synchronised warps also wait for memory together. Several smaller blocks fill each other's gaps.
constexpr BlockShape shape_for(Bottlenecks limits) {
  if (!limits.instruction_cache) return {128, limits.registers ? 3U : 4U};
  if (limits.table_reads) return {128, limits.registers ? 3U : 4U, true};
  if (limits.registers) return {384, 1, true};
  return limits.very_long_loop ? BlockShape{512, 1, true} : BlockShape{256, 2, true};
}

// A kernel that names no bottlenecks runs too seldom to matter, and gets all the registers it
// wants.
template <class Kernel>
inline constexpr BlockShape shape_of{256, 1};
template <class Kernel>
requires requires { Kernel::bottlenecks; }
inline constexpr BlockShape shape_of<Kernel> = shape_for(Kernel::bottlenecks);

// A multiprocessor favours its older block, which with equal shares would leave the other to
// finish alone. So each block takes one team of tasks by its index, and further ones as it is free.
SV_INLINE u32 claim_team(u32* claimed) {
  __shared__ u32 team;
  __syncthreads();
  if (threadIdx.x == 0) team = gridDim.x + atomicAdd(claimed, 1);
  __syncthreads();
  return team;
}

// This keeps the arguments' type out of the entry point's symbol, which the host must spell.
template <u32 Id>
struct ArgumentsOf {
  typename KernelAt<Id>::Arguments args;
};

// `claimed` starts at zero, or is null if there is a block for every team, as for any chunk.
// A change to this signature must be made to `entry_symbol` too.
template <u32 Id>
__global__ __launch_bounds__(
    shape_of<KernelAt<Id>>.threads,
    shape_of<KernelAt<Id>>.resident) void enter(const __grid_constant__ ArgumentsOf<Id> given,
                                                U256* scratch, u32 slots, u32* claimed) {
  using Kernel = KernelAt<Id>;
  constexpr u32 threads = shape_of<Kernel>.threads;
  constexpr bool is_job = std::is_base_of_v<Chunk, typename Kernel::Arguments>;
  constexpr bool late_addresses = is_job && shape_of<Kernel>.registers() <= 128;
  GpuWorker<threads, shape_of<Kernel>.synchronised, late_addresses> worker{
      blockIdx.x * threads + threadIdx.x,
      scratch + (std::size_t{blockIdx.x} * slots * threads + (late_addresses ? 0 : threadIdx.x))};
  if constexpr (is_job) {
    Kernel::run(worker, given.args);  // Without the loop, no register has to keep the task.
  } else {
    SV_NO_UNROLL
    for (u32 team = blockIdx.x; team * threads < given.args.tasks; team = claim_team(claimed)) {
      worker.task = team * threads + threadIdx.x;
      Kernel::run(worker, given.args);
      if (claimed == nullptr) break;
    }
  }
}

}  // namespace sv
