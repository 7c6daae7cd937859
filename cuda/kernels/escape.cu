#include "core/escape/kernels.h"
#include "cuda/kernels/escape.cuh"

namespace fieldscope {

FS_ESCAPE_KERNELS(FS_ENTRY)

}  // namespace fieldscope
