#include "core/analysis/kernels.h"
#include "cuda/kernels/tally.cuh"

namespace fieldscope {

FS_ANALYSIS_KERNELS(FS_ENTRY)

}  // namespace fieldscope
