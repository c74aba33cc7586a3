// The kernels on one card. Each is loaded when it is first needed, so opening an engine does not
// wait for the kernels of searches.
#pragma once

#include <array>
#include <map>

#include "cuda/handles.hpp"
#include "cuda/kernel_images.hpp"
#include "engine/backend.hpp"

namespace sv {

struct GpuKernel {
  cuda::FunctionHandle function;
  Capacity capacity;

  // See `enter` in entry.cuh for `claimed`.
  void enqueue(const cuda::Stream& stream, Launch launch, u32* claimed) const;
  // Launches a block for every team, so the scratch memory must have slots for them all.
  void enqueue_at_once(const cuda::Stream& stream, const void* args, u32 tasks, void* scratch,
                       u32 slots) const;
};

// The card's context must be current whenever this is used or destroyed.
class GpuKernels {
 public:
  explicit GpuKernels(cuda::Device device) : device_(device) {}

  const GpuKernel& operator[](u32 kernel);

 private:
  const cuda::Device device_;
  std::array<cuda::Owned<cuda::ModuleHandle, &cuda::Driver::cuModuleUnload>, shard_count> modules_;
  std::map<u32, GpuKernel> loaded_;

  cuda::ModuleHandle module(u32 shard);
  GpuKernel load(u32 kernel);
};

}  // namespace sv
