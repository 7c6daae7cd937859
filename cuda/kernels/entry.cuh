// Makes a kernel's entry from a row of a kernels.h, or for generated source.
#pragma once

#include "core/render/pixel/band.h"

namespace fieldscope {

// Older cards copy a job whose address is taken, which costs only time.
#if __CUDA_ARCH__ >= 700
#define FS_IN_PLACE __grid_constant__
#else
#define FS_IN_PLACE
#endif

#define FS_ENTRY(name, ...)                                                                                      \
  using name##_job = __VA_ARGS__;                                                                                \
  static_assert(sizeof(name##_job) <= 4096, "a larger argument needs sm_70 and driver 530");                     \
  extern "C" __global__ void __launch_bounds__(name##_job::block_threads, name##_job::blocks_per_multiprocessor) \
      name(const FS_IN_PLACE name##_job job) {                                                                   \
    run_kernel(job);                                                                                             \
  }

template <class Body>
__device__ __forceinline__ void run_kernel(const PixelBand<Body>& band) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + band.first_row;
  if (x < band.width && y < band.end_row) band.body(x, y);
}

}  // namespace fieldscope
