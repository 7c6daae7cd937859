// The part of a fractal's card that sets its colours.
#pragma once

#include "app/ui/exact_boxes.h"

namespace fieldscope {

// An image can be the trap only if the scene has one.
void draw_colouring_panel(FractalColouring& colouring, bool has_image, ExactBoxes& boxes);

}  // namespace fieldscope
