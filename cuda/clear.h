// Fills a picture with one colour.
#pragma once

#include "cuda/gpu.h"

namespace fieldscope {

void clear_canvas(Gpu& gpu, Canvas canvas, Rgba colour);

}  // namespace fieldscope
