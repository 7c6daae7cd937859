// Times spectra, profiles and interpolation on a camera-sized image.
#pragma once

#include "bench/measure.h"

namespace fieldscope {

// The settings' size is the image's.
void bench_images(Backend& backend, const BenchSettings& settings);

}  // namespace fieldscope
