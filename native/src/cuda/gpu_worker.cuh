// The GPU's worker.
#pragma once

#include "arith/field32.hpp"
#include "arith/group_inverter.hpp"
#include "arith/power.hpp"
#include "arith/scalar.hpp"

namespace sv {

// A kernel that inverts in two fields has one of each of these, since the rest is its L1 cache.
template <u32 Threads>
__shared__ U256 values_to_invert[Threads];
template <u32 Threads>
__shared__ U256 products_before[Threads];

// A warp pays the same for one inversion as for 32, so the saving lies in the other warps not
// inverting at all: one warp takes the whole block's values, each lane a column of them.
template <u32 Threads, FieldElement F>
SV_OUTLINE F invert_in_block(F value) {
  constexpr u32 warps = Threads / 32;
  U256* values = values_to_invert<Threads>;
  U256* prefix_products = products_before<Threads>;
  store(values + threadIdx.x, value.value);
  __syncthreads();
  if (threadIdx.x / 32 == blockIdx.x % warps) {
    struct PlainInversion {
      SV_INLINE static F invert(const F& product) { return inverse(product); }
    };
    const int column = threadIdx.x % 32;
    GroupInverter<F> inverter;
    SV_NO_UNROLL
    for (int i = column; i < Threads; i += 32) {
      store(prefix_products + i, inverter.absorb(F::from(load(values + i))).value);
    }
    inverter.invert(PlainInversion{});
    SV_NO_UNROLL
    for (int i = Threads - 32 + column; i >= 0; i -= 32) {
      store(values + i,
            inverter.release(F::from(load(prefix_products + i)), F::from(load(values + i))).value);
    }
  }
  __syncthreads();
  return F::from(load(values + threadIdx.x));
}

// A team is a block. Its threads' slots are interleaved, so that their accesses coalesce.
template <u32 Threads, bool Synchronised, bool LateAddresses>
struct GpuWorker {
  template <class Prime>
  using Field = Field32<Prime>;
  using Word = u32;

  u32 task;
  U256* scratch;  // This is slot 0: the thread's, or with LateAddresses the first thread's.

  SV_INLINE void save(u32 slot, u32 word) const { at(slot)->limb[0] = word; }
  SV_INLINE void save(u32 slot, const U256& number) const { store(at(slot), number); }

  template <FieldElement F>
  SV_INLINE void save(u32 slot, const F& element) const {
    save(slot, element.value);
  }

  template <class T>
  SV_INLINE T restore(u32 slot) const {
    if constexpr (std::is_same_v<T, u32>) {
      return at(slot)->limb[0];
    } else {
      return T{load_streaming(at(slot))};
    }
  }

  template <FieldElement F>
  SV_INLINE F peek(u32 slot) const {
    return F::from(load(at(slot)));
  }

  template <FieldElement F>
  SV_INLINE F pick_vartime(u32 first, u32 index) const {
    return peek<F>(first + index);
  }

  template <FieldElement F>
  SV_INLINE F invert(const F& value) const {
    return invert_in_block<Threads>(value);
  }

  // Other warps hide the wait. A prefetch would fetch whole lines, and slows large tables by 13%.
  template <u32 Count>
  SV_INLINE static void prefetch(const U256* /*table*/, u32 /*index*/) {}

  SV_INLINE static void regroup() {
    if constexpr (Synchronised) {
      __syncthreads();
    } else {
      reconverge();
    }
  }

  SV_INLINE static void reconverge() { __syncwarp(); }

 private:
  // For a job, nvcc would compute many addresses ahead of the long loops, and spill them. It cannot
  // if the thread's index is read anew each time.
  SV_INLINE U256* at(u32 slot) const {
    u32 thread = 0;
    if constexpr (LateAddresses) asm volatile("mov.u32 %0,%%tid.x;" : "=r"(thread));
    return scratch + (slot * Threads + thread);
  }
};

}  // namespace sv
