// A small translucent picture made on the host.
#pragma once

#include <vector>

#include "core/overlay/pixel/paint.h"
#include "core/scene/view.h"

namespace fieldscope {

// Colours are premultiplied. What is drawn outside it is dropped.
class Sprite {
 public:
  explicit Sprite(Size size) : size_(size), pixels_(size.pixels()) {}

  Size size() const { return size_; }
  const std::vector<Rgba>& pixels() const { return pixels_; }

  void blend(int x, int y, Rgba colour) {
    if (!Box{x, y, 1, 1}.lies_within(size_)) return;
    Rgba& pixel = pixels_[static_cast<size_t>(y) * size_.width + x];
    pixel = composite(colour, pixel);
  }
  void fill(Box box, Rgba colour, float corner_radius = 0);

 private:
  Size size_;
  std::vector<Rgba> pixels_;
};

}  // namespace fieldscope
