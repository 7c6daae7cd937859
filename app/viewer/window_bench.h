// `fieldscope bench window`: whole frames of the real window, driven by a script.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

// Times dragging c with and without the inset, recolouring, and scrolling from home to each location.
// The window opens a back end of `backend`'s kind.
void bench_window(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
