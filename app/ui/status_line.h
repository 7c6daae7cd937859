// The line under the picture: where the pointer is, what is under way, and how it is computed.
#pragma once

#include "app/common/workspace.h"
#include "app/ui/look.h"

namespace fieldscope {

void draw_status_line(const Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size);

}  // namespace fieldscope
