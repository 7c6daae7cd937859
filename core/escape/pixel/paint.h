// Colours an escape-time field, showing the best stand-in wherever it is not finished.
#pragma once

#include "core/escape/pixel/sample.h"
#include "core/render/pixel/colour.h"

namespace fieldscope {

struct SampleImage {
  const EscapeSample* samples;  // Null if there is none.
  int width, height;

  FS_INLINE EscapeSample nearest(float x, float y) const {
    if (samples == nullptr) return sample_of(Fate::pending);
    const int row = int(clamped(y, 0.0F, float(height - 1)));
    return samples[u64(row) * width + int(clamped(x, 0.0F, float(width - 1)))];
  }
};

// What stands in for unfinished pixels: the coarse pass, or the last picture moved and scaled.
struct Preview {
  SampleImage coarse, earlier;
  float coarse_per_pixel;
  float xx, xy, x0, yx, yy, y0;  // From this picture's pixels to the earlier one's.
  bool earlier_is_sharper;

  FS_INLINE EscapeSample at(int column, int row) const {
    const float x = float(column) + 0.5F;
    const float y = float(row) + 0.5F;
    const float earlier_x = xx * x + xy * y + x0;
    const float earlier_y = yx * x + yy * y + y0;
    const bool covered = earlier_x >= 0 && earlier_y >= 0 && earlier_x < earlier.width && earlier_y < earlier.height;
    if (covered && earlier_is_sharper) return earlier.nearest(earlier_x, earlier_y);
    const EscapeSample rough = coarse.nearest(x * coarse_per_pixel, y * coarse_per_pixel);
    return rough.fate == Fate::pending && covered ? earlier.nearest(earlier_x, earlier_y) : rough;
  }
};

// Makes an unfinished picture whole, so that it can be the next one's preview.
struct FillFromPreview {
  EscapeSample* samples;
  int width, height;
  Preview preview;

  FS_INLINE void operator()(int x, int y) const {
    EscapeSample& sample = samples[u64(y) * width + x];
    if (sample.fate == Fate::pending) sample = preview.at(x, y);
  }
};

// The palette position is turns * log2(1 + (smooth count - low) / knee) + offset: linear over the first counts of
// the picture, and slower where they soar near the set.
struct Shading {
  static constexpr int palette_size = 2048;
  static constexpr int root_colours = 256;

  const Light* palette;  // One turn of the palette, then the colours of roots.
  u32 low_count;
  float low_fraction, inverse_knee, inverse_range, turns, offset;

  FS_INLINE Light operator()(EscapeSample sample) const {
    if (sample.fate != Fate::escaped && sample.fate != Fate::converged) return {0.0002F, 0.0002F, 0.0006F};
    const float whole = sample.count < low_count ? -float(low_count - sample.count) : float(sample.count - low_count);
    const float above = (whole + fmaf(float(sample.fraction), 1.0F / 65536, -low_fraction)) * inverse_knee;
    const float share = copysignf(fast_log2(1 + fabsf(above)), above) * inverse_range;
    if (sample.fate == Fate::converged) {
      const float brightness = 1 / (1 + 2.5F * greater(share, 0.0F) * share);
      return palette[palette_size + u8(sample.root + int(offset * root_colours))] * (brightness * brightness);
    }
    return palette[int(fmaf(share, turns, offset) * palette_size) & (palette_size - 1)];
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
    const u64 index = u64(y) * canvas.width + x;
    const EscapeSample center = centers[index];
    Light sum = shade(center.fate == Fate::pending || center.fate == Fate::glitched ? preview.at(x, y) : center);
    for (int plane = 0; plane < extra_count; ++plane) {
      sum = sum + shade(extra[u64(plane) * canvas.width * canvas.height + index]);
    }
    canvas.pixels[index] = to_rgba(sum * (1.0F / float(extra_count + 1)), dither_threshold(x, y));
  }
};

}  // namespace fieldscope
