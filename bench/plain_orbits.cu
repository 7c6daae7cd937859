#include "bench/plain_orbits.h"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

FS_BENCH_KERNELS(FS_ENTRY)

}  // namespace fieldscope
