// A linked fractal has the map, c and limits of the nearest unlinked one below it, and only its colours of its own.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// Whether the two differ at most in how they are drawn.
bool has_same_orbits(const FractalLayer& a, const FractalLayer& b);

// The fractal that one of the scene's own takes its map from, which may be itself.
const FractalLayer& source_of(const Scene& scene, const FractalLayer& fractal);

void follow_links(Scene& scene);

}  // namespace fieldscope
