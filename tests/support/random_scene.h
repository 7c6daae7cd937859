// Valid scenes in which every field varies.
#pragma once

#include <random>

#include "core/scene/scene.h"

namespace fieldscope {

Scene random_scene(std::mt19937& random);

}  // namespace fieldscope
