// One pixel of a zoom's frame, from the two key images that it lies between.
#pragma once

#include "core/math/colour.h"

namespace fieldscope {

// The frame's point (x, y) is the key's point scale * (x, y) + (x0, y0). The scale is at least 1.
struct KeyImage {
  Canvas image;
  float scale, x0, y0;

  // A tent that covers the frame's pixel. With a box, detail would shimmer as it slides across the key's pixels.
  FS_INLINE Light at(float frame_x, float frame_y) const {
    const float x = fmaf(frame_x, scale, x0) - 0.5F, y = fmaf(frame_y, scale, y0) - 0.5F;
    const float radius = (1 + scale) / 2;
    Light sum{0, 0, 0};
    float total = 0;
    for (int row = int(ceilf(y - radius)); float(row) < y + radius; ++row) {
      for (int column = int(ceilf(x - radius)); float(column) < x + radius; ++column) {
        const float weight = (radius - fabsf(float(column) - x)) * (radius - fabsf(float(row) - y));
        sum = sum + to_light(image.at(clamped(column, 0, image.width - 1), clamped(row, 0, image.height - 1))) * weight;
        total += weight;
      }
    }
    return sum * (1 / total);
  }

  // From 0 at the key's edge to 1 at `rim` of its width or height inside.
  FS_INLINE float presence(float frame_x, float frame_y, float rim) const {
    const float x = fmaf(frame_x, scale, x0) / float(image.width), y = fmaf(frame_y, scale, y0) / float(image.height);
    return clamped(lesser(lesser(x, 1 - x), lesser(y, 1 - y)) / rim, 0.0F, 1.0F);
  }
};

// The inner key fades in as it grows, and fills the frame just as it becomes the outer one.
struct BlendKeys {
  static constexpr int cost = 34;  // Key pixels read, at most.

  Canvas canvas;
  KeyImage outer, inner;
  float inner_share, rim;

  FS_INLINE void operator()(int column, int row) const {
    const float x = float(column) + 0.5F, y = float(row) + 0.5F;
    const float share = inner_share * inner.presence(x, y, rim);
    const Light light = outer.at(x, y);
    canvas.at(column, row) =
        to_rgba(share > 0 ? mix(light, inner.at(x, y), share) : light, dither_threshold(column, row));
  }
};

}  // namespace fieldscope
