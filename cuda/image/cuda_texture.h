// One channel of an image as a CUDA texture object.
#pragma once

#include "core/image/image_kernels.h"
#include "cuda/gpu.h"

namespace fieldscope {

// Throws MissingCapability if memory is short.
std::unique_ptr<ImageTexture> make_cuda_texture(Gpu& gpu, std::span<const float> texels, Size size);

}  // namespace fieldscope
