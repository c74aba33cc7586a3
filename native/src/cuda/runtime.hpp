// The CUDA runtime's errors as exceptions, and its handles as owners.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "arith/platform.hpp"
#include "engine/failure.hpp"

namespace sv {

inline void check(cudaError_t result, const char* doing) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // so that an error that passes does not fail a later call
  throw Failure(result == cudaErrorMemoryAllocation ? SV_OUT_OF_MEMORY : SV_DEVICE_FAILED,
                std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(result));
}

template <auto destroy>
struct Destroy {
  void operator()(auto handle) const { destroy(handle); }
};

template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

class Stream {
 public:
  Stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    handle_.reset(stream);
  }

  cudaStream_t get() const { return handle_.get(); }

  void copy(void* to, const void* from, u64 bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, get()), "copying");
  }
  void wipe(void* memory, u64 bytes) const {
    check(cudaMemsetAsync(memory, 0, bytes, get()), "wiping memory");
  }
  // Spins: for waits of microseconds.
  void finish() const { check(cudaStreamSynchronize(get()), "waiting for the GPU"); }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> handle_;
};

// How a thread waits for an event. Sleeping keeps no core busy, but waking can take a millisecond.
enum class Waiting : unsigned { spinning = cudaEventDefault, sleeping = cudaEventBlockingSync };

class Event {
 public:
  explicit Event(Waiting waiting = Waiting::spinning) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, static_cast<unsigned>(waiting)), "creating an event");
    handle_.reset(event);
  }

  void record(const Stream& stream) const {
    check(cudaEventRecord(handle_.get(), stream.get()), "recording an event");
  }
  // What the stream is given from now on waits for this event.
  void hold_back(const Stream& stream) const {
    check(cudaStreamWaitEvent(stream.get(), handle_.get()), "ordering work");
  }
  void wait() const { check(cudaEventSynchronize(handle_.get()), "running a kernel"); }

  // Both must have happened.
  double nanos_since(const Event& earlier) const {
    float millis = 0;
    check(cudaEventElapsedTime(&millis, earlier.handle_.get(), handle_.get()), "timing a kernel");
    return millis * 1e6;
  }

 private:
  Owned<cudaEvent_t, cudaEventDestroy> handle_;
};

// Page-locked host memory that grows on demand, losing its contents.
class PinnedBuffer {
 public:
  u8* reserve(u64 bytes) {
    if (bytes > size_) {
      size_ = 0;
      memory_.reset();
      void* memory = nullptr;
      check(cudaHostAlloc(&memory, bytes, cudaHostAllocDefault), "pinning memory");
      memory_.reset(static_cast<u8*>(memory));
      size_ = bytes;
    }
    return memory_.get();
  }

 private:
  Owned<u8*, cudaFreeHost> memory_;
  u64 size_ = 0;
};

}  // namespace sv
