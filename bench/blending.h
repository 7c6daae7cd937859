// Times what blending adds to the painting of four layers.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_blending(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
