// Paints the grid and the labels, and blends a video's key pictures, on the GPU.
#pragma once

#include "core/overlay/overlay_kernels.h"
#include "cuda/gpu.h"

namespace fieldscope {

std::unique_ptr<OverlayKernels> make_cuda_overlay(Gpu& gpu);

}  // namespace fieldscope
