// A card over the picture that says how it is computed, and how fast.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"

namespace fieldscope {

void draw_performance_overlay(const Readout& readout, ImVec2 lower_left, float most_height);

}  // namespace fieldscope
