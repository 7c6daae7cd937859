// Finds a start for a map whose usual one, 0, gives every c the same fate.
#pragma once

#include <optional>
#include <string>

#include "core/escape/map_graph.h"

namespace fieldscope {

// Whether the start is a pole, or its orbit is the same for every c, as on a fixed point.
bool is_start_useless(const MapGraph& map);

// If the map uses c and 0 is a useless start: a formula for one of its critical points, such as "1/2" or "(c/2)^(1/3)",
// where one can be found. It holds for any values of the parameters.
std::optional<std::string> better_start(const std::string& map_formula);

inline std::string explain_better_start(const std::string& start) {
  return "From 0 every c has the same fate, so orbits start from the critical point " + start + ".";
}

}  // namespace fieldscope
