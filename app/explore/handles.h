// The points of layers that can be dragged in the picture, and the clicks that start solutions.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

// Unless it `is_editing`, as in a lesson, only the handles that are meant for an audience move.
void drag_handles(Workspace& workspace, bool is_editing);

// A click goes to the selected layer if that is a flow. With none selected, it goes to the top flow.
void start_clicked_solution(Workspace& workspace, Layer* selected);

}  // namespace fieldscope
