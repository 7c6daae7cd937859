// Colours a field's cells: real values through a colour map, complex ones by domain colouring.
#pragma once

#include "core/field/pixel/cell.h"
#include "core/math/colour.h"

namespace fieldscope {

struct PaintField {
  Canvas canvas;
  const Cell* cells;
  const Cell* survey;
  const Light* palette;  // From low to high, or once round the hues.
  Light background;      // Where the field is undefined.
  float background_opacity;
  bool is_polar;

  // Contours lie at whole values of level = (value - origin) * per_level. The origin is 0 where it can be, so that the
  // zero contour stays sharp among tiny values. The palette's place, from 0 to 1, is linear in the level.
  double origin, per_level;
  float origin_share, share_per_level;
  float contour_width;  // In pixels; 0 for none.

  FS_INLINE void operator()(int x, int y) const {
    const Cell cell = cell_at(x, y);
    const Light light = cell.is_pending() ? preview(x, y)
                        : is_polar        ? complex_pixel(x, y, cell)
                                          : real_pixel(x, y, cell);
    // Dither would speckle a pure white background.
    const bool is_bare = light.r == background.r && light.g == background.g && light.b == background.b;
    const bool is_undefined = !cell.is_pending() && (is_polar ? isnan(cell.polar().octaves) : isnan(cell.real()));
    put_pixel(canvas, x, y, light, is_undefined ? background_opacity : 1, is_bare ? 0.5F : dither_threshold(x, y));
  }

  // Pending outside the picture.
  FS_INLINE Cell cell_at(int x, int y) const {
    const bool inside = u32(x) < u32(canvas.width) && u32(y) < u32(canvas.height);
    return inside ? cells[static_cast<u64>(y) * canvas.width + x] : Cell{~u64{0}};
  }

  FS_INLINE float level_of(Cell cell) const { return float((cell.real() - origin) * per_level); }

  FS_INLINE Light map_colour(float level) const {
    const float share = origin_share + level * share_per_level;
    if (isnan(share)) return background;
    const float within = clamped(share, 0.0F, 1.0F);
    return canvas.deep != nullptr ? fine_colour(palette, within)
                                  : palette[int(rintf(within * (field_palette_size - 1)))];
  }

  FS_INLINE Light polar_colour(PolarValue value) const {
    return isnan(value.octaves) ? background : domain_colour(value, palette);
  }

  FS_INLINE Light preview(int x, int y) const {
    const auto place = [](int pixel, int size) {
      return clamped((float(pixel) + 0.5F) * survey_side / float(size) - 0.5F, 0.0F, survey_side - 1.001F);
    };
    const float u = place(x, canvas.width), v = place(y, canvas.height);
    const auto colour = [&](int right, int down) {
      const Cell cell = survey[(int(v) + down) * survey_side + int(u) + right];
      return is_polar ? polar_colour(cell.polar()) : map_colour(level_of(cell));
    };
    const float across = u - floorf(u);
    return mix(mix(colour(0, 0), colour(1, 0), across), mix(colour(0, 1), colour(1, 1), across), v - floorf(v));
  }

  // The change per pixel, where `change(cell)` is that to a neighbour. Of two opposite neighbours the one that differs
  // less counts, so that a jump or an edge is not taken for a steep slope.
  template <class Change>
  FS_INLINE float slope(int x, int y, const Change& change) const {
    const auto along = [&](int dx, int dy) {
      const float least = fminf(fabsf(change(cell_at(x - dx, y - dy))), fabsf(change(cell_at(x + dx, y + dy))));
      return least == least ? least : 0;
    };
    const float across = along(1, 0), down = along(0, 1);
    return sqrtf(across * across + down * down);
  }

  // How much of a pixel the lines at whole values of `level` cover. They fade where they crowd.
  FS_INLINE float contour(float level, float per_pixel) const {
    if (!(per_pixel > 0 && per_pixel < 1)) return 0;
    const float distance = fabsf(level - rintf(level)) / per_pixel;
    return clamped(contour_width / 2 + 0.5F - distance, 0.0F, 1.0F) *
           clamped(1.5F - 5 * contour_width * per_pixel, 0.0F, 1.0F);
  }

  FS_INLINE Light real_pixel(int x, int y, Cell cell) const {
    const float level = level_of(cell);
    const Light colour = map_colour(level);
    if (contour_width == 0 || !(fabsf(level) < infinity<float>())) return colour;
    const float cover = contour(level, slope(x, y, [&](Cell other) { return level_of(other) - level; }));
    if (cover == 0) return colour;
    // One line has one colour, dark or light to suit the ground at its level.
    const Light ground = map_colour(rintf(level));
    const bool on_dark = 0.2F * ground.r + 0.7F * ground.g + 0.1F * ground.b < 0.12F;
    return on_dark ? mix(colour, {1, 1, 1}, 0.3F * cover * cover)
                   : colour * ((1 - 0.55F * cover) * (1 - 0.55F * cover));
  }

  // The shade steps at each doubling of the modulus. Contours mark those steps, and every twelfth of a turn.
  FS_INLINE Light complex_pixel(int x, int y, Cell cell) const {
    const PolarValue value = cell.polar();
    if (isnan(value.octaves)) return background;
    const float rise = slope(x, y, [&](Cell other) { return other.polar().octaves - value.octaves; });
    const float past_step = value.octaves - rintf(value.octaves);
    const float sawtooth = past_step - clamped(past_step / greater(rise, 1e-9F), -0.5F, 0.5F);
    float brightness = mean_shade + 0.14F * sawtooth * clamped(1.5F - 4 * rise, 0.0F, 1.0F);
    if (contour_width > 0) {
      constexpr float rays = 12;
      const float spin = slope(x, y, [&](Cell other) {
        const float turn = other.polar().turns - value.turns;
        return turn - rintf(turn);
      });
      brightness *= 1 - 0.5F * greater(contour(value.octaves, rise), contour(value.turns * rays, spin * rays));
    }
    return domain_colour(value, palette, canvas.deep != nullptr) * (brightness * brightness);
  }
};

}  // namespace fieldscope
