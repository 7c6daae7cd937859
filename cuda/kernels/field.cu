#include "core/field/kernels.h"
#include "cuda/kernels/field.cuh"

namespace fieldscope {

FS_FIELD_KERNELS(FS_ENTRY)

}  // namespace fieldscope
