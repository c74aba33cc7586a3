#include "cuda/gpu_kernels.hpp"

#include <algorithm>

namespace sv {

using cuda::check;
using cuda::driver;

void GpuKernel::enqueue(const cuda::Stream& stream, Launch launch, u32* claimed) const {
  void* parameters[] = {const_cast<void*>(launch.args), &launch.scratch, &launch.slots, &claimed};
  check(driver().cuLaunchKernel(function, launch.teams, 1, 1, capacity.team_size, 1, 1, 0,
                                stream.get(), parameters, nullptr),
        "launching a kernel");
}

void GpuKernel::enqueue_at_once(const cuda::Stream& stream, const void* args, u32 tasks,
                                void* scratch, u32 slots) const {
  const u32 teams = divide_up(tasks, capacity.team_size);
  enqueue(stream,
          {.kernel = 0,
           .args = args,
           .tasks = tasks,
           .slots = slots,
           .teams = teams,
           .scratch = scratch},
          nullptr);
}

const GpuKernel& GpuKernels::operator[](u32 kernel) {
  const auto known = loaded_.find(kernel);
  return (known != loaded_.end() ? known : loaded_.emplace(kernel, load(kernel)).first)->second;
}

cuda::ModuleHandle GpuKernels::module(u32 shard) {
  if (!modules_[shard]) {
    cuda::ModuleHandle loaded = nullptr;
    check(driver().cuModuleLoadData(&loaded, kernel_image(shard).data()), "loading the kernels");
    modules_[shard].reset(loaded);
  }
  return modules_[shard].get();
}

GpuKernel GpuKernels::load(u32 kernel) {
  cuda::FunctionHandle function = nullptr;
  check(driver().cuModuleGetFunction(&function, module(kernel % shard_count),
                                     entry_symbol(kernel).c_str()),
        "loading a kernel");
  int threads = 0;  // The kernel's launch bound is the size of its blocks.
  check(driver().cuFuncGetAttribute(&threads, cuda::function_max_threads_per_block, function),
        "loading a kernel");
  int blocks = 0;
  check(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, threads, 0),
        "sizing a launch");
  const u32 teams =
      std::max(blocks, 1) * cuda::attribute(cuda::device_multiprocessor_count, device_);
  return {function, {static_cast<u32>(threads), teams, threads * sizeof(U256)}};
}

}  // namespace sv
