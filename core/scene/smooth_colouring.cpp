#include "core/scene/smooth_colouring.h"

namespace fieldscope {

void use_smooth_colouring(FractalLayer& layer) { layer.colouring = {.indexing = layer.colouring.indexing}; }

}  // namespace fieldscope
