// A view as intervals, and how much precision it takes to tell its pixels apart.
#pragma once

#include "core/plot/pixel/pass.h"
#include "core/scene/view.h"

namespace fieldscope {

struct PlotFrame {
  PlotFrame() = default;
  PlotFrame(const View& view, Size size);

  // Floats must leave room inside a pixel. Where doubles are slow, less room will do.
  bool fits_floats(bool has_fast_doubles) const;
  bool fits_doubles() const;

  PlotAxis<double> x{}, y{};
  double bits = 0;                                 // To number the pixels from the origin.
  double least_log2_step = 0, most_log2_step = 0;  // Of the changes in x and in y across a pixel.
};

PlotAxis<float> to_floats(const PlotAxis<double>& axis);

}  // namespace fieldscope
