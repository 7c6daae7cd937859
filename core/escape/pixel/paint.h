// Paints an escape-time field, showing the best stand-in wherever it is not finished.
#pragma once

#include "core/escape/pixel/shading.h"

namespace fieldscope {

// What stands in for unfinished pixels: the coarse pass, or the last picture moved and scaled.
struct Preview {
  SampleImage coarse, earlier;
  int coarse_spacing;
  float earlier_spacing;
  float xx, xy, x0, yx, yy, y0;  // From this picture's pixels to the earlier one's.
  bool earlier_is_sharper;

  FS_INLINE SampleSite at(int column, int row) const {
    const float x = float(column) + 0.5F;
    const float y = float(row) + 0.5F;
    const float earlier_x = xx * x + xy * y + x0;
    const float earlier_y = yx * x + yy * y + y0;
    const bool covered = earlier_x >= 0 && earlier_y >= 0 && earlier_x < earlier.width && earlier_y < earlier.height;
    if (!covered || !earlier_is_sharper) {
      const SampleSite rough{coarse, column / coarse_spacing, row / coarse_spacing, float(coarse_spacing)};
      if (!covered || rough.sample().fate != Fate::pending) return rough;
    }
    return {earlier, int(earlier_x), int(earlier_y), earlier_spacing};
  }
};

// Makes an unfinished picture whole, so that it can be the next one's preview.
struct FillFromPreview {
  EscapeSample* samples;
  int width, height;
  Preview preview;

  FS_INLINE void operator()(int x, int y) const {
    EscapeSample& sample = samples[u64(y) * width + x];
    if (sample.fate == Fate::pending) sample = preview.at(x, y).sample();
  }
};

struct PaintEscape {
  Canvas canvas;
  const EscapeSample* centers;
  const EscapeSample* extra;  // Whole pictures of anti-aliasing samples, one after another.
  int extra_count;
  Preview preview;
  Shading shade;

  FS_INLINE void operator()(int x, int y) const {
    SampleSite site{{centers, canvas.width, canvas.height}, x, y, 1};
    const Fate fate = site.sample().fate;
    if (fate == Fate::pending || fate == Fate::glitched) site = preview.at(x, y);
    Light sum{0, 0, 0};
    for (int plane = 0; plane <= extra_count; ++plane) {
      sum = sum + shade(site);
      site.image.samples = extra + u64(plane) * canvas.width * canvas.height;
    }
    canvas.at(x, y) = to_rgba(sum * (1.0F / float(extra_count + 1)), dither_threshold(x, y));
  }
};

}  // namespace fieldscope
