// The kernels that stack layers.
#pragma once

#include "core/picture/pixel/blend.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_PICTURE_KERNELS(X)             \
  X(picture_blend, PixelBand<BlendSheet>) \
  X(picture_mask, PixelBand<MaskSheet>)
FS_PICTURE_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
