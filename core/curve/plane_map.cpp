#include "core/curve/plane_map.h"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace fieldscope {

PlaneMap::PlaneMap(const View& view, Size size, LogarithmicAxes logarithmic)
    : size_(size),
      logarithmic_(logarithmic),
      middle_(middle_of(size)),
      centre_(view.center.re.to_double(), view.center.im.to_double()) {
  const PixelAxes axes = pixel_axes(view, size);
  to_plane_ = axes.to_plane() * std::ldexp(1.0, axes.exponent);
  to_pixels_ = glm::inverse(axes.to_plane()) * std::ldexp(1.0, -axes.exponent);
  for (const int axis : {0, 1}) pixel_[axis] = 1 / std::max(std::abs(to_pixels_[axis].x), std::abs(to_pixels_[axis].y));
}

std::array<PlanePoint, 2> PlaneMap::bounds(double margin) const {
  PlanePoint low = to_plane(middle_of(size_)), high = low;
  for (const double x : {-margin, size_.width + margin}) {
    for (const double y : {-margin, size_.height + margin}) {
      low = glm::min(low, to_plane({x, y}));
      high = glm::max(high, to_plane({x, y}));
    }
  }
  return {low, high};
}

bool PlaneMap::is_resolved() const {
  constexpr double finest = 1e-14;  // About 50 units in the last place.
  const glm::dvec2 pixel = pixel_size(to_plane(middle_of(size_))), middle = to_plane(middle_of(size_));
  return pixel.x > finest * std::abs(middle.x) && pixel.y > finest * std::abs(middle.y);
}

}  // namespace fieldscope
