// Takes a picture from Fractint's bands to smooth colours.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

void use_smooth_colouring(FractalLayer& layer);

}  // namespace fieldscope
