// How time and memory grow at ten times the pixels, iterations and formula size.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_growth(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
