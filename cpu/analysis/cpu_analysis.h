// Transforms and profiles layers on the CPU.
#pragma once

#include <memory>

#include "core/analysis/analysis_kernels.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<AnalysisKernels> make_cpu_analysis(Workers& workers);

}  // namespace fieldscope
