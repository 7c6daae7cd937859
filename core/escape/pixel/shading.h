// Turns one escape-time sample into a colour, from its own values and the slope of the smooth count around it.
#pragma once

#include "core/escape/pixel/index_tally.h"
#include "core/math/colour.h"
#include "core/scene/pixel/shade.h"

namespace fieldscope {

struct SampleImage {
  const EscapeSample* samples;  // Null if there is none.
  int width, height;
  const float* notes = nullptr;  // As in SampleGrid.
  int note_columns = 0;
  const float* places = nullptr;  // On the palette, if formulas give them.

  FS_INLINE bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  FS_INLINE u64 index(int x, int y) const { return u64(y) * width + x; }
  FS_INLINE EscapeSample at(int x, int y) const { return samples[index(x, y)]; }
  FS_INLINE const float* notes_at(int x, int y) const { return notes + index(x, y) * note_columns; }
};

// A place in an image whose samples are `spacing` pixels of the picture apart.
struct SampleSite {
  SampleImage image;
  int x, y;
  float spacing;

  FS_INLINE EscapeSample sample() const { return image.samples == nullptr ? sample_of(Fate::pending) : image.at(x, y); }
};

FS_INLINE float count_difference(u64 count, u64 from) { return float(i64(count - from)); }

// Of the smooth count.
FS_INLINE float rise_between(EscapeSample from, EscapeSample to) {
  return count_difference(to.count(), from.count()) + float(to.fraction - from.fraction) / 65536;
}

// Light that is already multiplied by its opacity.
struct alignas(16) Tint {
  Light light;
  float opacity;

  FS_INLINE Tint lit(float brightness) const { return {light * brightness, opacity}; }
  FS_INLINE Tint operator*(float share) const { return {light * share, opacity * share}; }
  FS_INLINE Tint operator+(Tint other) const { return {light + other.light, opacity + other.opacity}; }
  FS_INLINE Light straight() const { return light * (1 / greater(opacity, 1e-6F)); }
};

struct Shading {
  static constexpr int palette_size = 2048;
  static constexpr int wheel_size = 256;
  static constexpr int periods_wheel = palette_size, basins_wheel = periods_wheel + wheel_size;
  static constexpr int rank_count = 33, last_rank = rank_count - 1;

  const Tint* palette;  // One turn of the palette, then the wheels of hues for periods and for basins.
  Shade shade;
  u64 low_count;
  float low_fraction, inverse_knee, inverse_range;
  float ranks[rank_count];   // Counts above the low one, rising strictly; their logarithms if they have places.
  float places[rank_count];  // As in ColourFit.
  bool has_places;
  u32 cycle_length;  // Zero if the fit decides.
  float low_tone, inverse_tone_range;
  float turns, offset;
  float level_turns, density;  // `turns` is their product, unless the cycle's length is fixed.
  bool blends_entries;         // Of the palette, for a picture that has more levels than it.
  bool is_translucent;
  float inside_opacity;
  bool periods;
  float log2_usual_slope;  // In counts a pixel.
  float detail, lift;      // In turns: the most that the slope adds or takes, and one added to all.
  float texture_fade;      // How fully a texture gives way to the count where neighbours' orbits end too far apart.
  float filament_slope;    // Steeper places darken. Zero for no filaments.
  u32 contour_spacing;     // A power of two, or zero for no equipotentials.
  float contour_width;     // In pixels.
  float light_x, light_y;  // Toward the light, with y up. Zero for no relief.
  float relief_gain, relief_bias, gloss;
  IndexRules index_rules;
  bool is_tallied;
  const IndexRange* ranges;
  int range_count;

  FS_INLINE Tint operator()(const SampleSite& site) const {
    const EscapeSample sample = site.sample();
    if (shade == Shade::indexed) return indexed(sample);
    const float place = site.image.places != nullptr ? site.image.places[site.image.index(site.x, site.y)] : -1;
    const bool has_place = place >= 0;
    if (!has_ended(sample)) return has_place ? entry(place + offset) * inside_opacity : interior(sample);
    const bool is_lit = light_x != 0 || light_y != 0;
    if (!(is_lit || filament_slope > 0 || contour_spacing > 0 || (!has_place && (detail > 0 || texture_fade > 0))))
      return has_place ? entry(place + offset) : exterior(sample, own_share(sample), 0);

    const Slopes slopes = slopes_at(site);
    Tint colour = has_place ? entry(place + offset) : detailed(sample, slopes.steepness);
    if (is_lit) colour = colour.lit(lighting(slopes.right, slopes.up));
    if (filament_slope > 0) colour = colour.lit(filament_shadow(slopes.steepness));
    return contour_spacing > 0 ? with_contour(colour, sample, slopes.steepness) : colour;
  }

