// What the pointer and the keys do to the view.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"
#include "app/ui/view/axis_drag.h"

namespace fieldscope {

// For the picture that fills this rectangle of the window. Sets the workspace's picture size and pointer.
void handle_pointer(Workspace& workspace, const OrbitStatus& orbit, AxisDrag& axes, ImVec2 corner, ImVec2 size);

void handle_view_keys(Workspace& workspace);

// Whether one of these was typed in this frame. Going by characters suits every keyboard layout.
bool was_typed(std::string_view characters);
int times_typed(std::string_view characters);

}  // namespace fieldscope
