// Plots on the CPU's threads.
#pragma once

#include <memory>

#include "core/plot/plot_kernels.h"

namespace fieldscope {

class Workers;

std::unique_ptr<PlotKernels> make_cpu_plot(Workers& workers);

}  // namespace fieldscope
