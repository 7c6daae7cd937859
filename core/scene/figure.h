// How a picture is dressed for print: the scales and titles of its axes, its legend and its background.
#pragma once

#include <optional>
#include <string>

#include "core/math/colour.h"

namespace fieldscope {

enum class AxisScale {
  linear,
  pi,           // Linear, with ticks at multiples of pi.
  logarithmic,  // The view's coordinate is then the value's logarithm to base 10.
};

struct FigureAxis {
  std::string title;  // A caption, which may hold $mathematics$.
  AxisScale scale = AxisScale::linear;

  bool is_logarithmic() const { return scale == AxisScale::logarithmic; }
  bool operator==(const FigureAxis&) const = default;
};

struct LogarithmicAxes {
  bool x = false, y = false;

  bool any() const { return x || y; }
  bool operator==(const LogarithmicAxes&) const = default;
};

enum class Ground { theme, white, transparent };
enum class LegendCorner { top_right, top_left, bottom_left, bottom_right };
// An automatic bar is inside in the window, and beside the layers in an export with axes.
enum class ColourBarPlace { automatic, beside, inside, none };

enum class LineStyle { solid, dashed, dotted };

struct Figure {
  static constexpr size_t max_text_bytes = 1000;  // Of a title, or an entry in the legend.

  FigureAxis x, y;
  bool frame = false;  // With the labels and titles outside it.
  bool polar_grid = false;
  bool legend = false;
  LegendCorner legend_corner = LegendCorner::top_right;
  Ground background = Ground::theme;
  ColourBarPlace colour_bar = ColourBarPlace::automatic;
  bool labels_on_top = false;  // Of the curves, which they then cut.
  std::optional<Rgba> matte;   // Stands in for the background, in a cutout or under a blended layer. Files omit it.

  LogarithmicAxes logarithmic() const { return {x.is_logarithmic(), y.is_logarithmic()}; }
  bool operator==(const Figure&) const = default;
};

}  // namespace fieldscope
