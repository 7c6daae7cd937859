// The control for a complex number: a square to drag it in, and a slider for each part.
#pragma once

#include <optional>
#include <string>

#include "app/ui/look.h"

namespace fieldscope {

// The parts that have been dragged to.
struct PadMove {
  std::optional<double> re, im;
};

// Both parts run from `low` to `high`, which `caption` tells the user.
PadMove complex_pad(glm::dvec2 value, double low, double high, const std::string& caption);
float complex_pad_height();

}  // namespace fieldscope
