// Where a pixel's anti-aliasing samples lie.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

struct SampleOffset {
  float x, y;  // From the pixel's centre, within half a pixel.
};

// Sample 0 is the centre. The rest follow the R2 sequence, so that any number of first samples covers evenly.
FS_INLINE SampleOffset sample_offset(int sample) {
  const auto along = [=](u32 step) { return float(int(u32(sample) * step) >> 20) / 4096; };
  return {along(3242174889U), along(2447445414U)};
}

}  // namespace fieldscope
