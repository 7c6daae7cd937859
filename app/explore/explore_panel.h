// The controls and keys of the inset, the orbit, the stepped limit and steady motion.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"

namespace fieldscope {

void draw_explore_panel(Workspace& workspace, ExactBoxes& boxes);

// Call it in every frame, so that it sees held keys go up.
void handle_explore_keys(Workspace& workspace, bool are_taken);

}  // namespace fieldscope
