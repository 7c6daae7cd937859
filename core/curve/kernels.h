// The kernels that draw strokes and particles.
#pragma once

#include "core/curve/pixel/particles.h"
#include "core/curve/pixel/strokes.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_CURVE_KERNELS(X)                         \
  X(curve_cover, PixelBand<CoverSegments>)          \
  X(curve_ink, PixelBand<InkCoverage>)              \
  X(curve_paint, PixelBand<PaintInk>)               \
  X(curve_move_particles, PixelBand<MoveParticles>) \
  X(curve_fade_trails, PixelBand<FadeTrails>)       \
  X(curve_paint_trails, PixelBand<PaintTrails>)
FS_CURVE_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
