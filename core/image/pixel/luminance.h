// An image's brightness in plain memory, for kernels that only glance at it.
#pragma once

#include "core/image/pixel/mirror.h"

namespace fieldscope {

struct ImageLuminance {
  const float* texels;
  int width, height;
  float black, per_texel;

  // From 0 for black to 1 for white. Bilinear; whole numbers are pixel centres, row 0 is on top, and edges mirror.
  FS_INLINE float sample(float column, float row) const {
    if (!(fabsf(column) + fabsf(row) < infinity<float>())) return 0;
    const TexelPlace x = mirrored_place(column, width), y = mirrored_place(row, height);
    const auto along = [&](int cell) {
      const float* line = texels + u64(lesser(cell, height - 1)) * width;
      return fmaf(x.fraction, line[lesser(x.cell + 1, width - 1)] - line[x.cell], line[x.cell]);
    };
    const float top = along(y.cell);
    return clamped((fmaf(y.fraction, along(y.cell + 1) - top, top) - black) * per_texel, 0.0F, 1.0F);
  }
};

}  // namespace fieldscope
