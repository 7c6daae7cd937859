// Where the view is, as exact text, and what is drawn around the layers.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

void draw_view_panel(Workspace& workspace, ExactBoxes& boxes);

// Does nothing outside the Mandelbrot plane.
void start_search(Workspace& workspace);
// Flies to the minibrot once it is found, whether or not the panel is shown.
void follow_search(Workspace& workspace);

}  // namespace fieldscope
