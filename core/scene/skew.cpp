#include "core/scene/skew.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fieldscope {
namespace {

// The rotation or reflection nearest to `m`.
ViewTransform rigid_part(const ViewTransform& m) {
  const double hand = glm::determinant(m) < 0 ? -1 : 1;
  const glm::dvec2 sum = m[0] + glm::dvec2(m[1].y, -m[1].x) * hand, first = sum / length_of(sum);
  return {first, glm::dvec2(-first.y, first.x) * hand};
}

double scale_of(const ViewTransform& m) { return std::sqrt(std::abs(glm::determinant(m))); }

}  // namespace

Skew skew_of(const ViewTransform& transform) {
  constexpr double unnoticed = 1e-9;
  const ViewTransform rigid = rigid_part(transform);
  const ViewTransform stretch = transform * ViewTransform(rigid[0].x, rigid[1].x, rigid[0].y, rigid[1].y);
  const glm::dvec2 uneven{stretch[0].x - stretch[1].y, stretch[0].y + stretch[1].x};
  const double factor = (stretch[0].x + stretch[1].y + length_of(uneven)) / 2 / scale_of(transform);
  if (!(factor > 1 + unnoticed)) return {};
  return {std::min(factor, Skew::max_factor), std::atan2(uneven.y, uneven.x) * 90 / std::numbers::pi};
}

ViewTransform with_skew(const ViewTransform& transform, Skew skew) {
  // The determinant of a strong skew is uncertain, and its error must not pile up as a slider is dragged.
  const double scale = std::abs(scale_of(transform) - 1) < 1e-3 ? 1 : scale_of(transform);
  return stretch_along(skew.degrees, skew.factor) * rigid_part(transform) * scale;
}

}  // namespace fieldscope
