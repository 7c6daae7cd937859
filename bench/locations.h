// Deep Mandelbrot views to benchmark.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/view.h"

namespace fieldscope {

struct Location {
  std::string name;
  u64 iterations;
  View view;
};

// Reads lines of name, iterations, span, re and im, separated by tabs or spaces, after an optional line of those
// headings. Without a text, gives a few built-in places. Throws BadInput that names the line.
std::vector<Location> read_locations(const std::optional<std::string>& text);

}  // namespace fieldscope
