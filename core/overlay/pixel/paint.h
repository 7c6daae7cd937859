// The pixels of the grid, the axes and the labels.
#pragma once

#include "core/math/colour.h"

namespace fieldscope {

// `colour` premultiplied by `opacity`.
FS_INLINE Rgba faded(Rgba colour, float opacity) {
  const auto level = [&](u8 value) { return u8(rintf(float(value) * opacity)); };
  return {level(colour.r), level(colour.g), level(colour.b), level(colour.a)};
}

// `over` is premultiplied. Blending the stored bytes makes thin lines and text equally strong in both themes.
FS_INLINE Rgba composite(Rgba over, Rgba under) {
  const auto level = [&](u8 top, u8 bottom) { return u8(top + (bottom * (255 - over.a) + 127) / 255); };
  return {level(over.r, under.r), level(over.g, under.g), level(over.b, under.b), level(over.a, under.a)};
}

// The lines on which one coordinate is round. Places are in pixels along (across_x, across_y), a unit vector.
struct GridLines {
  float across_x, across_y;
  float origin;   // Of one major line.
  float spacing;  // Between minor lines.
  float minors_per_major;
  float axis;  // Where the coordinate is 0.
};

struct PaintGrid {
  Canvas canvas;
  int left, top;  // Of the canvas, in the picture that the lines are placed in.
  GridLines lines[2];
  Rgba ink, background;
  float width;  // Of a line, in whole pixels.
  bool grid, axes;
  bool upright;  // The lines run along rows and columns, so they can be moved onto whole pixels and stay crisp.

  struct Distances {
    float minor, major, axis;
  };

  FS_INLINE Distances distances(const GridLines& family, int x, int y) const {
    const float place = family.across_x * (float(left + x) + 0.5F) + family.across_y * (float(top + y) + 0.5F);
    const auto to_line = [&](float line) {
      return fabsf(place - (upright ? floorf(line - width / 2 + 0.51F) + width / 2 : line));
    };
    const float minors = (place - family.origin) * (1 / family.spacing);
    const float major = rintf(minors * (1 / family.minors_per_major)) * family.minors_per_major;
    return {to_line(family.origin + rintf(minors) * family.spacing), to_line(family.origin + major * family.spacing),
            to_line(family.axis)};
  }

  FS_INLINE void operator()(int x, int y) const { paint(x, y, distances(lines[0], x, y), distances(lines[1], x, y)); }

  // Each line has a rim in the background's colour, which shows only over a picture and keeps it visible on any.
  FS_INLINE void paint(int x, int y, Distances a, Distances b) const {
    constexpr float minor_strength = 0.07F, major_strength = 0.2F, axis_strength = 0.85F, rim_strength = 0.55F;
    constexpr float far = 1e9F;
    const float minor = grid ? lesser(a.minor, b.minor) : far, major = grid ? lesser(a.major, b.major) : far;
    const float tick_reach = 4 * width;
    const float tick = lesser(greater(a.major, b.axis - tick_reach), greater(b.major, a.axis - tick_reach));
    const float axis = axes ? lesser(lesser(a.axis, b.axis), tick) : far;
    if (lesser(minor, lesser(major, axis) - width) >= width / 2 + 0.5F) return;

    const auto strength = [&](float wider) {
      const auto cover = [&](float distance) { return clamped(width / 2 + wider + 0.5F - distance, 0.0F, 1.0F); };
      return greater(major_strength * cover(major), axis_strength * cover(axis));
    };
    const float line = greater(strength(0), minor_strength * clamped(width / 2 + 0.5F - minor, 0.0F, 1.0F));
    Rgba& pixel = canvas.at(x, y);
    pixel = composite(faded(ink, line), composite(faded(background, rim_strength * strength(width)), pixel));
  }
};

// A small picture from the atlas, and its place. Stamps never overlap.
struct Stamp {
  int x, y, width, height;
  u32 first_pixel;
};

struct PaintStamps {
  Canvas canvas;
  const Stamp* stamps;
  const Rgba* atlas;
  int count;
  int lanes;  // How many calls share each stamp.

  FS_INLINE void operator()(int lane, int index) const {
    const Stamp stamp = stamps[index];
    for (int i = lane; i < stamp.width * stamp.height; i += lanes) {
      const int x = stamp.x + i % stamp.width, y = stamp.y + i / stamp.width;
      if (u32(x) >= u32(canvas.width) || u32(y) >= u32(canvas.height)) continue;
      Rgba& pixel = canvas.at(x, y);
      pixel = composite(atlas[stamp.first_pixel + i], pixel);
    }
  }
};

}  // namespace fieldscope
