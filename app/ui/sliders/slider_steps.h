// Where a parameter's slider may stop.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// The nearest multiple of the parameter's step within its range, if it has a step and there is one.
double stepped(const Parameter& parameter, double value);

}  // namespace fieldscope
