// Reads an image between its pixels: through a texture object on the GPU, and from plain memory on the host.
//
// The texture unit's own filter has 8-bit weights, so it only gathers, four texels a fetch, and the weighing is done
// here. That makes the results exact, and the same on both back ends.
#pragma once

#include "core/image/pixel/mirror.h"
#include "core/math/complex.h"

namespace fieldscope {

struct TexelQuad {
  float top_left, top_right, bottom_left, bottom_right;

  FS_INLINE float weighed(float left, float right, float top, float bottom) const {
    return fmaf(top, fmaf(left, top_left, right * top_right), bottom * fmaf(left, bottom_left, right * bottom_right));
  }
};

struct SplineWeights {
  float before, near, far, after;

  FS_INLINE explicit SplineWeights(float t)
      : before(outer(1 - t)), near(inner(t)), far(inner(1 - t)), after(outer(t)) {}
  FS_INLINE static float outer(float t) { return t * t * (t * (1.0F / 6)); }
  FS_INLINE static float inner(float t) { return fmaf(t * t, fmaf(0.5F, t, -1), 2.0F / 3); }
};

struct Texels {
  u64 texture;
  const float* memory;
  int width, height;

  FS_INLINE float at(int column, int row) const {
#if defined(__CUDA_ARCH__)
    return tex2D<float>(texture, float(column) + 0.5F, float(row) + 0.5F);
#else
    return memory[u64(row) * width + column];
#endif
  }

  // (column, row) is its top left texel.
  FS_INLINE TexelQuad inner_quad(int column, int row) const {
#if defined(__CUDA_ARCH__)
    const float4 texels = tex2Dgather<float4>(texture, float(column + 1), float(row + 1));
    return {texels.w, texels.z, texels.x, texels.y};
#else
    return {at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)};
#endif
  }

  // The hardware's mirror repeats the outermost pixel, so it cannot serve here.
  FS_OUTLINE static TexelQuad edge_quad(Texels texels, int column, int row) {
    const int left = mirrored_index(column, texels.width), right = mirrored_index(column + 1, texels.width);
    const int top = mirrored_index(row, texels.height), bottom = mirrored_index(row + 1, texels.height);
    return {texels.at(left, top), texels.at(right, top), texels.at(left, bottom), texels.at(right, bottom)};
  }

  FS_INLINE bool holds_square(int column, int row, int side) const {
    return column >= 0 && row >= 0 && column + side <= width && row + side <= height;
  }

  FS_INLINE float linear(TexelPlace x, TexelPlace y) const {
    const TexelQuad quad =
        holds_square(x.cell, y.cell, 2) ? inner_quad(x.cell, y.cell) : edge_quad(*this, x.cell, y.cell);
    return quad.weighed(1 - x.fraction, x.fraction, 1 - y.fraction, y.fraction);
  }

  // The texels must be a spline's coefficients.
  FS_INLINE float cubic(TexelPlace x, TexelPlace y) const {
    const SplineWeights u(x.fraction), v(y.fraction);
    const auto sum = [&](const auto& quad) {
      return quad(x.cell - 1, y.cell - 1).weighed(u.before, u.near, v.before, v.near) +
             quad(x.cell + 1, y.cell - 1).weighed(u.far, u.after, v.before, v.near) +
             quad(x.cell - 1, y.cell + 1).weighed(u.before, u.near, v.far, v.after) +
             quad(x.cell + 1, y.cell + 1).weighed(u.far, u.after, v.far, v.after);
    };
    if (holds_square(x.cell - 1, y.cell - 1, 4))
      return sum([&](int column, int row) { return inner_quad(column, row); });
    return sum([&](int column, int row) { return edge_quad(*this, column, row); });
  }
};

struct ImageSampler {
  static constexpr int max_channels = 3;

  Texels channels[max_channels];  // The values; or red, green and blue; or the real and imaginary parts.
  int order;                      // Of the interpolation: 0, 1 or 3.
  bool is_colour, is_complex;
  const u8* missing;  // Null if no pixel is.
  double offset, scale;

  FS_INLINE int width() const { return channels[0].width; }
  FS_INLINE int height() const { return channels[0].height; }

  // Places may lie up to half a pixel outside the outermost centres.
  FS_INLINE float texel(const Texels& channel, TexelPlace x, TexelPlace y) const {
    if (order == 3) return channel.cubic(x, y);
    return order == 1 ? channel.linear(x, y) : channel.at(nearest(x, width()), nearest(y, height()));
  }
  // A missing pixel leaves just its own square undefined.
  FS_INLINE bool is_missing(TexelPlace x, TexelPlace y) const {
    return missing != nullptr && missing[u64(nearest(y, height())) * width() + nearest(x, width())] != 0;
  }
  FS_INLINE static int nearest(TexelPlace place, int count) { return clamped(place.nearest(), 0, count - 1); }
};

// Anywhere in the mirrored plane. NaN where undefined.
FS_OUTLINE Complex<double> sample_image(const ImageSampler& image, double column, double row) {
  const Complex<double> undefined{not_a_number<double>(), not_a_number<double>()};
  if (!(fabs(column) < infinity<double>() && fabs(row) < infinity<double>())) return undefined;
  const TexelPlace x = mirrored_place(column, image.width()), y = mirrored_place(row, image.height());
  if (image.is_missing(x, y)) return undefined;
  return {fma(image.scale, double(image.texel(image.channels[0], x, y)), image.offset),
          image.is_complex ? image.scale * image.texel(image.channels[1], x, y) : 0};
}

}  // namespace fieldscope
