// Times orbit clouds, and how much importance sampling gains.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_clouds(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
