// For code that works beside the CUDA back end on its stream, such as OpenGL interop.
#pragma once

#include "cuda/gpu.h"

namespace fieldscope {

// `backend` must come from make_cuda_backend.
Gpu& gpu_of(Backend& backend);

}  // namespace fieldscope
