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

// The same with 16 bits a level, for print.
struct alignas(8) DeepRgba {
  u16 r, g, b, a;
};

// sRGB values and an opacity, from 0 to 1.
struct Levels {
  float r, g, b, a;
};

// Linear light, from 0 to 1.
struct Light {
  float r, g, b;
};

// Pixels in back-end memory, row 0 on top, with no padding.
struct Canvas {
  Rgba* pixels;
  int width, height;
  // Finer levels, if they are wanted. Each counts only while it rounds to its pixel, so a kernel may ignore them.
  DeepRgba* deep = nullptr;

  FS_INLINE Rgba& at(int x, int y) const { return pixels[static_cast<u64>(y) * width + x]; }
  FS_INLINE DeepRgba& deep_at(int x, int y) const { return deep[static_cast<u64>(y) * width + x]; }
};

FS_INLINE Light operator+(Light a, Light b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
FS_INLINE Light operator*(Light a, float scale) { return {a.r * scale, a.g * scale, a.b * scale}; }
FS_INLINE Light mix(Light from, Light to, float share) { return from * (1 - share) + to * share; }

FS_INLINE float fitted_light(float e) {
  return 0.00113955F + e * (0.02636071F + e * (0.57124993F + e * (0.50754187F - e * 0.10656653F)));
}

FS_INLINE float fitted_level(float light) {
  const float root = sqrtf(light);
  return 0.10476708F + 0.99326936F * root - 0.07037075F * light - 0.03420312F / (root + 0.23F);
}

// sRGB's curve and its inverse, fitted to within a fifth of a level so that every byte round-trips. The true powers
// would be most of a colour pass on the CPU.
FS_INLINE Light to_light(Rgba colour) {
  const auto decode = [](u8 level) {
    const float e = float(level) * (1.0F / 255);
    const float curved = fitted_light(e);
    return level <= 10 ? e * (1 / 12.92F) : curved;
  };
  return {decode(colour.r), decode(colour.g), decode(colour.b)};
}

// `threshold` is the fraction of a level at which to round up; varying it by pixel dithers.
FS_INLINE Rgba to_rgba(Light light, float threshold = 0.5F) {
  const auto encode = [=](float value) {
    value = clamped(value, 0.0F, 1.0F);
    const float curved = fitted_level(value);
    return static_cast<u8>(lesser((value < 0.0031308F ? 12.92F * value : curved) * 255 + threshold, 255.0F));
  };
  return {encode(light.r), encode(light.g), encode(light.b), 255};
}

// A step of Newton's method makes this undo to_light to 16 bits, so that white stays white.
FS_INLINE Levels to_levels(Light light, float opacity = 1) {
  const auto encode = [](float value) {
    value = clamped(value, 0.0F, 1.0F);
    if (value < 0.0031308F) return 12.92F * value;
    const float e = fitted_level(value), slope = 0.02636071F + e * (1.1424999F + e * (1.5226256F - e * 0.4262661F));
    return greater(e - (fitted_light(e) - value) / slope, 0.04045F);
  };
  return {encode(light.r), encode(light.g), encode(light.b), opacity};
}

FS_INLINE Rgba in_eight_bits(DeepRgba deep) {
  const auto level = [](u16 fine) { return u8((fine + 128) / 257); };
  return {level(deep.r), level(deep.g), level(deep.b), level(deep.a)};
}

// A canvas's pixel with 16 bits, from both of its planes.
FS_INLINE DeepRgba refined(Rgba pixel, DeepRgba deep) {
  if (in_eight_bits(deep) == pixel) return deep;
  return {u16(pixel.r * 257), u16(pixel.g * 257), u16(pixel.b * 257), u16(pixel.a * 257)};
}

FS_INLINE Levels levels_at(Canvas canvas, int x, int y) {
  const auto shares = [](auto pixel, float top) {
    const float step = 1 / top;
    return Levels{float(pixel.r) * step, float(pixel.g) * step, float(pixel.b) * step, float(pixel.a) * step};
  };
  const Rgba pixel = canvas.at(x, y);
  return canvas.deep != nullptr ? shares(refined(pixel, canvas.deep_at(x, y)), 65535) : shares(pixel, 255);
}

FS_INLINE void put_levels(Canvas canvas, int x, int y, Levels colour) {
  const auto level = [](float share, float top) { return int(fmaf(clamped(share, 0.0F, 1.0F), top, 0.5F)); };
  if (canvas.deep == nullptr) {
    canvas.at(x, y) = {u8(level(colour.r, 255)), u8(level(colour.g, 255)), u8(level(colour.b, 255)),
                       u8(level(colour.a, 255))};
    return;
  }
  const DeepRgba deep{u16(level(colour.r, 65535)), u16(level(colour.g, 65535)), u16(level(colour.b, 65535)),
                      u16(level(colour.a, 65535))};
  canvas.deep_at(x, y) = deep;
  canvas.at(x, y) = in_eight_bits(deep);
}

// Replaces a pixel. The colour is not premultiplied.
FS_INLINE void put_pixel(Canvas canvas, int x, int y, Light colour, float opacity = 1, float threshold = 0.5F) {
  if (canvas.deep != nullptr) return put_levels(canvas, x, y, to_levels(colour, opacity));
  Rgba pixel = to_rgba(colour, threshold);
  pixel.a = u8(opacity * 255 + 0.5F);  // NOLINT(bugprone-incorrect-roundings): it is never negative.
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
