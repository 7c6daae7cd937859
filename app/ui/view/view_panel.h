// The inspector's View tab: where the view is, as exact text, and what is drawn around the layers.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

// `selected` may be null.
void draw_view_panel(Workspace& workspace, const Layer* selected, ExactBoxes& boxes);

}  // namespace fieldscope
