// What is done with a cloud's counts: carrying them into wider ones, gauging them, and turning them into light.
#pragma once

#include "core/cloud/pixel/orbits.h"
#include "core/math/colour.h"
#include "core/math/fast_log.h"

namespace fieldscope {

// The planes lie one below another.
struct CarryCounts {
  u32* recent;
  u64* counts;
  int width;

  FS_INLINE void operator()(int x, int y) const {
    const u64 index = u64(y) * width + x;
    if (const u32 added = recent[index]; added != 0) {
      counts[index] += added;
      recent[index] = 0;
    }
  }
};

// With three limits there are three planes, for the orbits that escape by the lowest, by the next and by the highest.
struct CloudCounts {
  const u64* counts;
  int width, height;
  int planes_of[3];  // How many planes add up to each channel.

  FS_INLINE u64 at(int channel, int x, int y) const {
    u64 sum = 0;
    for (int plane = 0; plane < planes_of[channel]; ++plane) sum += counts[(u64(plane) * height + y) * width + x];
    return sum;
  }
};

// Each channel's mean count in the cells of a coarse grid, as a share of all visits.
struct GaugeCloud {
  static constexpr int most_samples_across = 24;

  CloudCounts cloud;
  const CloudTally* tally;
  int columns, rows;
  float* shares;

  // The channels' grids lie one below another.
  FS_INLINE void operator()(int column, int row_of_all) const {
    const int channel = row_of_all / rows, row = row_of_all % rows;
    const auto edge = [](int cell, int cells, int pixels) { return int(i64{cell} * pixels / cells); };
    const int left = edge(column, columns, cloud.width), right = edge(column + 1, columns, cloud.width);
    const int top = edge(row, rows, cloud.height), bottom = edge(row + 1, rows, cloud.height);
    const int skip_x = divide_up(right - left, most_samples_across),
              skip_y = divide_up(bottom - top, most_samples_across);
    u64 sum = 0;
    int samples = 0;
    for (int y = top; y < bottom; y += skip_y) {
      for (int x = left; x < right; x += skip_x, ++samples) sum += cloud.at(channel, x, y);
    }
    shares[row_of_all * columns + column] = sum == 0 ? 0 : float(sum) / float(samples) / float(tally->visits);
  }
};

struct CloudValues {
  CloudCounts cloud;
  double scale;
  double* values;

  FS_INLINE void operator()(int x, int y) const {
    values[u64(y) * cloud.width + x] = double(cloud.at(0, x, y)) * scale;
  }
};

struct CloudTone {
  Light colour;
  float opacity;
};

FS_INLINE CloudTone tone_between(CloudTone from, CloudTone to, float share) {
  return {mix(from.colour, to.colour, share), from.opacity + (to.opacity - from.opacity) * share};
}

struct PaintCloud {
  // The tone curve is a table over the base-2 logarithm of a count, relative to white.
  static constexpr int curve_size = 2048;
  static constexpr float lowest_octave = -40, highest_octave = 24;

  Canvas canvas;
  CloudCounts cloud;
  const CloudTally* tally;
  const CloudTone* curve;
  bool has_three_channels;
  // White grows with the work done, which only the device knows as it paints: with the orbits, if it is pinned, or
  // else with the visits.
  bool is_pinned;
  u64 orbits;
  float white_octaves[3];  // For each orbit, or each visit.

  FS_INLINE void operator()(int x, int y) const {
    const float done = is_pinned ? 0.5F * float(lesser(tally->taken, orbits) + tally->finished) : float(tally->visits);
    const float done_octaves = fast_log2(greater(done, 1.0F));
    const auto tone = [&](int channel) {
      const u64 count = cloud.at(channel, x, y);
      if (count == 0) return curve[0];
      const float octave = fast_log2(float(count)) - done_octaves - white_octaves[channel];
      const float place = clamped((octave - lowest_octave) * ((curve_size - 1) / (highest_octave - lowest_octave)),
                                  0.0F, curve_size - 1.001F);
      return tone_between(curve[int(place)], curve[int(place) + 1], place - float(int(place)));
    };
    const CloudTone first = tone(0);
    const Light ground = curve[0].colour,
                colour = has_three_channels ? Light{first.colour.r, tone(1).colour.g, tone(2).colour.b} : first.colour;
    // Dither would speckle the bare ground.
    const bool is_bare = colour.r == ground.r && colour.g == ground.g && colour.b == ground.b;
    put_pixel(canvas, x, y, colour, first.opacity, is_bare ? 0.5F : dither_threshold(x, y));
  }
};

}  // namespace fieldscope
