// The one entry point that every kernel is launched through.
#pragma once

#include "cuda/gpu_worker.cuh"
#include "cuda/shards.hpp"
#include "work/kernels.hpp"

namespace sv {

// Every supported multiprocessor has 65,536 registers, which its resident blocks divide.
struct BlockShape {
  u32 threads;
  u32 resident;
  bool in_step = false;  // the warps run together, and so share each fetch of instructions
};

// Warps in step also wait for memory together. Further blocks, out of step, fill those gaps.
constexpr BlockShape shape_for(Footprint footprint) {
  switch (footprint) {
    case Footprint::many_values:
      return {128, 3};
    case Footprint::long_code:
      return {256, 2, true};
    case Footprint::both:
      return {384, 1, true};
    case Footprint::both_and_table:
      return {128, 3, true};
    default:
      return {128, 4};
  }
}

template <class Kernel>
inline constexpr BlockShape shape_of{256, 1};
template <>
inline constexpr BlockShape shape_of<FixedBaseProducts> = shape_for(Footprint::long_code);
template <>
inline constexpr BlockShape shape_of<VariableBaseProducts> = shape_for(Footprint::long_code);
template <class Scheme>
inline constexpr BlockShape shape_of<Search<Scheme>> = shape_for(Scheme::Source::costs.footprint);

// A multiprocessor favours its older block, which with equal shares would leave the other to
// finish alone. So each block takes one team of tasks by its index, and further ones as it is free.
SV_INLINE u32 claim_team(u32* claimed) {
  __shared__ u32 team;
  __syncthreads();
  if (threadIdx.x == 0) team = gridDim.x + atomicAdd(claimed, 1);
  __syncthreads();
  return team;
}

// `claimed` starts at zero, or is null if there is a block for every team.
template <class Kernel, u32 Threads = shape_of<Kernel>.threads>
__global__ __launch_bounds__(Threads, shape_of<Kernel>.resident) void enter(
    const __grid_constant__ typename Kernel::Job job, U256* scratch, u32 slots, u32* claimed) {
  GpuWorker<Threads, shape_of<Kernel>.in_step> worker{
      0, scratch + (std::size_t{blockIdx.x} * slots * Threads + threadIdx.x)};
  SV_NO_UNROLL
  for (u32 team = blockIdx.x; team * Threads < job.tasks; team = claim_team(claimed)) {
    worker.task = team * Threads + threadIdx.x;
    Kernel::run(worker, job);
    if (claimed == nullptr) break;
  }
}

template <u32 Id>
const void* find_kernel(u32 id) {
  if constexpr (Id < kernel_count) {
    return id == Id ? reinterpret_cast<const void*>(enter<KernelAt<Id>>)
                    : find_kernel<Id + shard_count>(id);
  } else {
    return nullptr;
  }
}

template <u32 Shard>
const void* kernel_in_shard(u32 id) {
  return find_kernel<Shard>(id);
}

}  // namespace sv
