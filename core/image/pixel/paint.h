// The pixels of an image layer, which are sampled afresh for every frame.
#pragma once

#include "core/image/pixel/sampler.h"
#include "core/render/pixel/domain_colour.h"

namespace fieldscope {

// Takes a picture's pixels, from its centre, to columns and rows. Those are counted from a whole pixel near the
// middle of the view, so that floats stay exact at any zoom.
template <class Real>
struct ImageFrame {
  int column, row;
  Real x0, xx, xy, y0, yx, yy;

  FS_INLINE Real across(Real u, Real v) const { return fma(xx, u, fma(xy, v, x0)); }
  FS_INLINE Real down(Real u, Real v) const { return fma(yx, u, fma(yy, v, y0)); }
  FS_INLINE bool is_inside(Real x, Real y, const ImageSampler& image) const {
    const Real half = 0.5F;
    return x >= Real(-column) - half && x <= Real(image.width() - column) - half && y >= Real(-row) - half &&
           y <= Real(image.height() - row) - half;
  }
};

struct PaintImage {
  Canvas canvas;
  ImageSampler image;
  ImageFrame<float> frame;
  int samples_a_side;      // More than one where a pixel covers many of the image's.
  float black, per_texel;  // Take texels to the range from 0 to 1.
  const Light* palette;    // Null for the levels themselves.
  Rgba background;

  struct Sum {
    float channel[ImageSampler::max_channels], count;
  };

  FS_INLINE int width() const { return canvas.width; }
  FS_INLINE int height() const { return canvas.height; }

  FS_INLINE void operator()(int x, int y) const {
    const float u = float(x) - float(canvas.width) / 2, v = float(y) - float(canvas.height) / 2;
    Sum sum{};
    if (samples_a_side == 1) {
      add(sum, u + 0.5F, v + 0.5F,
          [&](const Texels& channel, TexelPlace column, TexelPlace row) { return image.texel(channel, column, row); });
      if (canvas.deep != nullptr && sum.count > 0) return put_levels(canvas, x, y, fine_levels(sum));
      canvas.at(x, y) = sum.count == 0 ? background : colour(sum);
      return;
    }
    const float step = 1 / float(samples_a_side);
    for (int down = 0; down < samples_a_side; ++down) {
      for (int across = 0; across < samples_a_side; ++across) {
        add(sum, u + (float(across) + 0.5F) * step, v + (float(down) + 0.5F) * step,
            [](const Texels& channel, TexelPlace column, TexelPlace row) { return channel.linear(column, row); });
      }
    }
    for (float& channel : sum.channel) channel /= greater(sum.count, 1.0F);
    const bool is_whole = sum.count == float(samples_a_side * samples_a_side);
    if (canvas.deep != nullptr && is_whole) return put_levels(canvas, x, y, fine_levels(sum));
    const float cover = sum.count * step * step;
    if (sum.count > 0 && background.a == 0) return put_pixel(canvas, x, y, to_light(colour(sum)), cover);
    Rgba pixel = background;
    if (sum.count > 0) blend_over(pixel, to_light(colour(sum)), cover);
    canvas.at(x, y) = pixel;
  }

  template <class Read>
  FS_INLINE void add(Sum& sum, float u, float v, const Read& read) const {
    const float x = frame.across(u, v), y = frame.down(u, v);
    if (!frame.is_inside(x, y, image)) return;
    const TexelPlace column{frame.column + int(floorf(x)), x - floorf(x)},
        row{frame.row + int(floorf(y)), y - floorf(y)};
    if (image.is_missing(column, row)) return;
    sum.channel[0] += read(image.channels[0], column, row);
    if (image.is_colour || image.is_complex) sum.channel[1] += read(image.channels[1], column, row);
    if (image.is_colour) sum.channel[2] += read(image.channels[2], column, row);
    ++sum.count;
  }

  FS_INLINE float share(float texel) const { return fminf(fmaxf((texel - black) * per_texel, 0), 1); }

  FS_INLINE static PolarValue polar(const Sum& mean) {
    const float re = mean.channel[0], im = mean.channel[1];
    return {log2f(greater(re * re + im * im, 1e-30F)) / 2, atan2f(im, re) * float(0.5 / half_turn)};
  }

  FS_INLINE Rgba colour(const Sum& mean) const {
    const auto level = [&](float texel) { return u8(fmaf(share(texel), 255, 0.5F)); };
    const float first = mean.channel[0];
    if (image.is_colour) return {level(first), level(mean.channel[1]), level(mean.channel[2]), 255};
    if (image.is_complex) return to_rgba(domain_colour(polar(mean), palette));
    if (palette == nullptr) return {level(first), level(first), level(first), 255};
    return to_rgba(palette[int(fmaf(share(first), field_palette_size - 1, 0.5F))]);
  }

  FS_INLINE Levels fine_levels(const Sum& mean) const {
    const float first = share(mean.channel[0]);
    if (image.is_colour) return {first, share(mean.channel[1]), share(mean.channel[2]), 1};
    if (image.is_complex) return to_levels(domain_colour(polar(mean), palette, true));
    return palette == nullptr ? Levels{first, first, first, 1} : to_levels(fine_colour(palette, first));
  }
};

// The value at each pixel's centre; NaN outside the image.
struct ResampleImage {
  double* values;
  int columns, rows;
  ImageSampler image;
  ImageFrame<double> frame;

  FS_INLINE int width() const { return columns; }
  FS_INLINE int height() const { return rows; }

  FS_INLINE void operator()(int column, int row) const {
    const double u = column + 0.5 - columns / 2.0, v = row + 0.5 - rows / 2.0;
    const double x = frame.across(u, v), y = frame.down(u, v);
    values[u64(row) * columns + column] =
        frame.is_inside(x, y, image) ? sample_image(image, frame.column + x, frame.row + y).re : not_a_number<double>();
  }
};

}  // namespace fieldscope
