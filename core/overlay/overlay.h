// Everything in a picture that is not a layer: the grid, the axes, their labels and the colour bar.
#pragma once

#include "core/overlay/axes.h"
#include "core/overlay/colour_bar.h"
#include "core/overlay/stamp_sheet.h"

namespace fieldscope {

// Lays things out on the host when they change; painting is one launch for the lines and one for the labels.
class Overlay {
 public:
  explicit Overlay(Backend& backend) : backend_(&backend), sheet_(backend) {}

  void show(const Scene& scene, Size size, float display_scale);
  // Until the next show, canvases hold only this part of the picture.
  void crop(const Box& part);

  // Belongs over fractals and fields, and under plots.
  void paint_lines(Canvas canvas) const;
  // Belongs on top.
  void paint_labels(Canvas canvas, const std::optional<ColourBar>& bar);

 private:
  void lay_out();
  // Stacks a legend in the top left corner, and gives its box.
  std::optional<Box> add_legend(const std::string& text, const std::vector<Box>& taken);

  Backend* backend_;
  View view_;
  Size size_;
  Box part_{};
  float scale_ = 1;
  Theme theme_ = Theme::dark;
  bool shows_axes_ = false, shows_grid_ = false, has_axes_at_edges_ = false;
  std::optional<Axes> axes_;
  std::optional<ColourBar> bar_;

  std::optional<Font> font_;  // Loaded when first needed. The sheet's sprites are in its size and the theme's colours.
  StampSheet sheet_;
  bool laid_out_ = false;
  size_t bars_drawn_ = 0;
};

}  // namespace fieldscope
