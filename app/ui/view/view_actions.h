// What the menu and the View tab can ask of the view, and the searches that some of that starts.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

void reset_view(Workspace& workspace);
void make_square(Workspace& workspace);

// The selected layer if it is a plot that shows, else the top one that does; or null.
const PlotLayer* curve_to_fit(const Scene& scene, const Layer* selected);
void start_fit(Workspace& workspace, const PlotLayer& plot);
// At the pointer, or if that is not over the picture, in the middle.
void start_search(Workspace& workspace, Sought sought);
// The last one found, while the view is centred on it or on its way there; else null.
const Landmark* landmark_in_sight(const Workspace& workspace);
// For later searches, and for a minibrot in sight.
void set_share_of_the_way(Workspace& workspace, double share);

// Every frame. Goes to what has been found.
void follow_searches(Workspace& workspace);
void stop_searches(Workspace& workspace);

}  // namespace fieldscope
