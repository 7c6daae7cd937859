#include "core/cloud/kernels.h"
#include "cuda/kernels/cloud.cuh"

namespace fieldscope {

FS_CLOUD_KERNELS(FS_ENTRY)

}  // namespace fieldscope
