// Round values along one coordinate, and short names for them at any depth.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/decimal.h"

namespace fieldscope {

// Places are in pixels from the centre, toward larger values.
struct Ticks {
  static constexpr size_t max_label_characters = 9;

  struct Label {
    double place;
    std::string text;
  };
  // Each in rising order.
  struct Lines {
    std::vector<double> majors, minors;
  };

  double origin = 0;  // Of the tick nearest the centre.
  double spacing = 0;
  int subdivisions = 5;
  double zero = 0;  // Where the value is 0. Huge but finite if that is far away.
  std::vector<Label> labels;
  // Empty if the labels are the values. Else they are offsets, and this is like "0.6 + tick × 1e−10".
  std::string legend;
  std::optional<Lines> lines;  // Where they are not evenly spaced.
};

// Steps of 1, 2 or 5 times a power of ten, at least `min_spacing` apart, with labels up to `reach` from the centre.
Ticks make_ticks(const Decimal& centre, double log10_per_pixel, double min_spacing, double reach);

}  // namespace fieldscope
