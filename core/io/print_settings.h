// What a picture's file says of its levels and its size on paper.
#pragma once

#include <optional>

namespace fieldscope {

struct PrintSettings {
  static constexpr double min_dpi = 1, max_dpi = 100'000, usual_dpi = 300;

  int depth = 8;              // Bits a level: 8 or 16.
  std::optional<double> dpi;  // If not given: none for a PNG, the usual for a TIFF, and a page's own for the others.
};

}  // namespace fieldscope
