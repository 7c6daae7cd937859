// Which of a scene's layers is the one that shows.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// The top visible layer that fills the picture, and so hides those below it; or null.
const Layer* backdrop(const Scene& scene);

// The backdrop if it is a fractal; else null.
const FractalLayer* drawn_fractal(const Scene& scene);
FractalLayer* drawn_fractal(Scene& scene);

}  // namespace fieldscope
