// Writes a tape as CUDA source. Only operations and the numbers of slots go into it.
#pragma once

#include <string>

#include "core/plot/plot_tape.h"

namespace fieldscope {

// For a tape without terms. The kernel takes a PlotLaunch.
std::string plot_kernel_source(const PlotTape& tape, bool in_doubles);

}  // namespace fieldscope
