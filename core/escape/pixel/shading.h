// Turns one escape-time sample into a colour, and lights it by the slope of the smooth count around it.
#pragma once

#include "core/escape/pixel/index_tally.h"
#include "core/math/colour.h"
#include "core/scene/pixel/shade.h"

namespace fieldscope {

struct SampleImage {
  const EscapeSample* samples;  // Null if there is none.
  int width, height;

  FS_INLINE EscapeSample at(int x, int y) const { return samples[u64(y) * width + x]; }
};

// A place in an image whose samples are `spacing` pixels of the picture apart.
struct SampleSite {
  SampleImage image;
  int x, y;
  float spacing;

  FS_INLINE EscapeSample sample() const { return image.samples == nullptr ? sample_of(Fate::pending) : image.at(x, y); }
};

FS_INLINE float count_difference(u64 count, u64 from) { return float(i64(count - from)); }

struct Shading {
  static constexpr int palette_size = 2048;
  static constexpr int wheel_size = 256;
  static constexpr int periods_wheel = palette_size, basins_wheel = periods_wheel + wheel_size;
  static constexpr int rank_count = 33;

  const Light* palette;  // One turn of the palette, then the wheels of hues for periods and for basins.
  Shade shade;
  u64 low_count;
  float low_fraction, inverse_knee, inverse_range;
  float ranks[rank_count];  // Counts above the low one, rising strictly.
  float low_tone, inverse_tone_range;
  float turns, offset;
  bool periods;
  float inverse_filament_width;  // In pixels. Zero for no filaments.
  float light_x, light_y;        // Toward the light, with y up. Zero for no relief.
  IndexRules index_rules;
  bool is_tallied;
  const IndexRange* ranges;
  int range_count;

  FS_INLINE Light operator()(const SampleSite& site) const {
    const EscapeSample sample = site.sample();
    if (shade == Shade::indexed) return indexed(sample);
    if (!has_ended(sample)) return interior(sample);
    const Light colour = exterior(sample);
    const bool needs_slope = inverse_filament_width > 0 || light_x != 0 || light_y != 0;
    return needs_slope ? lit(colour, sample, site) : colour;
  }

 private:
  FS_INLINE Light indexed(EscapeSample sample) const {
    if (sample.fate == Fate::pending || sample.fate == Fate::glitched) return {0, 0, 0};
    const OrbitNumber number = is_tallied ? OrbitNumber::in(sample) : OrbitNumber::of(index_rules, sample);
    const int index = colour_index(number, ranges, range_count) + int(offset * IndexRules::colours);
    return palette[index * (palette_size / IndexRules::colours) & (palette_size - 1)];
  }

  FS_INLINE Light hue(int wheel, float turn) const {
    return palette[wheel + (int((turn + offset) * wheel_size) & (wheel_size - 1))];
  }

  FS_INLINE Light interior(EscapeSample sample) const {
    if (!periods || sample.count() == 0 || sample.fate == Fate::glitched) return {0.0005F, 0.0005F, 0.0015F};
    return hue(periods_wheel, float(u32(sample.count()) * 2654435769U >> 24) / 256) *
           0.3F;  // Golden-ratio steps keep near periods apart.
  }

  // Linear over the picture's first counts, and slower where they soar near the set.
  FS_INLINE float logarithm(float above) const {
    return copysignf(fast_log2(1 + fabsf(above) * inverse_knee), above) * inverse_range;
  }

  FS_INLINE float rank(float above) const {
    constexpr int last = rank_count - 1;
    if (above <= 0) return logarithm(above);
    if (above >= ranks[last]) return 1 + (logarithm(above) - logarithm(ranks[last])) / 4;
    int at = 0;
    FS_UNROLL
    for (int step = last / 2; step > 0; step /= 2) at += above >= ranks[at + step] ? step : 0;
    return (float(at) + (above - ranks[at]) / (ranks[at + 1] - ranks[at])) / last;
  }

  FS_INLINE Light exterior(EscapeSample sample) const {
    const float above =
        count_difference(sample.count(), low_count) + fmaf(float(sample.fraction), 1.0F / 65536, -low_fraction);
    const float tone = float(sample.tone) / EscapeSample::tones;
    const float share = watches_orbit(shade)        ? (tone - low_tone) * inverse_tone_range
                        : shade == Shade::histogram ? rank(above)
                                                    : logarithm(above);
    if (sample.fate == Fate::converged && !watches_orbit(shade)) {
      const float brightness = 1 / (1 + 2 * greater(share, 0.0F) * share * turns);
      return hue(basins_wheel, tone) * (brightness * brightness);
    }
    return palette[int(fmaf(share, turns, offset) * palette_size) & (palette_size - 1)];
  }

  struct Slope {
    float mean, steepest;
  };

  // From the neighbours on either side. The steeper side sees a filament that passes between two samples.
  FS_INLINE static Slope slope_along(EscapeSample own, const SampleSite& site, int dx, int dy) {
    Slope slope{0, 0};
    int sides = 0;
    FS_UNROLL
    for (int side = -1; side <= 1; side += 2) {
      const int x = site.x + side * dx;
      const int y = site.y + side * dy;
      if (x < 0 || y < 0 || x >= site.image.width || y >= site.image.height) continue;
      const EscapeSample other = site.image.at(x, y);
      if (other.fate == Fate::pending) continue;
      constexpr float cliff = 8;  // Into the set.
      const float rise =
          has_ended(other) ? count_difference(other.count(), own.count()) + float(other.fraction - own.fraction) / 65536
                           : cliff;
      slope = {slope.mean + float(side) * rise, greater(slope.steepest, fabsf(rise))};
      ++sides;
    }
    return {sides == 2 ? slope.mean / 2 : slope.mean, slope.steepest};
  }

  // The smooth count rises by one each time the distance to the set halves, so its slope gives both that distance and
  // the way to the set. Taking it from neighbours works for any map at any depth, and needs nothing recomputed.
  FS_INLINE Light lit(Light colour, EscapeSample sample, const SampleSite& site) const {
    const Slope right = slope_along(sample, site, 1, 0);
    const Slope up = slope_along(sample, site, 0, -1);
    if (light_x != 0 || light_y != 0) {
      constexpr float flat = 2e-4F;
      const float facing = -(right.mean * light_x + up.mean * light_y) /
                           sqrtf(right.mean * right.mean + up.mean * up.mean + flat * flat);
      const float shine = greater(facing, 0.0F) * facing;
      const float diffuse = 0.8F + 0.3F * facing;
      colour = colour * (diffuse * diffuse + 0.5F * shine * shine);
    }
    if (inverse_filament_width > 0) {
      const float steepness = sqrtf(right.steepest * right.steepest + up.steepest * up.steepest);
      const float widths_away = lesser(site.spacing * inverse_filament_width / (float(ln2) * steepness + 1e-6F), 1.0F);
      // Not quite to black, so that where filaments crowd together their colours still show.
      colour = colour * fmaf(0.94F * widths_away * widths_away, 3 - 2 * widths_away, 0.06F * sqrtf(sqrtf(widths_away)));
    }
    return colour;
  }
};

}  // namespace fieldscope
