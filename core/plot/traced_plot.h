// Joins the strokes that a finished plot has in each pixel into paths, and outlines its regions.
#pragma once

#include <optional>

#include "core/plot/pixel/grid.h"
#include "core/render/dashes.h"
#include "core/render/drawing.h"

namespace fieldscope {

struct PlotLook {
  Rgba colour;
  float line_width;
  DashRhythm rhythm;
  PixelPoint dash_place;  // Where some dash lies.
};

// `grid` is in host memory. Nothing if the plot has undecided areas, or more detail than paths would be of use for.
std::optional<Drawing> traced_plot(const PlotGrid& grid, const PlotLook& look);

}  // namespace fieldscope
