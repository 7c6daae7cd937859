// A layer as paths and text, for files that are not made of pixels. Lengths are in the picture's pixels.
#pragma once

#include <variant>
#include <vector>

#include "core/math/colour.h"
#include "core/scene/view.h"
#include "core/typeset/typeset.h"

namespace fieldscope {

// Colours are not premultiplied. Marks may reach past the picture's edge, but every coordinate is finite.
struct Drawing {
  using Path = std::vector<PixelPoint>;

  // With round ends and joins. Where its paths cross, a translucent colour is no darker.
  struct Stroke {
    std::vector<Path> paths;
    Rgba colour{};
    float width = 1;
    std::vector<float> dashes;  // Lengths of ink and gap in turn, not counting the round ends. Empty for a solid line.
  };
  // What lies inside an odd number of the outlines, which close themselves.
  struct Fill {
    std::vector<Path> outlines;
    Rgba colour{};
  };
  // The rim is a line along the circle, half inside it.
  struct Dot {
    PixelPoint centre;
    float radius = 1;
    Rgba colour{}, rim_colour{};
    float rim_width = 0;
  };
  // The rim lies behind the letters, and reaches `rim_width` past them.
  struct Label {
    PixelPoint pen;  // The left end of the first baseline.
    Typeset text;
    Rgba colour{}, rim_colour{};
    float rim_width = 0;
    bool is_turned = false;  // About its pen, so that it reads upward.
  };
  using Mark = std::variant<Stroke, Fill, Dot, Label>;

  std::vector<Mark> marks;  // The last is on top.
  float opacity = 1;        // Of the whole.
};

}  // namespace fieldscope