  struct Slopes {
    float right, up;
    float steepness;  // In counts a pixel.
  };

  // The smooth count rises by one each time the distance to the set halves, so its slope gives both that distance and
  // the way to the set. Taking it from neighbours works for any map at any depth, and needs nothing recomputed.
  FS_INLINE static Slopes slopes_at(const SampleSite& site) {
    const Slope right = slope_along(site.sample(), site, 1, 0), up = slope_along(site.sample(), site, 0, -1);
    return {right.mean, up.mean,
            sqrtf(right.steepest * right.steepest + up.steepest * up.steepest) / site.spacing + 1e-6F};
  }

  // For formulas: the place that the shade gives at a density of 1, and the count's share of the picture below it.
  FS_INLINE float level(const SampleSite& site) const {
    const float shift = detail > 0 ? detail_shift(fast_log2(slopes_at(site).steepness)) : lift;
    return fmaf(own_share(site.sample()), level_turns, shift);
  }
  FS_INLINE float rank(EscapeSample sample) const { return equalised(above_low_count(sample)); }

#if !defined(__CUDACC__)
  bool has_same_levels(const Shading& other) const {
    for (int at = 0; at < rank_count; ++at) {
      if (ranks[at] != other.ranks[at] || places[at] != other.places[at]) return false;
    }
    return shade == other.shade && low_count == other.low_count && low_fraction == other.low_fraction &&
           inverse_knee == other.inverse_knee && cycle_length == other.cycle_length && low_tone == other.low_tone &&
           inverse_tone_range == other.inverse_tone_range && log2_usual_slope == other.log2_usual_slope &&
           detail == other.detail && lift == other.lift;
  }
#endif

 private:
  FS_INLINE static float smooth_step(float share) {
    const float within = clamped(share, 0.0F, 1.0F);
    return within * within * (3 - 2 * within);
  }

  FS_INLINE Tint indexed(EscapeSample sample) const {
    if (sample.fate == Fate::pending || sample.fate == Fate::glitched) return {{0, 0, 0}, 1};
    const OrbitNumber number = is_tallied ? OrbitNumber::in(sample) : OrbitNumber::of(index_rules, sample);
    const int index = colour_index(number, ranges, range_count) + int(offset * IndexRules::colours);
    return palette[index * (palette_size / IndexRules::colours) & (palette_size - 1)];
  }

  FS_INLINE Tint entry(float turn) const {
    const float place = turn * palette_size;
    if (!blends_entries) return palette[int(place) & (palette_size - 1)];
    // An entry stands for the stretch that follows it.
    const float below = floorf(place - 0.5F), share = place - 0.5F - below;
    return palette[int(below) & (palette_size - 1)] * (1 - share) +
           palette[(int(below) + 1) & (palette_size - 1)] * share;
  }

  FS_INLINE Tint hue(int wheel, float turn) const {
    return palette[wheel + (int((turn + offset) * wheel_size) & (wheel_size - 1))];
  }

  FS_INLINE Tint interior(EscapeSample sample) const {
    if (!periods || sample.count() == 0 || sample.fate == Fate::glitched)
      return Tint{{0.0005F, 0.0005F, 0.0015F}, 1} * inside_opacity;
    // Golden-ratio steps keep near periods apart.
    return hue(periods_wheel, float(u32(sample.count()) * 2654435769U >> 24) / 256).lit(0.3F) * inside_opacity;
  }

  // Linear over the picture's first counts, and slower where they soar near the set.
  FS_INLINE float logarithm(float above) const {
    return copysignf(fast_log2(1 + fabsf(above) * inverse_knee), above) * inverse_range;
  }

  // For a value between the first rank and the last: from 0 to the last's number.
  FS_INLINE float rank_of(float value) const {
    int at = 0;
    FS_UNROLL
    for (int step = last_rank / 2; step > 0; step /= 2) at += value >= ranks[at + step] ? step : 0;
    return float(at) + (value - ranks[at]) / (ranks[at + 1] - ranks[at]);
  }

  FS_INLINE float equalised(float above) const {
    if (above <= 0) return logarithm(above);
    if (above >= ranks[last_rank]) return 1 + (logarithm(above) - logarithm(ranks[last_rank])) / 4;
    return rank_of(above) / last_rank;
  }

  FS_INLINE float placed(float level) const {
    const float within = clamped(level, 0.0F, ranks[last_rank]), rank = rank_of(within);
    const int at = lesser(int(rank), last_rank - 1);
    return fmaf(rank - float(at), places[at + 1] - places[at], places[at]) + (level - within);
  }

