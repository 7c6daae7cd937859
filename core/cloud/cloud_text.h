// Reads a cloud's formulas as those of a fractal, whichever way its point is spelled.
#pragma once

#include <string>
#include <string_view>

#include "core/scene/scene.h"

namespace fieldscope {

// The start by whose names the maps are read. If there is none and a map assigns both x and y, they are state.
std::string_view naming_start(const CloudLayer& cloud);

// Whether any of its formulas uses c. False if one has a mistake.
bool mentions_c(const CloudLayer& cloud);

struct CloudText {
  FractalLayer fractal;  // In the Mandelbrot plane. Its z is the point that the cloud counts.
  std::string doubt;     // A sentence, if the formulas probably do not mean what was intended.
};

// Throws FormulaError, or BadInput if the map is past the limits.
CloudText read_cloud_text(const CloudLayer& cloud);

}  // namespace fieldscope
