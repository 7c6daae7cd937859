// Two-dimensional Fourier transforms by cuFFT, which is loaded when first needed.
#pragma once

#include "core/render/device_objects.h"
#include "cuda/gpu.h"

namespace fieldscope {

std::unique_ptr<FourierPlan> make_cuda_fourier(Backend& backend, Gpu& gpu, FourierShape shape);

}  // namespace fieldscope
