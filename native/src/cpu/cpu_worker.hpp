// The worker of every CPU path: a team is the lanes of one thread.
#pragma once

#include <utility>

#include "arith/scalar.hpp"
#include "cpu/cpu_path.hpp"
#include "work/kernels.hpp"

namespace sv {

template <template <class> class FieldType>
struct CpuWorker {
  template <class Prime>
  using Field = FieldType<Prime>;
  using Word = typename Field<Prime25519>::Word;
  static constexpr u32 slot_bytes = sizeof(Field<Prime25519>);

  Word task;
  u8* scratch;

  template <class T>
  SV_INLINE void save(u32 slot, const T& value) const {
    *at<T>(slot) = value;
  }

  template <class T>
  SV_INLINE T restore(u32 slot) const {
    return *at<T>(slot);
  }

  template <FieldElement F>
  SV_INLINE const F& peek(u32 slot) const {
    return *at<F>(slot);
  }

  template <FieldElement F>
  SV_INLINE F pick_vartime(u32 first, const Word& index) const {
    if constexpr (lane_count<Word> == 1) {
      return restore<F>(first + index);
    } else {
      return F::pick_vartime(at<F>(first), index);
    }
  }

  template <FieldElement F>
  SV_INLINE F invert(const F& value) const {
    return inverse(value);
  }

  SV_INLINE static void regroup() {}
  SV_INLINE static void reconverge() {}

  template <u32 Count>
  SV_INLINE static void prefetch(const U256* table, const Word& index) {
    SV_UNROLL
    for (int i = 0; i < lane_count<Word>; i++) {
      // Two values fill one aligned cache line, and three lie in two.
      __builtin_prefetch(table + lane(index, i));
      if constexpr (Count > 2) __builtin_prefetch(table + lane(index, i) + 2);
    }
  }

  template <class Kernel>
  static void run(const void* args, u32 first_task, void* scratch) {
    CpuWorker worker{Word{}, static_cast<u8*>(scratch)};
    for (int i = 0; i < lane_count<Word>; i++) set_lane(worker.task, i, first_task + i);
    Kernel::run(worker, *static_cast<const typename Kernel::Arguments*>(args));
  }

  template <class Kernel>
  static consteval CpuPath::Kernel entry() {
    if constexpr (std::is_base_of_v<NeedsOneLane, Kernel> && lane_count<Word> != 1) {
      return nullptr;
    } else {
      return run<Kernel>;
    }
  }

 private:
  template <class T>
  SV_INLINE T* at(u32 slot) const {
    static_assert(sizeof(T) <= slot_bytes);
    return reinterpret_cast<T*>(scratch + std::size_t{slot} * slot_bytes);
  }
};

template <class Worker, class Ids = std::make_integer_sequence<u32, kernel_count>>
struct CpuKernels;

template <class Worker, u32... Id>
struct CpuKernels<Worker, std::integer_sequence<u32, Id...>> {
  static constexpr CpuPath::Kernel by_id[] = {Worker::template entry<KernelAt<Id>>()...};
};

template <template <class> class FieldType>
consteval CpuPath make_path(const char* name, u64 table_entries_per_thread) {
  using Worker = CpuWorker<FieldType>;
  return {name, lane_count<typename Worker::Word>, Worker::slot_bytes, table_entries_per_thread,
          CpuKernels<Worker>::by_id};
}

}  // namespace sv
