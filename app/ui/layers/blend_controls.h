// The opacity, blend mode and mask that every kind of layer has.
#pragma once

#include <string>

#include "app/ui/exact_boxes.h"
#include "core/scene/scene.h"

namespace fieldscope {

void draw_blending(Layer& layer, ExactBoxes& boxes);
// Such as "Multiply, 60%". Empty for a layer that is simply laid on.
std::string blending_summary(const Layer& layer);

}  // namespace fieldscope
