// Where a moment lies among a track's keys, and the rule that makes velocity continuous across a key.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/scene/timeline.h"

namespace fieldscope {

// From the key of this index to the next.
struct Leg {
  size_t from;
  double seconds;
  Easing easing;
};

struct Passage {
  Leg leg;
  double share;  // Of the leg's time.
  std::optional<Leg> before, after;
};

// `time` must be from the first key's up to the last key's. If the keys wrap, the last leg leads into the first.
Passage passage_at(std::span<const Keyframe> keys, double time, bool wraps);

// The velocity at the key between two legs, as multiples of the mean velocity of each.
struct Junction {
  double of_in = 0, of_out = 0;
};
// Lengths are given as their log2. Between smooth legs the slower counts for more, so that a real number never passes
// its keys. Where only one is smooth, it takes the other's velocity. At the end of a track it is at rest.
Junction junction(const std::optional<Leg>& in, double log2_in, const std::optional<Leg>& out, double log2_out);

// What a cubic has gained at `share`, for a unit of: its rise, its first slope and its last slope.
struct Hermite {
  explicit Hermite(double share);

  double rise, first, last;
};

// The way from the leg's first key, as multiples of the differences across the leg before, the leg and the leg after.
std::array<double, 3> weights_of(const Passage& passage, const std::array<double, 3>& log2_lengths);

// On the path through `value` of each key's index.
double real_at(const Passage& passage, const std::function<double(size_t)>& value);

}  // namespace fieldscope
