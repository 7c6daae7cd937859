// Transforms and profiles layers on the GPU.
#pragma once

#include "core/analysis/analysis_kernels.h"
#include "cuda/gpu.h"

namespace fieldscope {

// `backend` owns `gpu`, and gives the transforms their work areas.
std::unique_ptr<AnalysisKernels> make_cuda_analysis(Backend& backend, Gpu& gpu);

}  // namespace fieldscope
