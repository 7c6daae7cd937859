// Fades one gradient into another.
#pragma once

#include "core/scene/timeline.h"

namespace fieldscope {

// Gradients with as many stops as each other move them; any others cross-fade at every position. Opacity fades too.
KeyColours faded(const KeyColours& from, const KeyColours& to, double share);

}  // namespace fieldscope
