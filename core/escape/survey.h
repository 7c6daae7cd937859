// What a picture's coarse pass says about its range of counts, and whether its iteration limit is high enough.
#pragma once

#include <optional>
#include <span>

#include "core/escape/pixel/slice.h"
#include "core/scene/colouring.h"

namespace fieldscope {

struct Survey {
  static constexpr u64 first_automatic_limit = 1024;

  // Whether the limit is surely high enough. Much quicker than a whole survey.
  static bool is_decided(std::span<const EscapeSample> samples);

  // If most samples glitched, one of those.
  static std::optional<SamplePlace> lost_sample(std::span<const EscapeSample> samples, int width);

  // `height` is that of the picture, in distances between the samples.
  Survey(std::span<const EscapeSample> samples, int width, double height);

  // A higher limit to try after `limit`, unless this one would leave the picture as good as unchanged.
  std::optional<u64> higher_limit(u64 limit, u64 reference_length) const;

  // A few stray samples, as on a fixed point, make no picture, and their counts say nothing of the rest.
  bool shows_something() const { return ended_share >= 0.01; }

  std::optional<ColourFit> fit;  // Absent if no orbit ended.
  double undecided_share = 0, ended_share = 0;
};

}  // namespace fieldscope
