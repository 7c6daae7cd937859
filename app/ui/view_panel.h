// Where the view is, as exact text, and what is drawn around the layers.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

void draw_view_panel(Workspace& workspace, ExactBoxes& boxes);

}  // namespace fieldscope