  // In whole counts first, so that a short cycle keeps its place however high they are.
  FS_INLINE static float past_multiple(EscapeSample sample, u32 step) {
    return fmaf(float(sample.fraction), 1.0F / 65536, float(sample.count() % step));
  }

  FS_INLINE float above_low_count(EscapeSample sample) const {
    return count_difference(sample.count(), low_count) + fmaf(float(sample.fraction), 1.0F / 65536, -low_fraction);
  }

  FS_INLINE float count_share(EscapeSample sample) const {
    if (cycle_length > 0) return past_multiple(sample, cycle_length) / float(cycle_length);
    const float above = above_low_count(sample);
    if (shade == Shade::histogram) return equalised(above);
    return has_places ? placed(logarithm(above)) : logarithm(above);
  }

  FS_INLINE float own_share(EscapeSample sample) const {
    if (!watches_orbit(shade)) return count_share(sample);
    return (float(sample.tone) / EscapeSample::tones - low_tone) * inverse_tone_range;
  }

  // `shift` is in turns of the palette, so that density does not multiply it.
  FS_INLINE Tint exterior(EscapeSample sample, float share, float shift) const {
    if (sample.fate == Fate::converged && !watches_orbit(shade)) {
      const float brightness = 1 / (1 + 2 * greater(share, 0.0F) * share * turns);
      return hue(basins_wheel, float(sample.tone) / EscapeSample::tones).lit(brightness * brightness);
    }
    return entry(fmaf(share, turns, offset + shift));
  }

  // In a dense view, the count's rise across the picture dwarfs what the structure adds to it. Its slope does show the
  // structure, once it is measured against what is usual there.
  FS_INLINE float detail_shift(float log2_slope) const {
    constexpr float reach = 2.5F;  // Octaves of slope that take up most of the shift.
    const float octaves = log2_slope - log2_usual_slope;
    return fmaf(detail, octaves / sqrtf(octaves * octaves + reach * reach), lift);
  }

  FS_INLINE Tint detailed(EscapeSample sample, float steepness) const {
    const float log2_slope = fast_log2(steepness), shift = detail_shift(log2_slope);
    const Tint own = exterior(sample, own_share(sample), shift);
    const float faded = texture_fade * smooth_step(log2_slope / 2 + 1);
    return faded > 0 ? own * (1 - faded) + exterior(sample, count_share(sample), shift) * faded : own;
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
      if (!site.image.holds(x, y)) continue;
      const EscapeSample other = site.image.at(x, y);
      if (other.fate == Fate::pending) continue;
      constexpr float cliff = 8;  // Into the set.
      const float rise = has_ended(other) ? rise_between(own, other) : cliff;
      slope = {slope.mean + float(side) * rise, greater(slope.steepest, fabsf(rise))};
      ++sides;
    }
    return {sides == 2 ? slope.mean / 2 : slope.mean, slope.steepest};
  }

  FS_INLINE float lighting(float right, float up) const {
    constexpr float flat = 2e-4F;
    const float toward = -(right * light_x + up * light_y) / sqrtf(right * right + up * up + flat * flat);
    const float facing = greater(fmaf(toward, relief_gain, relief_bias), -2.5F);
    const float shine = greater(facing, 0.0F) * facing;
    const float diffuse = 0.8F + 0.3F * facing;
    return diffuse * diffuse + 0.5F * gloss * shine * shine;
  }

  // Not quite to black, so that where filaments crowd together their colours still show.
  FS_INLINE float filament_shadow(float steepness) const {
    const float widths_away = lesser(filament_slope / steepness, 1.0F);
    return fmaf(0.94F, smooth_step(widths_away), 0.06F * sqrtf(sqrtf(widths_away)));
  }

  // Lines fade out where they would run together.
  FS_INLINE Tint with_contour(Tint tint, EscapeSample sample, float steepness) const {
    const float past = past_multiple(sample, contour_spacing), spacing = float(contour_spacing);
    const float pixels_away = lesser(past, spacing - past) / steepness,
                widths_apart = spacing / (steepness * contour_width);
    const float cover =
        clamped(contour_width / 2 + 0.5F - pixels_away, 0.0F, 1.0F) * smooth_step(widths_apart / 3 - 0.7F);
    const Light colour = tint.light;
    const bool is_bright = colour.r + 2 * colour.g > 0.9F;
    const Light ink = is_bright ? colour * 0.1F : colour * 0.5F + Light{0.45F, 0.45F, 0.45F} * tint.opacity;
    return {colour * (1 - cover) + ink * cover, tint.opacity};
  }
};

}  // namespace fieldscope
