// Turns a drawing into the segments, sprites and launches that put it into pixels.
#pragma once

#include <stop_token>

#include "core/curve/labels.h"
#include "core/curve/pixel/strokes.h"

namespace fieldscope {

// Places count from the corner of the part of the picture that is drawn.
struct InkPlan {
  static constexpr size_t max_sprite_pixels = size_t{1} << 26;

  struct Task {
    enum class Kind {
      cover,  // `count` segments, from the point `first`.
      lay,    // Makes ink of what is covered, which lies in `box`.
      stamp,  // `count` stamps that do not overlap.
    };

    Kind kind;
    double cost = 0;  // In pixels visited.
    size_t first = 0, count = 0;
    float half_width = 0;
    Box box{};
    Rgba colour{};
  };

  Box box{};  // Holds all the ink. Stamps count from its corner.
  std::vector<StrokePoint> points;
  std::vector<Stamp> stamps;
  std::vector<Rgba> atlas;
  std::vector<Task> tasks;
  bool lacks_labels = false;
};

// The drawing has strokes, dots and labels.
InkPlan plan_ink(const Drawing& drawing, Box part, LabelFonts& fonts, const std::stop_token& stop);

}  // namespace fieldscope
