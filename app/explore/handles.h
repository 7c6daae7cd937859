// The points of layers that can be dragged in the picture.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

void drag_handles(Workspace& workspace);

}  // namespace fieldscope
