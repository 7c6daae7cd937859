// The pop-up that sets a slider's range, its step and how it plays.
#pragma once

#include "app/ui/exact_boxes.h"

namespace fieldscope {

// The button that opens it.
void draw_slider_options(Parameter& parameter, const Scene& scene, ExactBoxes& boxes);

}  // namespace fieldscope
