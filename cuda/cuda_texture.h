// One channel of an image as a CUDA texture object.
#pragma once

#include "core/render/device_objects.h"
#include "cuda/gpu.h"

namespace fieldscope {

// Throws MissingCapability if memory is short.
std::unique_ptr<ImageTexture> make_cuda_texture(Gpu& gpu, const float* texels, Size size);

}  // namespace fieldscope
