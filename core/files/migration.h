// Gives a scene that an earlier release saved the look that it had there.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// `version` is that of its file.
void migrate(Scene& scene, u32 version);

}  // namespace fieldscope
