// Makes a kernel's entry from a row of a kernels.h, or for generated source.
#pragma once

#include "core/render/pixel/band.h"

namespace fieldscope {

#define FS_ENTRY(name, ...)                                                                                      \
  using name##_job = __VA_ARGS__;                                                                                \
  extern "C" __global__ void __launch_bounds__(name##_job::block_threads, name##_job::blocks_per_multiprocessor) \
      name(const __grid_constant__ name##_job job) {                                                             \
    run_kernel(job);                                                                                             \
  }

template <class Body>
__device__ __forceinline__ void run_kernel(const PixelBand<Body>& band) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + band.first_row;
  if (x < band.width && y < band.end_row) band.body(x, y);
}

}  // namespace fieldscope
