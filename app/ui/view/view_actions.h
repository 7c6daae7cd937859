// What the menu and the View tab can ask of the view, and the searches that some of that starts.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

void reset_view(Workspace& workspace);
void make_square(Workspace& workspace);

// The selected layer if it is a plot that shows, else the top one that does; or null.
const PlotLayer* curve_to_fit(const Scene& scene, const Layer* selected);
void start_fit(Workspace& workspace, const PlotLayer& plot);
// For a minibrot. Does nothing outside the Mandelbrot plane.
void start_search(Workspace& workspace);

// Every frame. Goes to what has been found.
void follow_searches(Workspace& workspace);
void stop_searches(Workspace& workspace);

}  // namespace fieldscope
