// Times each scene of the gallery, from a new renderer to its finished samples.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

void bench_gallery(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
