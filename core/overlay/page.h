// A whole picture as paths, text and embedded images.
#pragma once

#include <limits>
#include <optional>

#include "core/render/drawing.h"

namespace fieldscope {

template <class Pixel>
Pixel unpremultiplied(Pixel colour) {
  using Level = decltype(colour.a);
  constexpr u32 top = std::numeric_limits<Level>::max();
  if (colour.a == 0) return colour;
  const auto level = [&](u32 part) { return Level(lesser((part * top + colour.a / 2) / colour.a, top)); };
  return {level(colour.r), level(colour.g), level(colour.b), colour.a};
}

struct Page {
  struct Image {
    Box box;
    std::vector<Rgba> pixels;  // Premultiplied.
  };
  using Sheet = std::variant<Drawing, Image>;

  static constexpr double usual_dpi = 96;

  Size size;
  double dpi = usual_dpi;
  std::optional<Rgba> background;
  Box area;  // Where the layers show.
  // The last is on top. Those `within` the area are cut off at its edge, and lie under the others.
  std::vector<Sheet> within, above;
};

}  // namespace fieldscope
