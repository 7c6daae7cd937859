// Samples images on the GPU.
#pragma once

#include "core/image/image_kernels.h"
#include "cuda/gpu.h"

namespace fieldscope {

std::unique_ptr<ImageKernels> make_cuda_image(Gpu& gpu);

}  // namespace fieldscope
