// Motion blur: one pixel's share of a sub-frame's light.
#pragma once

#include "core/math/colour.h"

namespace fieldscope {

// Adds the canvas to the sums. After the last sub-frame, the canvas holds their mean.
struct Expose {
  static constexpr int cost = 4;

  Canvas canvas;
  Light* sums;
  int moment, moments;

  FS_INLINE void operator()(int column, int row) const {
    Light& sum = sums[static_cast<u64>(row) * canvas.width + column];
    Light light = to_light(canvas.at(column, row));
    if (moment > 0) light = light + sum;
    if (moment + 1 < moments) {
      sum = light;
    } else {
      canvas.at(column, row) = to_rgba(light * (1 / float(moments)));
    }
  }
};

}  // namespace fieldscope
