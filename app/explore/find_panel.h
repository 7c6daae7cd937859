// The Explore tab's controls for finding minibrots and Misiurewicz points.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

void draw_find_panel(Workspace& workspace, ExactBoxes& boxes);

}  // namespace fieldscope
