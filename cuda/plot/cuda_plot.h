// Plots on the GPU.
#pragma once

#include <memory>

#include "core/plot/plot_kernels.h"

namespace fieldscope {

class Gpu;
class Jit;

std::unique_ptr<PlotKernels> make_cuda_plot(Gpu& gpu, Jit& jit);

}  // namespace fieldscope
