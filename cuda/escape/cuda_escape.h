// Iterated maps on the GPU.
#pragma once

#include <memory>
#include <string>

#include "core/escape/escape_kernels.h"
#include "cuda/gpu.h"
#include "cuda/jit.h"

namespace fieldscope {

std::unique_ptr<EscapeKernels> make_cuda_escape(Gpu& gpu, Jit& jit);

}  // namespace fieldscope
