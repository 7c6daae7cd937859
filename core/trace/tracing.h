// The point of a curve that the pointer stands for.
#pragma once

#include "core/trace/chart.h"
#include "core/trace/effort.h"

namespace fieldscope {

struct TracedPoint {
  size_t layer;
  PlaneBox place;           // Holds a point of the curve. One coordinate, or the parameter, is a round number.
  std::string coordinates;  // With right digits only.
  std::string parameter;    // Of a parametric curve, as "t = 1.5".
  double distance;          // From the pointer, in pixels.
};

struct PointerOnCurves {
  PixelPoint pointer;
  double reach;                 // In pixels.
  std::optional<size_t> layer;  // If none is given, the nearest curve of any.
};

std::optional<TracedPoint> trace(const Scene& scene, Size picture, const PointerOnCurves& request,
                                 Effort effort = Effort());

}  // namespace fieldscope
