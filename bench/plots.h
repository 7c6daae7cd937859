// Times relations from a slider's move to the picture.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

// The built-in relations, or the one in the settings' file.
void bench_plots(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
