// XaoS's colours, as far as a layer can show them.
#pragma once

#include <vector>

#include "core/files/toml_node.h"
#include "core/scene/colouring.h"

namespace fieldscope {

struct XaosColouring {
  static constexpr u32 last_inside_mode = 10;

  std::vector<GradientStop> gradient;  // Empty for a procedural palette.
  u32 inside_mode = 0;                 // Any but 0 colours an orbit that does not end by its last point.
};

FractalColouring colouring_of(const XaosColouring& colouring, u32 iterations, Warnings& warnings);

}  // namespace fieldscope
