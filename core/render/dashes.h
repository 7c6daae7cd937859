// The rhythm of dashes, which a plot's kernel, its paths and its entry in a legend share.
#pragma once

#include "core/math/portable.h"
#include "core/scene/figure.h"

namespace fieldscope {

struct DashRhythm {
  float period;  // In columns along a level line, and in rows along an upright one.
  float share;   // Of the period that is ink, not counting round ends.
};

// A solid line has dashes too, where it bounds a strict inequality.
inline DashRhythm dash_rhythm(LineStyle style, float line_width) {
  if (style == LineStyle::dotted) return {greater(line_width * 2.2F, 4.0F), 0};
  return {greater(line_width * 4.8F, 10.0F), 0.36F};
}

}  // namespace fieldscope
