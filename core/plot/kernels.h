// The kernels that search and paint a plot.
#pragma once

#include "core/plot/pixel/launch.h"
#include "core/plot/pixel/paint.h"
#include "core/render/kernels.h"

namespace fieldscope {

#define FS_PLOT_KERNELS(X)                 \
  X(plot_floats, PlotLaunch<float>)        \
  X(plot_doubles, PlotLaunch<double>)      \
  X(plot_outline, PixelBand<PlotOutliner>) \
  X(plot_paint, PixelBand<PlotPainter>)
FS_PLOT_KERNELS(FS_DECLARE_KERNEL)

}  // namespace fieldscope
