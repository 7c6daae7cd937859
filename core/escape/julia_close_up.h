// Finds the part of a Julia set that answers to a deep view of the Mandelbrot plane.
#pragma once

#include <optional>

#include "core/scene/scene.h"

namespace fieldscope {

struct IteratedMap;

// The surroundings of the first z, as far as one step takes them into a region the size of the scene's view. As c
// crosses that view the whole Julia set hardly changes, but this part does: beside a minibrot it holds a small Julia
// set. `map` is for the Mandelbrot plane. Gives nothing if the map cannot go deep, or does not depend on z there.
std::optional<View> julia_close_up(const IteratedMap& map, const Scene& scene, Size size, const DecimalComplex& c);

}  // namespace fieldscope
