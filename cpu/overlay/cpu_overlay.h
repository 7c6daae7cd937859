// Paints the grid and the labels, and blends a video's key pictures, on the CPU.
#pragma once

#include <memory>

#include "core/overlay/overlay_kernels.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<OverlayKernels> make_cpu_overlay(Workers& workers);

}  // namespace fieldscope
