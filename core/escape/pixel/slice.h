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
//
// An interlaced grid instead hands out every 16th sample each way, then the rest of every 8th, and so on, from one
// counter. That is for slow pictures, which then sharpen all over at once.
struct SampleGrid {
  static constexpr int strip_rows = 4;
  static constexpr int groups = 16;
  static constexpr int interlace_levels = 4, widest_interlace = 1 << interlace_levels;

  EscapeSample* samples;
  int width, height;
  float left, top, step;  // Sample (x, y) is at u = left + x * step, v = top - y * step.
  u64 width_reciprocal;   // 2^40 / width, rounded up; if it is interlaced, with the width in blocks.
  u32 blocks;             // Squares with a side of widest_interlace, if it is interlaced. Else 0.
  float* notes;           // For colouring formulas, `note_columns` a sample; or null.
  int note_columns;

  FS_INLINE float* notes_of(u32 sample) const {
    return notes == nullptr ? nullptr : notes + u64(sample) * note_columns;
  }
  FS_INLINE u32 blocks_across() const { return u32(width + widest_interlace - 1) / widest_interlace; }

  FS_INLINE u32 group_size(int group) const {
    if (blocks > 0) return group == 0 ? blocks << 2 * interlace_levels : 0;
    const u32 strips = (u32(height) + strip_rows - 1) / strip_rows;
    return (strips + groups - 1 - group) / groups * strip_rows * width;
  }

  // The last strip may reach below the picture.
  FS_INLINE SamplePlace place(int group, u32 number) const {
    if (blocks > 0) return interlaced_place(number);
    const u32 column = number / strip_rows;
    const auto strip = u32(column * width_reciprocal >> 40);
    return {int(column - strip * width), int((strip * groups + group) * strip_rows + number % strip_rows)};
  }

  // A level cuts each block into four times as many cells as the last, and adds three corners of each.
  FS_INLINE SamplePlace interlaced_place(u32 number) const {
    int level = 0;
    FS_UNROLL
    for (int finer = 1; finer < interlace_levels; ++finer) level += number >= blocks << 2 * finer ? 1 : 0;
    const u32 added = number - (blocks << 2 * level);
    const u32 cell = number < blocks ? number : added / 3, corner = number < blocks ? 0 : added % 3 + 1;
    const auto row = u32((cell >> level) * width_reciprocal >> 40);
    const u32 column = cell - (row * blocks_across() << level);
    const int shift = interlace_levels - 1 - level;
    const int x = int((2 * column + corner % 2) << shift), y = int((2 * row + corner / 2) << shift);
    return {x, x < width ? y : height};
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
constexpr int parked_bytes = 384;

struct Slice {
  SampleGrid grid;
  SliceQueue* queue;
  const void* resumed;  // Orbits that the slice before parked, with no gaps.
  void* parked;
  u32 phase;  // The slice's number, modulo 3.
  u32 budget_ns;
  bool is_selective;  // It takes only the samples whose fate is `wanted`.
  Fate wanted;

  FS_INLINE u32 next_phase(u32 ahead = 1) const { return (phase + ahead) % 3; }

  FS_INLINE bool wants(SamplePlace place) const {
    return place.y < grid.height && (!is_selective || grid.samples[grid.index(place)].fate == wanted);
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

FS_INLINE u64 glitch_key(EscapeSample sample, u32 index) { return (sample.count() + 1) << 32 | index; }

}  // namespace fieldscope
