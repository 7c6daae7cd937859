// The key to a field's colours: one bar for real values, and one each for the argument and modulus of complex ones.
#pragma once

#include <optional>

#include "core/overlay/font.h"
#include "core/overlay/outlines.h"
#include "core/render/theme.h"

namespace fieldscope {

struct ColourBar {
  std::string palette;
  FieldLayer::Range range;
  bool is_complex = false;

  bool operator==(const ColourBar&) const = default;
};

// Places count from its own top left corner.
struct ColourBarLayout {
  struct Strip {
    Box box;
    std::vector<Rgba> rows;
  };

  Size size;
  std::vector<Strip> strips;
  std::vector<Box> ticks;
  std::vector<PlacedLabel> labels;
  std::string legend;  // As in Ticks.
};

// To lie over a picture of this size. Nothing if it would cover too much.
std::optional<ColourBarLayout> colour_bar_inside(const ColourBar& bar, Size picture, float display_scale, Font& font);
// To stand beside one. Its strips span `length`, with equal room above and below.
std::optional<ColourBarLayout> colour_bar_beside(const ColourBar& bar, int length, float display_scale, Font& font);

// Over `ground`, which has the layout's size.
Sprite draw_colour_bar(const ColourBarLayout& layout, Sprite ground, Rgba ink, Font& font);

// The translucent plate behind the bar and the notes.
Sprite make_plate(Size size, float display_scale, Rgba colour);
Drawing::Fill plate_as_fill(Box box, float display_scale, Rgba colour);

}  // namespace fieldscope
