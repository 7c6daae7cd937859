// The path of a view through its keys, at any depth.
#pragma once

#include "core/timeline/passage.h"

namespace fieldscope {

// Each leg follows the way that looks shortest, which zooms out as far as it must to cross. Rotation keeps its turns.
View view_at(std::span<const Keyframe> keys, const Passage& passage);

}  // namespace fieldscope
