// Runs a per-pixel function object on a back end.
#pragma once

#include "core/render/backend.h"
#include "core/render/pixel/band.h"

namespace fieldscope {

#define FS_RENDER_KERNELS(X) X(picture_clear, PixelBand<ClearCanvas>)
FS_RENDER_KERNELS(FS_DECLARE_KERNEL)

// Calls body(x, y) for every pixel. `cost` is the work of one call, in colour look-ups or the like; large or costly
// pictures go in bands, so that each launch stays short.
template <class Body>
void for_each_pixel(Backend& backend, int width, int height, const Body& body, int cost = 1,
                    const Kernel& kernel = kernel_for<PixelBand<Body>>()) {
  using Band = PixelBand<Body>;
  constexpr int cost_of_a_launch = 1 << 26;
  const int rows = greater(cost_of_a_launch / cost / width, Band::block_height);
  for (int first = 0; first < height; first += rows) {
    const int end = lesser(height, first + rows);
    const LaunchShape shape{divide_up<u32>(width, Band::block_width), Band::block_width,
                            divide_up<u32>(end - first, Band::block_height), Band::block_height};
    backend.launch(kernel, shape, Band{body, width, first, end});
  }
}

inline void clear(Backend& backend, Canvas canvas, Rgba colour) {
  for_each_pixel(backend, canvas.width, canvas.height, ClearCanvas{canvas, colour});
}

}  // namespace fieldscope
