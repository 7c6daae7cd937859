// The key to a real field's colours.
#pragma once

#include <optional>

#include "core/overlay/font.h"
#include "core/render/theme.h"

namespace fieldscope {

struct ColourBar {
  std::string palette;
  FieldLayer::Range range;

  bool operator==(const ColourBar&) const = default;
};

struct DrawnColourBar {
  Sprite sprite;
  std::string legend;  // As in Ticks.
};

// Nothing if the bar would cover too much of a picture of this size.
std::optional<DrawnColourBar> draw_colour_bar(const ColourBar& bar, Size picture, float display_scale,
                                              ThemeColours theme, Font& font);

// The translucent plate behind the bar and the legends.
Sprite make_plate(Size size, float display_scale, ThemeColours theme);

}  // namespace fieldscope
