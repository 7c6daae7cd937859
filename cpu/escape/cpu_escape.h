// Iterated maps on the CPU.
#pragma once

#include <memory>

#include "core/escape/escape_kernels.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<EscapeKernels> make_cpu_escape(Workers& workers);

}  // namespace fieldscope
