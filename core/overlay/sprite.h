// A small translucent picture made on the host.
#pragma once

#include <vector>

#include "core/overlay/pixel/paint.h"
#include "core/scene/view.h"

namespace fieldscope {

struct Box {
  int x, y, width, height;

  bool overlaps(const Box& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
  }
  bool operator==(const Box&) const = default;
  bool lies_within(Size size) const { return x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height; }
};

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
