// Runs a shared per-pixel function object over a picture. Only for work of small, bounded cost. Needs nvcc.
#pragma once

#include "cuda/gpu.h"

namespace fieldscope {

template <class Body>
struct PixelBand {
  Body body;
  int width, first_row, end_row;
};

template <class Body>
__global__ void __launch_bounds__(256) pixel_band_kernel(const PixelBand<Body> band) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + band.first_row;
  if (x < band.width && y < band.end_row) band.body(x, y);
}

// Calls body(x, y) for every pixel. `cost` is the work of one call, in colour look-ups or the like; large or costly
// pictures go in bands, so that each launch stays short.
template <class Body>
void for_each_pixel(Gpu& gpu, const char* name, int width, int height, const Body& body, int cost = 1) {
  constexpr int cost_of_a_launch = 1 << 26;
  const dim3 block(32, 8);
  const int rows = greater(cost_of_a_launch / cost / width, 8);
  for (int first = 0; first < height; first += rows) {
    const int end = lesser(height, first + rows);
    const dim3 grid(divide_up<u32>(width, block.x), divide_up<u32>(end - first, block.y));
    gpu.launch(name, pixel_band_kernel<Body>, {grid, block}, PixelBand<Body>{body, width, first, end});
  }
}

}  // namespace fieldscope
