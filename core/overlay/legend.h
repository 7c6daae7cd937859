// Lays out a legend: a sample of each layer's ink, and what the layer is called.
#pragma once

#include <optional>
#include <span>

#include "core/render/drawing.h"
#include "core/render/theme.h"

namespace fieldscope {

struct LegendEntry {
  std::string caption;
  std::vector<std::string> formulas;  // In LaTeX, where there is no caption.
  std::optional<Rgba> colour;
  float line_width = 0;  // Without a line, the sample is a dot.
  LineStyle line_style = LineStyle::solid;
  bool is_region = false;

  bool operator==(const LegendEntry&) const = default;
};

struct PlacedDrawing {
  Box box;
  Drawing drawing;
};

// In a corner of `room`. Entries that do not fit give way to a last line that counts them. Nothing if none fits.
std::optional<PlacedDrawing> draw_legend(std::span<const LegendEntry> entries, Box room, LegendCorner corner,
                                         float display_scale, ThemeColours theme, const TypeSettings& type);

}  // namespace fieldscope
