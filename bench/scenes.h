// Scenes of a chosen cost, for the suites that probe limits and growth.
#pragma once

#include <string>

#include "core/scene/scene.h"

namespace fieldscope {

// Orbits in its Siegel discs neither escape nor settle.
inline FractalLayer endless_julia(std::uint32_t iterations) {
  return {.c = DecimalComplex::parse("-0.390540870218400-0.586787907346969i"), .iterations = iterations};
}

inline Scene scene_of(const Layer& layer, const char* center = "0", const char* span = "3") {
  return {.layers = {layer}, .view = {DecimalComplex::parse(center), Decimal::parse(span)}};
}

// `pattern` once for each number from 1 to `count`, which stands in for every #, joined by `separator`.
inline std::string series(const std::string& pattern, int count, const char* separator = "+") {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    if (number > 1) text += separator;
    for (const char letter : pattern) text += letter == '#' ? std::to_string(number) : std::string(1, letter);
  }
  return text;
}

}  // namespace fieldscope
