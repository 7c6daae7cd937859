#include "cuda/kernels/shells/plot.cuh"

namespace fieldscope {

FS_RELATION_SIGNATURE(float);
FS_ENTRY(generated, LinkedPlotLaunch<float, LinkedRelation<float, generated_relation>>)

}  // namespace fieldscope
