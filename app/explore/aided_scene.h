// What the aids make of the scene.
#pragma once

#include "app/common/workspace.h"

namespace fieldscope {

struct IteratedMap;

// With the stepped limit in place of the fractal's own. `map`, which may be null, is that fractal's.
Scene aided_scene(const Workspace& workspace, const IteratedMap* map);

}  // namespace fieldscope
