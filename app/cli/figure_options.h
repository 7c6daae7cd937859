// The options that dress a picture for print.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/cli/command.h"
#include "core/scene/scene.h"

namespace fieldscope {

class FigureOptions {
 public:
  // They read into this object, which must outlive them.
  OptionGroup group();

  // Once the scene has its layers and its default look; `is_new` if that look is all it has. It turns on the axes or
  // the grid where an option needs them. Throws BadInput if an option has nothing to act on.
  void apply(Scene& scene, Size picture, bool is_new) const;
  // Throws BadInput if other options have since hidden what these ask for.
  void check(const Scene& scene) const;

 private:
  bool needs_axes() const { return titles_[0] || titles_[1] || frame_ == true; }
  void apply_to_lines(Scene& scene) const;

  std::array<std::optional<std::string>, 2> titles_;
  std::array<std::optional<AxisScale>, 2> scales_;
  std::optional<bool> frame_, polar_grid_, legend_;
  std::optional<LegendCorner> legend_corner_;
  std::optional<Ground> background_;
  std::optional<ColourBarPlace> colour_bar_;
  std::vector<std::string> legend_texts_;
  std::vector<LineStyle> line_styles_;
};

}  // namespace fieldscope
