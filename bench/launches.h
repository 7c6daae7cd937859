// The longest launch of each kind of work, at the worst input that is allowed.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_launches(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
