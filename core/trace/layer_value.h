// The value of a layer whose formula has no variable, such as a definite integral.
#pragma once

#include <optional>
#include <string>

#include "core/scene/scene.h"

namespace fieldscope {

// Whether it is such an expression, or the graph of one, and more than a plain number or a slider's name.
bool has_one_value(const Layer& layer);

// As "= 0.333333333333", with right digits only; or words, if it is undefined or none are known. The layer must have
// one value. Throws BadInput if its loops are past the limits.
std::string value_text(const Layer& layer, const Scene& scene);

}  // namespace fieldscope
