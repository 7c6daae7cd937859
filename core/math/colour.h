// Colours, the picture that kernels paint, and blending in linear light.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// sRGB, as stored in the pixel buffer and in PNG files.
struct alignas(4) Rgba {
  u8 r, g, b, a;

  FS_INLINE bool operator==(const Rgba& other) const {
    return r == other.r && g == other.g && b == other.b && a == other.a;
  }
};

// Linear light, from 0 to 1.
struct Light {
  float r, g, b;
};

// Pixels in back-end memory, row 0 on top, with no padding.
struct Canvas {
  Rgba* pixels;
  int width, height;

  FS_INLINE Rgba& at(int x, int y) const { return pixels[static_cast<u64>(y) * width + x]; }
};

FS_INLINE Light operator+(Light a, Light b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
FS_INLINE Light operator*(Light a, float scale) { return {a.r * scale, a.g * scale, a.b * scale}; }
FS_INLINE Light mix(Light from, Light to, float share) { return from * (1 - share) + to * share; }

// sRGB's curve and its inverse, fitted to within a fifth of a level so that every byte round-trips. The true powers
// would be most of a colour pass on the CPU.
FS_INLINE Light to_light(Rgba colour) {
  const auto decode = [](u8 level) {
    const float e = float(level) * (1.0F / 255);
    const float curved = 0.00113955F + e * (0.02636071F + e * (0.57124993F + e * (0.50754187F - e * 0.10656653F)));
    return level <= 10 ? e * (1 / 12.92F) : curved;
  };
  return {decode(colour.r), decode(colour.g), decode(colour.b)};
}

// `threshold` is the fraction of a level at which to round up; varying it by pixel dithers.
FS_INLINE Rgba to_rgba(Light light, float threshold = 0.5F) {
  const auto encode = [=](float value) {
    value = clamped(value, 0.0F, 1.0F);
    const float root = sqrtf(value);
    const float curved = 0.10476708F + 0.99326936F * root - 0.07037075F * value - 0.03420312F / (root + 0.23F);
    return static_cast<u8>(lesser((value < 0.0031308F ? 12.92F * value : curved) * 255 + threshold, 255.0F));
  };
  return {encode(light.r), encode(light.g), encode(light.b), 255};
}

// Replaces a pixel. The colour is not premultiplied.
FS_INLINE void put_pixel(Canvas canvas, int x, int y, Light colour, float opacity = 1, float threshold = 0.5F) {
  Rgba pixel = to_rgba(colour, threshold);
  pixel.a = u8(opacity * 255 + 0.5F);
  canvas.at(x, y) = pixel;
}

FS_INLINE void blend_over(Rgba& pixel, Light colour, float coverage) {
  if (coverage > 0) pixel = to_rgba(mix(to_light(pixel), colour, coverage));
}

// A low-discrepancy pattern within (0, 1) that hides banding in slow gradients.
FS_INLINE float dither_threshold(int x, int y) {
  const u32 turn = u32(x) * 3242174889U + u32(y) * 2447445414U;
  return float(turn >> 24) * (0.98F / 256) + 0.01F;
}

}  // namespace fieldscope
