// `fieldscope bench deep`: reference, table and pixel times at deep locations, and how many counts are exact.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_deep(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
