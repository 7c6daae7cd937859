// Times relations from a slider's move to the picture.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

// The built-in relations, or the one in the settings' file.
void bench_plots(Backend& backend, const BenchSettings& settings);
// The same for relations with sums and integrals.
void bench_loops(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
