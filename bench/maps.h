// Typed maps beside the built-in one: shallow, at deep miniatures, and the time that they take to compile.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_maps(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
