// The kernels that sample images.
#pragma once

#include "core/image/pixel/paint.h"
#include "core/render/kernels.h"

namespace fieldscope {

constexpr int image_fetches = 4;  // The cost of a pixel.

#define FS_IMAGE_KERNELS(X)               \
  X(picture_image, PixelBand<PaintImage>) \
  X(picture_image_values, PixelBand<ResampleImage>)
FS_IMAGE_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
