// Updates of a counter that many lanes share. Their order does not change the result.
#pragma once

#include "core/math/portable.h"

#if !defined(__CUDACC__)
#include <atomic>
#endif

namespace fieldscope {

FS_INLINE void add_atomically([[maybe_unused]] u32& counter, [[maybe_unused]] u32 amount) {
#if defined(__CUDA_ARCH__)
  atomicAdd(&counter, amount);
#elif !defined(__CUDACC__)
  std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
#endif
}

// Gives the counter as it was.
FS_INLINE u64 take_atomically([[maybe_unused]] u64& counter, [[maybe_unused]] u64 amount) {
#if defined(__CUDA_ARCH__)
  return atomicAdd(&counter, amount);
#elif defined(__CUDACC__)
  return 0;
#else
  return std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
#endif
}

FS_INLINE void add_atomically(u64& counter, u64 amount) { take_atomically(counter, amount); }

FS_INLINE void raise_atomically([[maybe_unused]] u32& counter, [[maybe_unused]] u32 value) {
#if defined(__CUDA_ARCH__)
  atomicMax(&counter, value);
#elif !defined(__CUDACC__)
  const std::atomic_ref shared(counter);
  for (u32 seen = shared.load(std::memory_order_relaxed); seen < value;) {
    if (shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) break;
  }
#endif
}

}  // namespace fieldscope
