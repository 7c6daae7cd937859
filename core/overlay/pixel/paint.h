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
  // Lines that are not evenly spaced are listed: the major ones from `first_place`, and then the minor ones.
  bool is_listed;
  int first_place, majors, minors;
};

// Rings and spokes. From the origin, (u, v) is the point of the plane, in units of the distance between major rings.
struct PolarLines {
  static constexpr int spokes = 24;  // Every other one is major, as is every other ring.

  float origin_x, origin_y;
  float u_by_x, u_by_y, v_by_x, v_by_y;
};

struct PaintGrid {
  static constexpr float minor_strength = 0.07F, major_strength = 0.2F, axis_strength = 0.85F, rim_strength = 0.55F;
  static constexpr float no_line = 1e9F;

  Canvas canvas;
  int left, top;  // Of the canvas, in the picture that the lines are placed in.
  GridLines lines[2];
  const float* places;
  PolarLines rings;
  Rgba ink, background;
  float width;  // Of a line, in whole pixels.
  bool grid, axes, polar;
  bool upright;  // The lines run along rows and columns, so they can be moved onto whole pixels and stay crisp.

  struct Distances {
    float minor, major, axis;
  };

  FS_INLINE float snapped(float line) const { return upright ? floorf(line - width / 2 + 0.51F) + width / 2 : line; }
  FS_INLINE float tick_reach() const { return 4 * width; }

  // To the nearest of `count` places, in rising order.
  FS_INLINE float to_listed(float place, const float* listed, int count) const {
    if (count == 0) return no_line;
    int low = 0, high = count - 1;
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      (listed[middle] < place ? low : high) = middle;
    }
    return lesser(fabsf(place - snapped(listed[low])), fabsf(place - snapped(listed[high])));
  }

  FS_INLINE Distances distances(const GridLines& family, int x, int y) const {
    const float place = family.across_x * (float(left + x) + 0.5F) + family.across_y * (float(top + y) + 0.5F);
    const auto to_line = [&](float line) { return fabsf(place - snapped(line)); };
    if (family.is_listed) {
      const float* majors = places + family.first_place;
      return {to_listed(place, majors + family.majors, family.minors), to_listed(place, majors, family.majors),
              to_line(family.axis)};
    }
    const float minors = (place - family.origin) * (1 / family.spacing);
    const float major = rintf(minors * (1 / family.minors_per_major)) * family.minors_per_major;
    return {to_line(family.origin + rintf(minors) * family.spacing), to_line(family.origin + major * family.spacing),
            to_line(family.axis)};
  }

  FS_INLINE Distances polar_distances(int x, int y) const {
    constexpr float spoke_angle = 6.2831853F / PolarLines::spokes;
    const float across = float(left + x) + 0.5F - rings.origin_x, down = float(top + y) + 0.5F - rings.origin_y;
    const float u = rings.u_by_x * across + rings.u_by_y * down, v = rings.v_by_x * across + rings.v_by_y * down;
    const float radius = sqrtf(u * u + v * v), angle = atan2f(v, u);
    if (radius == 0) return {0, 0, no_line};
    // How much (u, v) changes along a direction, for a pixel's step in the picture where that is most.
    const auto rate = [&](float along_u, float along_v) {
      const float by_x = along_u * rings.u_by_x + along_v * rings.v_by_x;
      const float by_y = along_u * rings.u_by_y + along_v * rings.v_by_y;
      return sqrtf(by_x * by_x + by_y * by_y);
    };
    const float outward = rate(u / radius, v / radius), sideways = rate(-v / radius, u / radius);
    const auto nearest = [&](float ring_step, float spoke_step) {
      const float ring = greater(rintf(radius / ring_step), 1.0F) * ring_step;
      return lesser(fabsf(radius - ring) / outward,
                    fabsf(angle - rintf(angle / spoke_step) * spoke_step) * radius / sideways);
    };
    return {nearest(0.5F, spoke_angle), nearest(1, 2 * spoke_angle), no_line};
  }

  FS_INLINE void operator()(int x, int y) const { paint(x, y, distances(lines[0], x, y), distances(lines[1], x, y)); }

  // Each line has a rim in the background's colour, which shows only over a picture and keeps it visible on any.
  FS_INLINE void paint(int x, int y, Distances a, Distances b) const {
    Distances net{no_line, no_line, no_line};
    if (grid)
      net = polar ? polar_distances(x, y) : Distances{lesser(a.minor, b.minor), lesser(a.major, b.major), no_line};
    const float minor = net.minor, major = net.major;
    const float tick = lesser(greater(a.major, b.axis - tick_reach()), greater(b.major, a.axis - tick_reach()));
    const float axis = axes ? lesser(lesser(a.axis, b.axis), tick) : no_line;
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

// The middles of a frame's lines, in the picture.
struct FrameEdges {
  float left, top, right, bottom;
};

// Clears all that lies outside a frame round an upright grid, and draws the frame with ticks below and to the left.
struct PaintFrame {
  static constexpr float major_tick = 5, minor_tick = 3;  // In line widths, from the middle of the frame's line.

  PaintGrid grid;
  FrameEdges edges;
  Rgba background;

  FS_INLINE bool is_tick(int family, int x, int y, float outward) const {
    if (outward > major_tick * grid.width) return false;
    const PaintGrid::Distances to = grid.distances(grid.lines[family], x, y);
    const bool has_minor = grid.lines[family].is_listed && outward <= minor_tick * grid.width;
    return (has_minor ? lesser(to.minor, to.major) : to.major) < grid.width / 2;
  }

  FS_INLINE void operator()(int x, int y) const {
    const float column = float(grid.left + x) + 0.5F, row = float(grid.top + y) + 0.5F, half = grid.width / 2;
    const float across = greater(edges.left - column, column - edges.right);
    const float down = greater(edges.top - row, row - edges.bottom);
    if (greater(across, down) < -half) return;
    const bool is_ink = greater(across, down) < half ||
                        (across < half && row > edges.bottom && is_tick(0, x, y, down)) ||
                        (down < half && column < edges.left && is_tick(1, x, y, across));
    grid.canvas.at(x, y) = is_ink ? grid.ink : background;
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
