#include "cuda/gpu.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "cuda/launch.hpp"
#include "cuda/pipeline.hpp"

namespace sv {
namespace {

// The current device belongs to the thread, and calls come from any.
void select_gpu(i32 gpu) { check(cudaSetDevice(gpu), "starting the GPU"); }

int attribute(cudaDeviceAttr which, i32 gpu) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, gpu), "reading the GPU's properties");
  return value;
}

void require_usable(i32 gpu) {
  const u32 count = gpu_count();
  if (gpu < 0 || static_cast<u32>(gpu) >= count) {
    throw Failure(SV_NO_DEVICE, "there is no GPU " + std::to_string(gpu) + ": this machine has " +
                                    std::to_string(count));
  }
  if (10 * attribute(cudaDevAttrComputeCapabilityMajor, gpu) +
          attribute(cudaDevAttrComputeCapabilityMinor, gpu) <
      75) {
    throw Failure(SV_NO_DEVICE,
                  "GPU " + std::to_string(gpu) + " is older than compute capability 7.5");
  }
}

// The GPU must be selected when this is made.
class GpuBackend final : public Backend {
 public:
  GpuBackend(i32 gpu, u32 copy_threads) : gpu_(gpu), pipeline_(copy_threads) {}
  GpuBackend(const GpuBackend&) = delete;
  GpuBackend& operator=(const GpuBackend&) = delete;
  ~GpuBackend() override { cudaSetDevice(gpu_); }

  Capacity capacity(u32 kernel) override {
    if (!capacities_.contains(kernel)) {
      select_gpu(gpu_);
      cudaFuncAttributes compiled{};
      check(cudaFuncGetAttributes(&compiled, kernel_entry(kernel)), "loading a kernel");
      const u32 threads = compiled.maxThreadsPerBlock;  // its launch bound
      int blocks = 0;
      check(
          cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel_entry(kernel), threads, 0),
          "sizing a launch");
      const u32 teams = std::max(blocks, 1) * attribute(cudaDevAttrMultiProcessorCount, gpu_);
      capacities_[kernel] = {threads, teams, threads * sizeof(U256)};
    }
    return capacities_[kernel];
  }

  u64 max_table_entries() const override { return ~u64{0}; }

  u64 free_bytes() override {
    select_gpu(gpu_);
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total), "reading free memory");
    return free;
  }

  u8* allocate(u64 bytes) override {
    select_gpu(gpu_);
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes), "allocating");
    return static_cast<u8*>(memory);
  }

  void release(u8* memory, u64 /*bytes*/) noexcept override {
    cudaSetDevice(gpu_);
    cudaFree(memory);
  }

  // Through pinned memory of ours: the driver's own staging could not be wiped.
  void upload(void* to, const void* from, u64 bytes) override {
    select_gpu(gpu_);
    u8* bounce = bounce_.reserve(bounce_bytes);
    for (u64 done = 0; done < bytes; done += bounce_bytes) {
      const u64 size = std::min(bounce_bytes, bytes - done);
      std::memcpy(bounce, static_cast<const u8*>(from) + done, size);
      const auto wipe_bounce = [size](u8* used) { explicit_bzero(used, size); };
      const std::unique_ptr<u8, decltype(wipe_bounce)> wiped_after(bounce, wipe_bounce);
      stream_.copy(static_cast<u8*>(to) + done, bounce, size);
      stream_.finish();
    }
  }

  void download(void* to, const void* from, u64 bytes) override {
    select_gpu(gpu_);
    stream_.copy(to, from, bytes);
    stream_.finish();
  }

  void wipe(void* memory, u64 bytes) override {
    select_gpu(gpu_);
    stream_.wipe(memory, bytes);
    stream_.finish();
  }

  u64 run(const Launch& launch) override {
    select_gpu(gpu_);
    stream_.wipe(claimed_teams_.get(), sizeof(u32));
    started_.record(stream_);
    enqueue(stream_, launch, capacity(launch.kernel).team_size, claimed_teams_.get());
    finished_.record(stream_);
    finished_.wait();
    return static_cast<u64>(finished_.nanos_since(started_));
  }

  u64 batch_workspace(const Batch& batch, u64 limit) override {
    return Pipeline::workspace(batch, capacity(batch.kernel), limit);
  }

  BatchOutcome multiply(const Batch& batch, std::span<u8> workspace) override {
    select_gpu(gpu_);
    return pipeline_.multiply(batch, capacity(batch.kernel), workspace);
  }

 private:
  static constexpr u64 bounce_bytes = 256 << 10;

  const i32 gpu_;
  std::map<u32, Capacity> capacities_;  // by kernel
  Stream stream_;
  Event started_, finished_{Waiting::sleeping};
  Owned<u32*, cudaFree> claimed_teams_{reinterpret_cast<u32*>(allocate(sizeof(u32)))};
  PinnedBuffer bounce_;
  Pipeline pipeline_;
};

}  // namespace

u32 gpu_count() {
  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  if (result == cudaSuccess && count > 0) return count;
  int driver = 0;
  cudaDriverGetVersion(&driver);
  cudaGetLastError();
  if (driver == 0) throw Failure(SV_NO_DEVICE, "no NVIDIA driver is installed");
  if (result == cudaErrorInsufficientDriver) {
    throw Failure(SV_NO_DEVICE,
                  "the NVIDIA driver is too old: it serves CUDA " + std::to_string(driver / 1000) +
                      ", and this library needs CUDA " + std::to_string(CUDART_VERSION / 1000));
  }
  throw Failure(SV_NO_DEVICE,
                std::string("CUDA found no usable GPU: ") + cudaGetErrorString(result));
}

sv_device_info describe_gpu(i32 gpu) {
  require_usable(gpu);
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, gpu), "reading the GPU's properties");
  sv_device_info info{sizeof info,
                      static_cast<u32>(card.multiProcessorCount),
                      static_cast<u32>(10 * card.major + card.minor),
                      card.totalGlobalMem,
                      {}};
  std::string_view(card.name).copy(info.name, sizeof info.name - 1);
  return info;
}

std::unique_ptr<Backend> open_gpu(i32 gpu, u32 copy_threads) {
  require_usable(gpu);
  select_gpu(gpu);
  return std::make_unique<GpuBackend>(gpu, copy_threads);
}

void* allocate_pinned(i32 gpu, u64 bytes) {
  require_usable(gpu);
  select_gpu(gpu);
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, bytes, cudaHostAllocPortable), "pinning memory");
  return memory;
}

void free_pinned(i32 gpu, void* memory) {
  require_usable(gpu);
  select_gpu(gpu);
  check(cudaFreeHost(memory), "freeing pinned memory");
}

}  // namespace sv
