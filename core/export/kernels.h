// The kernels that blend a video's key images and its sub-frames.
#pragma once

#include "core/export/pixel/expose.h"
#include "core/export/pixel/key_blend.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_EXPORT_KERNELS(X) X(picture_key_images, PixelBand<BlendKeys>) X(picture_expose, PixelBand<Expose>)
FS_EXPORT_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
