// One short launch of escape-time work, and the queue that lets the next launch carry on.
//
// A slice runs an `Orbits` object: `State start(u, v)` begins the orbit of a point given in pixels from the picture's
// centre, and `EscapeSample advance(State&)` takes it one short round further, giving Fate::pending until it is over.
#pragma once

#include "core/escape/pixel/sample.h"

namespace fieldscope {

struct SamplePlace {
  int x, y;
};

// Samples are handed out column by column along strips four rows high, so that any 32 in a row are neighbours and
// tend to end together. The strips are dealt to several counters, because one would be a bottleneck.
struct SampleGrid {
  static constexpr int strip_rows = 4;
  static constexpr int groups = 16;

  EscapeSample* samples;
  int width, height;
  float left, top, step;  // Sample (x, y) is at u = left + x * step, v = top - y * step.
  u64 width_reciprocal;   // 2^40 / width, rounded up.

  FS_INLINE u32 group_size(int group) const {
    const u32 strips = (u32(height) + strip_rows - 1) / strip_rows;
    return (strips + groups - 1 - group) / groups * strip_rows * width;
  }

  // The last strip may reach below the picture.
  FS_INLINE SamplePlace place(int group, u32 number) const {
    const u32 column = number / strip_rows;
    const auto strip = u32(column * width_reciprocal >> 40);
    return {int(column - strip * width), int((strip * groups + group) * strip_rows + number % strip_rows)};
  }

  FS_INLINE u32 index(SamplePlace place) const { return u32(place.y) * width + place.x; }
  FS_INLINE float u(SamplePlace place) const { return fmaf(float(place.x), step, left); }
  FS_INLINE float v(SamplePlace place) const { return fmaf(float(place.y), -step, top); }
};

// All zero at the start of a pass.
struct SliceQueue {
  struct alignas(128) Counter {
    u32 taken;
  };

  Counter fresh[SampleGrid::groups];
  u32 parked[3];     // Slice k resumes parked[k % 3] orbits, parks into the next count, and clears the third.
  u32 last_parked;   // Which count the latest slice parked into.
  u64 worst_glitch;  // (badness + 1) << 32 | index, or zero if no sample glitched.
};

template <class State>
struct Parked {
  State state;
  u32 index;
};

// For each lane of the fullest launch. An orbit's Parked may be larger only if its kernel has fewer lanes.
constexpr int parked_bytes = 224;

struct Slice {
  SampleGrid grid;
  SliceQueue* queue;
  const void* resumed;  // Orbits that the slice before parked, with no gaps.
  void* parked;
  u32 phase;  // The slice's number, modulo 3.
  u32 budget_ns;
  bool only_glitched;

  FS_INLINE u32 next_phase(u32 ahead = 1) const { return (phase + ahead) % 3; }

  FS_INLINE bool wants(SamplePlace place) const {
    return place.y < grid.height && (!only_glitched || grid.samples[grid.index(place)].fate == Fate::glitched);
  }
};

constexpr int slice_block_threads = 256;
constexpr int most_slice_blocks_per_multiprocessor = 4;

template <class Orbits>
struct SliceJob {
  static constexpr int block_threads = slice_block_threads,
                       blocks_per_multiprocessor = Orbits::blocks_per_multiprocessor;

  Slice slice;
  Orbits orbits;
};

FS_INLINE u64 glitch_key(EscapeSample sample, u32 index) { return (u64(sample.count) + 1) << 32 | index; }

}  // namespace fieldscope
