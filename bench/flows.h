// Times curves, solutions and particles from a slider's move to the picture.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_flows(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
