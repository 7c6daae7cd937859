// The kernels that paint the grid, the frame and the labels.
#pragma once

#include "core/overlay/pixel/paint.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_OVERLAY_KERNELS(X)             \
  X(picture_grid, PixelBand<PaintGrid>)   \
  X(picture_frame, PixelBand<PaintFrame>) \
  X(picture_labels, PixelBand<PaintStamps>)
FS_OVERLAY_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
