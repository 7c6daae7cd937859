// The points of a curve that are worth reading off: its roots, extrema, intercepts and intersections.
#pragma once

#include "core/trace/chart.h"
#include "core/trace/effort.h"

namespace fieldscope {

// In the order in which a label names them.
enum class MarkKind { root, y_intercept, maximum, minimum, rightmost, leftmost, intersection };

struct Mark {
  PlaneBox place;               // Holds the point.
  std::string coordinates;      // With right digits only.
  std::vector<MarkKind> kinds;  // All that it is.

  // As "Root, minimum".
  std::string name() const;
};

struct Marks {
  static constexpr size_t most = 200;

  std::vector<Mark> points;  // From left to right. None, if there would be more than `most`.
  bool is_complete = true;   // Not so if there are too many, or the effort ran out.
};

// Those of one layer that lie in the picture. Its intersections are with all other visible layers.
Marks marks_of(const Scene& scene, size_t layer, Size picture, Effort effort = Effort());

}  // namespace fieldscope
