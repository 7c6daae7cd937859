// Samples images on the CPU.
#pragma once

#include <memory>

#include "core/image/image_kernels.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<ImageKernels> make_cpu_image(Workers& workers);

}  // namespace fieldscope
