// Counters that every task of a launch may update.
#pragma once

#include "arith/platform.hpp"

namespace sv {

// Returns the count before.
SV_INLINE u64 count_atomically(u64& counter, u64 amount = 1) {
#ifdef __CUDACC__
  return atomicAdd(reinterpret_cast<unsigned long long*>(&counter), amount);
#else
  return __atomic_fetch_add(&counter, amount, __ATOMIC_RELAXED);
#endif
}

// Returns the word before.
SV_INLINE u32 exchange_atomically(u32& word, u32 value) {
#ifdef __CUDACC__
  return atomicExch(&word, value);
#else
  return __atomic_exchange_n(&word, value, __ATOMIC_RELAXED);
#endif
}

SV_INLINE void lower_atomically(u64& lowest, u64 value) {
#ifdef __CUDACC__
  atomicMin(reinterpret_cast<unsigned long long*>(&lowest), value);
#else
  u64 seen = __atomic_load_n(&lowest, __ATOMIC_RELAXED);
  while (value < seen && !__atomic_compare_exchange_n(&lowest, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

}  // namespace sv
