#include "cuda/gpu_backend.hpp"

#include <algorithm>
#include <cstring>

#include "cuda/joint_verification.hpp"
#include "cuda/pipeline.hpp"
#include "os/memory.hpp"
#include "work/kernels.hpp"

namespace sv {
namespace {

using cuda::CurrentContext;

constexpr u64 bounce_bytes = 256 << 10;

// What must be made and destroyed with the context current.
struct Resources {
  GpuKernels kernels;
  cuda::Stream stream;
  cuda::Event started, finished{cuda::Waiting::sleeping};
  cuda::Owned<u32*, &cuda::Driver::cuMemFree_v2> claimed_teams{
      reinterpret_cast<u32*>(cuda::allocate_on_device(sizeof(u32)))};
  cuda::PinnedBuffer bounce;
  Pipeline pipeline;
  JointVerification joint{kernels, pipeline};

  Resources(cuda::Device device, u32 copy_threads) : kernels(device), pipeline(copy_threads) {}
};

class GpuBackend final : public Backend {
 public:
  GpuBackend(cuda::Device device, u32 copy_threads) : context_(device) {
    const CurrentContext current(context_);
    own_ = std::make_unique<Resources>(device, copy_threads);
  }
  GpuBackend(const GpuBackend&) = delete;
  GpuBackend& operator=(const GpuBackend&) = delete;
  ~GpuBackend() override {
    const CurrentContext current(context_, std::nothrow);
    own_.reset();
  }

  Capacity capacity(u32 kernel) override {
    return in_context([&](Resources& own) { return own.kernels[kernel].capacity; });
  }

  u64 max_table_entries() const override { return ~u64{0}; }

  u64 free_bytes() override {
    const CurrentContext current(context_);
    return cuda::free_memory();
  }

  u8* allocate(u64 bytes) override {
    const CurrentContext current(context_);
    return cuda::allocate_on_device(bytes);
  }

  void release(u8* memory, u64 /*bytes*/) noexcept override {
    const CurrentContext current(context_, std::nothrow);
    cuda::driver().cuMemFree_v2(memory);
  }

  // This goes through pinned memory of ours, because the driver's own staging could not be wiped.
  void upload(void* to, const void* from, u64 bytes) override {
    in_context([&](Resources& own) {
      u8* bounce = own.bounce.reserve(bounce_bytes);
      for (u64 done = 0; done < bytes; done += bounce_bytes) {
        const u64 size = std::min(bounce_bytes, bytes - done);
        std::memcpy(bounce, static_cast<const u8*>(from) + done, size);
        const auto wipe_bounce = [size](u8* used) { os::wipe(used, size); };
        const std::unique_ptr<u8, decltype(wipe_bounce)> wiped_after(bounce, wipe_bounce);
        own.stream.upload(static_cast<u8*>(to) + done, bounce, size);
        own.stream.finish();
      }
    });
  }

  void download(void* to, const void* from, u64 bytes) override {
    in_context([&](Resources& own) {
      own.stream.download(to, from, bytes);
      own.stream.finish();
    });
  }

  void wipe(void* memory, u64 bytes) override {
    in_context([&](Resources& own) {
      own.stream.wipe(memory, bytes);
      own.stream.finish();
    });
  }

  u64 run(const Launch& launch) override {
    return in_context([&](Resources& own) {
      const GpuKernel& kernel = own.kernels[launch.kernel];
      own.stream.wipe(own.claimed_teams.get(), sizeof(u32));
      own.started.record(own.stream);
      kernel.enqueue(own.stream, launch, own.claimed_teams.get());
      own.finished.record(own.stream);
      own.finished.wait();
      return static_cast<u64>(own.finished.nanos_since(own.started));
    });
  }

  u64 batch_workspace(const Batch& batch, u64 limit) override {
    return in_context([&](Resources& own) {
      const ChunkPlan plan(batch, own.kernels[batch.kernel].capacity, limit);
      return std::max(plan.bytes(), own.joint.workspace_bytes(batch, limit));
    });
  }

  BatchOutcome run_batch(const Batch& batch, std::span<u8> workspace) override {
    return in_context([&](Resources& own) {
      if (batch.kernel == kernel_id<VerifySchnorr>()) return own.joint.run(batch, workspace);
      return own.pipeline.run(batch, own.kernels[batch.kernel], workspace);
    });
  }

 private:
  const cuda::Context context_;
  std::unique_ptr<Resources> own_;

  // Calls may come from any thread. One that fails must leave no work behind that could still
  // write.
  template <class Body>
  std::invoke_result_t<Body, Resources&> in_context(Body body) {
    const CurrentContext current(context_);
    try {
      return body(*own_);
    } catch (...) {
      own_->stream.try_finish();
      throw;
    }
  }
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(cuda::Device device, u32 copy_threads) {
  return std::make_unique<GpuBackend>(device, copy_threads);
}

}  // namespace sv
