// `fieldscope bench escape`: iterated maps at ordinary depth, beside plain loops and the device's ceiling.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_escape(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
