// Computes and colours fields on the CPU.
#pragma once

#include "core/field/field_kernels.h"
#include "cpu/workers.h"

namespace fieldscope {

std::unique_ptr<FieldKernels> make_cpu_field(Workers& workers);

}  // namespace fieldscope
