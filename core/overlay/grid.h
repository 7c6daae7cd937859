// The lines of the grid and the axes, for the kernel that paints them and as paths that look the same.
#pragma once

#include "core/overlay/axes.h"
#include "core/render/drawing.h"
#include "core/render/theme.h"

namespace fieldscope {

class Grid {
 public:
  Grid(const Axes& axes, const View& view, Size size, float display_scale);

  // The places of lines that are not evenly spaced. The kernel needs a copy.
  const std::vector<float>& places() const { return places_; }

  struct Look {
    ThemeColours colours;
    bool grid, axes, polar;
  };
  // For a canvas that holds this part of the picture.
  PaintGrid kernel(const Look& look, Canvas canvas = {}, Box part = {}, const float* copy_of_places = nullptr) const;
  // The rims show only over a picture.
  Drawing drawing(const Look& look, bool has_rims) const;

  // These two are for an upright grid.
  FrameEdges frame_round(Box area) const;
  Drawing frame_drawing(Box area, Rgba ink) const;

  // The angles of a polar grid's major spokes, placed along the largest ring that the area holds.
  std::vector<std::pair<PixelPoint, std::string>> spoke_names(Box area) const;

 private:
  void add_polar_paths(std::vector<Drawing::Path>& majors, std::vector<Drawing::Path>& minors) const;

  Size size_;
  float line_width_;
  bool is_upright_;
  std::array<GridLines, 2> lines_{};
  std::vector<float> places_;
  std::optional<PolarLines> polar_;  // Nothing if the origin is too far away, or the view too stretched, for rings.
};

}  // namespace fieldscope
