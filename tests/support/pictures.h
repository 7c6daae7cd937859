// Compares pictures.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>

#include "core/math/colour.h"

namespace fieldscope {

// In levels of the channel that differs most.
inline int difference(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

inline double mean_difference(std::span<const Rgba> a, std::span<const Rgba> b) {
  double sum = 0;
  for (size_t index = 0; index < a.size(); ++index) sum += difference(a[index], b[index]);
  return sum / double(a.size());
}

}  // namespace fieldscope
