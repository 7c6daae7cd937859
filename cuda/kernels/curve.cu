#include "core/curve/kernels.h"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

FS_CURVE_KERNELS(FS_ENTRY)

}  // namespace fieldscope
