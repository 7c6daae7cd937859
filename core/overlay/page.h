// A whole picture as paths, text and embedded images.
#pragma once

#include <optional>

#include "core/render/drawing.h"

namespace fieldscope {

inline Rgba unpremultiplied(Rgba colour) {
  if (colour.a == 0) return colour;
  const auto level = [&](u8 part) { return u8((part * 255 + colour.a / 2) / colour.a); };
  return {level(colour.r), level(colour.g), level(colour.b), colour.a};
}

struct Page {
  struct Image {
    Box box;
    std::vector<Rgba> pixels;  // Premultiplied.
  };
  using Sheet = std::variant<Drawing, Image>;

  Size size;
  std::optional<Rgba> background;
  Box area;  // Where the layers show.
  // The last is on top. Those `within` the area are cut off at its edge, and lie under the others.
  std::vector<Sheet> within, above;
};

}  // namespace fieldscope
