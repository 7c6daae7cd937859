#include "core/plot/kernels.h"
#include "cuda/kernels/plot.cuh"

namespace fieldscope {

FS_PLOT_KERNELS(FS_ENTRY)

}  // namespace fieldscope
