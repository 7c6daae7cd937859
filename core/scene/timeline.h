// How a scene changes with time, as a plain value. core/files/tracks.h gives the scene at each moment.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/scene/colouring.h"
#include "core/scene/view.h"

namespace fieldscope {

// How a value goes from one key to the next.
enum class Easing { smooth, linear, ease, ease_in, ease_out, hold };

// As in a colouring, the gradient replaces the palette unless it is empty.
struct KeyColours {
  std::string palette;
  std::vector<GradientStop> gradient;

  bool operator==(const KeyColours&) const = default;
};

using KeyValue = std::variant<DecimalComplex, View, KeyColours>;

struct Keyframe {
  double time = 0;  // In seconds.
  KeyValue value;
  Easing easing = Easing::smooth;

  bool operator==(const Keyframe&) const = default;
};

struct Track {
  static constexpr size_t max_keys = 1000;

  std::optional<u32> layer;    // The id of the layer that the path starts from, if it does not start from the scene.
  std::string path;            // A number's, or "view", "parameters.NAME" or "colouring.gradient".
  std::vector<Keyframe> keys;  // At least one, all of one type, and each later than the one before.
  std::string along;           // Unless it is empty, the keys give t, and this gives the number: see route.h.

  bool operator==(const Track&) const = default;
};

enum class Repetition { once, loop, bounce };

struct Timeline {
  static constexpr size_t max_tracks = 256;
  static constexpr double min_seconds = 0.01, max_seconds = 36'000;
  static constexpr double least_gap = 1e-6;  // Between two keys, in seconds.

  std::vector<Track> tracks;
  std::optional<double> seconds;  // If not given, it ends at its last key.
  Repetition repeat = Repetition::once;
  double time = 0;  // Of the playhead.

  double last_key_time() const {
    double last = 0;
    for (const Track& track : tracks) last = std::max(last, track.keys.back().time);
    return last;
  }
  double length() const { return seconds.value_or(last_key_time()); }

  bool operator==(const Timeline&) const = default;
};

}  // namespace fieldscope
