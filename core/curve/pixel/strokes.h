// Anti-aliased lines with round ends and joins: segments raise a coverage, which then becomes ink of one colour.
#pragma once

#include "core/curve/pixel/atomics.h"
#include "core/overlay/pixel/paint.h"

namespace fieldscope {

struct alignas(8) StrokePoint {
  float x, y;  // A NaN x ends a path.
};

constexpr float full_coverage = 255;

// Row n is the segment from point n to the next. Its lanes share the columns, or if it is steep the rows, that it
// spans.
struct CoverSegments {
  const StrokePoint* points;
  u32* coverage;
  int left, top, width, height;  // Of the coverage, among the points.
  float half_width;
  int lanes;

  FS_INLINE void operator()(int lane, int segment) const {
    const StrokePoint from = points[segment], to = points[segment + 1];
    if (isnan(from.x + to.x)) return;
    // From here on, u runs along the longer side and v across it, and pixels' centres are whole numbers.
    const bool is_steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    const float x = from.x - float(left) - 0.5F, y = from.y - float(top) - 0.5F;
    const float u0 = is_steep ? y : x, v0 = is_steep ? x : y;
    const float du = is_steep ? to.y - from.y : to.x - from.x, dv = is_steep ? to.x - from.x : to.y - from.y;
    const int columns = is_steep ? height : width, rows = is_steep ? width : height;

    const float reach = half_width + 0.5F, strongest = lesser(2 * half_width, 1.0F);
    const float slope = du != 0 ? dv / du : 0, band = reach * sqrtf(1 + slope * slope);
    const float per_squared_length = 1 / (du * du + dv * dv + 1e-12F);
    const int last = lesser(int(floorf(u0 + greater(du, 0.0F) + reach)), columns - 1);
    for (int u = greater(int(ceilf(u0 + lesser(du, 0.0F) - reach)), 0) + lane; u <= last; u += lanes) {
      const float pu = float(u) - u0, middle = v0 + slope * pu;
      const int last_row = lesser(int(floorf(middle + band)), rows - 1);
      for (int v = greater(int(ceilf(middle - band)), 0); v <= last_row; ++v) {
        const float pv = float(v) - v0;
        const float along = clamped((pu * du + pv * dv) * per_squared_length, 0.0F, 1.0F);
        const float off_u = pu - along * du, off_v = pv - along * dv;
        const float covered = lesser(reach - sqrtf(off_u * off_u + off_v * off_v), strongest);
        if (covered <= 0) continue;
        raise_atomically(coverage[is_steep ? u64(u) * width + v : u64(v) * width + u],
                         u32(rintf(covered * full_coverage)));
      }
    }
  }
};

// Lays a colour on the ink wherever it is covered, and clears the coverage for the next.
struct InkCoverage {
  Canvas ink;  // Premultiplied.
  u32* coverage;
  int left, top;  // Of the part to visit.
  Rgba colour;

  FS_INLINE void operator()(int x, int y) const {
    u32& covered = coverage[u64(top + y) * ink.width + left + x];
    if (covered == 0) return;
    const float opacity = float(covered) * float(colour.a) * (1 / (255 * full_coverage));
    Rgba& pixel = ink.at(left + x, top + y);
    pixel = composite(faded({colour.r, colour.g, colour.b, 255}, opacity), pixel);
    covered = 0;
  }
};

struct PaintInk {
  Canvas canvas, ink;
  int left, top;  // Of the part of the canvas to visit.
  // From the canvas to the ink. It is more than a shift while the ink is that of an earlier view.
  float xx, xy, yx, yy, shift_x, shift_y;

  FS_INLINE void operator()(int column, int row) const {
    const float x = float(left + column) + 0.5F, y = float(top + row) + 0.5F;
    const float u = xx * x + xy * y + shift_x, v = yx * x + yy * y + shift_y;
    if (!(u >= 0 && v >= 0 && u < float(ink.width) && v < float(ink.height))) return;
    const Rgba over = ink.at(int(u), int(v));
    if (over.a == 0) return;
    Rgba& pixel = canvas.at(left + column, top + row);
    pixel = composite(over, pixel);
  }
};

}  // namespace fieldscope
