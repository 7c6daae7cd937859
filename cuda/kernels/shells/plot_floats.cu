#include "cuda/kernels/generated_plot.cuh"

namespace fieldscope {

extern "C" FS_RELATION_SIGNATURE(float);
FS_ENTRY(generated, GeneratedPlotLaunch<float, GeneratedRelation<float, generated_relation>>)

}  // namespace fieldscope
