// A base-2 logarithm for colouring, good to about 1e-6: one instruction on the GPU, and no call on the CPU.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// `value` must be positive, finite and normal.
FS_INLINE float fast_log2(float value) {
#if defined(__CUDA_ARCH__)
  float result;
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
#else
  // Split off the exponent so that the rest is within sqrt(2) of 1, where 2 atanh((m - 1) / (m + 1)) converges fast.
  const int exponent = (bit_cast<int>(value) - 0x3f3504f3) >> 23;
  const auto rest = bit_cast<float>(bit_cast<int>(value) - exponent * (1 << 23));
  const float t = (rest - 1) / (rest + 1);
  const float t2 = t * t;
  return float(exponent) + t * (2.8853901F + t2 * (0.9615888F + t2 * 0.5957596F));
#endif
}

}  // namespace fieldscope
