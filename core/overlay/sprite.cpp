#include "core/overlay/sprite.h"

namespace fieldscope {

void Sprite::fill(Box box, Rgba colour, float corner_radius) {
  const auto into_corner = [&](int at, int length) {
    return corner_radius - 0.5F - float(lesser(at, length - 1 - at));
  };
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      const float dx = into_corner(x, box.width), dy = into_corner(y, box.height);
      blend(box.x + x, box.y + y,
            dx > 0 && dy > 0 ? faded(colour, clamped(corner_radius + 0.5F - hypotf(dx, dy), 0.0F, 1.0F)) : colour);
    }
  }
}

}  // namespace fieldscope
