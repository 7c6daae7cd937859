// Takes a picture from Fractint's bands to smooth colours.
#pragma once

#include "core/scene/scene.h"

namespace fieldscope {

// The rules for the bands stay in the layer, unused.
void use_smooth_colouring(FractalLayer& layer);

}  // namespace fieldscope
