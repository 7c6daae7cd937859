// The pixels of a picture with a spectrum: the layers on the left, and magnitudes on a log scale on the right.
#pragma once

#include "core/analysis/pixel/values.h"
#include "core/render/pixel/domain_colour.h"

namespace fieldscope {

// Takes a picture's pixels along one axis to the spectrum's bins.
struct BinAxis {
  int first, end;  // The pixels that show bins.
  float middle;    // Where the zero frequency is drawn.
  float bins_a_pixel;
  int bins;

  // Neighbouring bins. Where they are finer than pixels, the largest counts, so that no narrow peak is lost.
  struct Span {
    int first, last;
    float share;  // Of the last, where they are coarser.
  };

  FS_INLINE bool holds(int pixel) const { return pixel >= first && pixel < end; }
  FS_INLINE bool is_fine() const { return bins_a_pixel > 1; }

  FS_INLINE Span span(int pixel) const {
    const int zero = bins / 2;
    const auto bin = [&](float along) { return (float(pixel) + along - middle) * bins_a_pixel; };
    const auto index = [&](float whole) { return clamped(zero + int(whole), 0, bins - 1); };
    if (is_fine()) return {index(ceilf(bin(0))), index(ceilf(bin(1)) - 1), 0};
    const float centre = bin(0.5F), before = floorf(centre);
    return {index(before), index(before + 1), centre - before};
  }

  template <class Read>
  FS_INLINE float combine(Span span, const Read& read) const {
    float value = read(span.first);
    if (!is_fine()) return fmaf(span.share, read(span.last) - value, value);
    for (int bin = span.first + 1; bin <= span.last; ++bin) value = greater(value, read(bin));
    return value;
  }
};

struct PaintSpectrum {
  Canvas canvas, layers;
  ValueGrid magnitudes;
  BinAxis across, down;
  float per_peak, per_octave;  // Take stored magnitudes to the palette's range.
  const Light* palette;
  Rgba background;

  FS_INLINE int width() const { return canvas.width; }
  FS_INLINE int height() const { return canvas.height; }

  FS_INLINE void operator()(int x, int y) const {
    if (x < layers.width) {
      canvas.at(x, y) = layers.at(x, y);
      if (canvas.deep != nullptr) canvas.deep_at(x, y) = layers.deep_at(x, y);
    } else if (across.holds(x) && down.holds(y)) {
      put_pixel(canvas, x, y, colour(x, y), 1, dither_threshold(x, y));
    } else {
      canvas.at(x, y) = background;
    }
  }

  FS_INLINE Light colour(int x, int y) const {
    const BinAxis::Span columns = across.span(x);
    const float size = down.combine(down.span(y), [&](int row) {
      return across.combine(columns, [&](int column) {
        return stored_value<float>(magnitudes, magnitudes.data, u64(row) * magnitudes.width + column);
      });
    });
    const float share = clamped(1 + fast_log2(greater(size * per_peak, 1e-30F)) * per_octave, 0.0F, 1.0F);
    return canvas.deep != nullptr ? fine_colour(palette, share)
                                  : palette[int(fmaf(share, field_palette_size - 1, 0.5F))];
  }
};

}  // namespace fieldscope
