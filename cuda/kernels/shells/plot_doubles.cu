#include "cuda/kernels/generated_plot.cuh"

namespace fieldscope {

extern "C" FS_RELATION_SIGNATURE(double);
FS_ENTRY(generated, GeneratedPlotLaunch<double, GeneratedRelation<double, generated_relation>>)

}  // namespace fieldscope
