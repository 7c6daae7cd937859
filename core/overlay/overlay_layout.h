// Where the labels, titles, legend and colour bar of a picture go.
#pragma once

#include <map>

#include "core/overlay/colour_bar.h"
#include "core/overlay/frame.h"
#include "core/overlay/grid.h"
#include "core/overlay/legend.h"

namespace fieldscope {

// What the overlay must know of a scene's layers.
struct Dressing {
  FigureArea area;
  std::vector<LegendEntry> legend;
  bool is_over_picture = false;

  bool operator==(const Dressing&) const = default;
};

// All that decides how the overlay's sprites look.
struct OverlayStyle {
  Figure figure;
  Dressing dressing;
  float scale = 1;
  ThemeColours colours{};
  // Both are the background's colour, but stay opaque over the layers where that is transparent.
  Rgba plate{}, rim{};

  bool operator==(const OverlayStyle&) const = default;
};

struct OverlayLayout {
  static constexpr float note_padding = 4;  // At a display scale of 1.

  std::optional<ColourBarLayout> bar;
  Box bar_box{};
  std::optional<PlacedDrawing> legend;
  std::vector<PlacedLabel> notes;  // Of what ticks stand for, with their plates' boxes.
  std::vector<PlacedLabel> labels;
  std::map<std::string, PlacedDrawing> titles;
  std::string warning;  // Of a title or legend that does not show as it was typed.
};

struct OverlayParts {
  Size size;
  const Axes* axes;  // Null if they are hidden.
  const Grid* polar_grid;
  std::optional<ColourBar> bar;
};

// `type` gives the settings for an em and a line's width.
OverlayLayout lay_out_overlay(const OverlayParts& parts, const OverlayStyle& style, Font& font,
                              const std::function<TypeSettings(float, float)>& type);

}  // namespace fieldscope
