#include "cuda/kernels/shells/plot.cuh"

namespace fieldscope {

FS_RELATION_SIGNATURE(double);
FS_ENTRY(generated, LinkedPlotLaunch<double, LinkedRelation<double, generated_relation>>)

}  // namespace fieldscope
