// Samples images and transforms layers on the GPU.
#pragma once

#include "core/image/image_kernels.h"
#include "cuda/gpu.h"

namespace fieldscope {

// `backend` owns `gpu`, and gives the transforms their work areas.
std::unique_ptr<ImageKernels> make_cuda_image(Backend& backend, Gpu& gpu);

}  // namespace fieldscope
