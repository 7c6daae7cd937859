// Computes and colours fields on the GPU.
#pragma once

#include "core/field/field_kernels.h"
#include "cuda/gpu.h"
#include "cuda/jit.h"

namespace fieldscope {

std::unique_ptr<FieldKernels> make_cuda_field(Gpu& gpu, Jit& jit);

}  // namespace fieldscope
