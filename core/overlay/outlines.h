// Boxes as the paths of a drawing.
#pragma once

#include <cmath>
#include <numbers>

#include "core/render/drawing.h"

namespace fieldscope {

inline Rgba with_opacity(Rgba colour, float opacity) {
  colour.a = u8(std::lround(float(colour.a) * opacity));
  return colour;
}

// It ends where it starts.
inline Drawing::Path outline_of(PixelPoint low, PixelPoint high, double rounding = 0) {
  const int steps = rounding > 0 ? 6 : 0;
  const PixelPoint centres[] = {
      high - rounding, {low.x + rounding, high.y - rounding}, low + rounding, {high.x - rounding, low.y + rounding}};
  Drawing::Path outline;
  for (int corner = 0; corner < 4; ++corner) {
    for (int step = 0; step <= steps; ++step) {
      const double angle = (corner + double(step) / greater(steps, 1)) * std::numbers::pi / 2;
      outline.push_back(centres[corner] + rounding * PixelPoint(std::cos(angle), std::sin(angle)));
    }
  }
  outline.push_back(outline.front());
  return outline;
}

inline Drawing::Path outline_of(Box box, double rounding = 0) {
  return outline_of({box.x, box.y}, {box.x + box.width, box.y + box.height}, rounding);
}

}  // namespace fieldscope
