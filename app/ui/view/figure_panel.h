// The Figure tab: how the picture is dressed for print.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

void draw_figure_panel(Workspace& workspace, ExactBoxes& boxes);

// Makes logarithmic axes linear once a fractal or an image has come to fill the picture.
void give_backdrop_its_axes(Workspace& workspace);

}  // namespace fieldscope
