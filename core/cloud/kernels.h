// The kernels that count and colour a cloud.
#pragma once

#include "core/cloud/pixel/paint.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_CLOUD_KERNELS(X)               \
  X(cloud_floats, CloudLaunch<float>)     \
  X(cloud_doubles, CloudLaunch<double>)   \
  X(cloud_carry, PixelBand<CarryCounts>)  \
  X(cloud_gauge, PixelBand<GaugeCloud>)   \
  X(cloud_values, PixelBand<CloudValues>) \
  X(cloud_paint, PixelBand<PaintCloud>)
FS_CLOUD_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
