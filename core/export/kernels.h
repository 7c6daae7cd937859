// The kernel that blends a video's key images.
#pragma once

#include "core/export/pixel/key_blend.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_EXPORT_KERNELS(X) X(picture_key_images, PixelBand<BlendKeys>)
FS_EXPORT_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
