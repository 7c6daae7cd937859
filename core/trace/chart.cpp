#include "core/trace/chart.h"

#include <algorithm>
#include <format>
#include <numbers>

#include "core/trace/digits.h"

namespace fieldscope {

Chart::Chart(const Scene& scene, Size size)
    : size_(size),
      is_logarithmic_(scene.figure.x.is_logarithmic(), scene.figure.y.is_logarithmic()),
      centre_(scene.view.center.re.to_double(), scene.view.center.im.to_double()) {
  const PixelAxes axes = pixel_axes(scene.view, size);
  to_plane_ = axes.to_plane() * std::ldexp(1.0, axes.exponent);
  const glm::dvec2 middle = values_at(middle_of(size)), far = far_corner_of(size);
  bounds_ = {Span{middle.x, middle.x}, Span{middle.y, middle.y}};
  for (const PixelPoint corner : {PixelPoint(0, 0), PixelPoint(far.x, 0), PixelPoint(0, far.y), far}) {
    const glm::dvec2 values = values_at(corner);
    for (const int axis : {0, 1}) bounds_[axis] = hull(bounds_[axis], {values[axis], values[axis]});
  }
}

bool Chart::is_readable() const {
  constexpr double finest_share = 1e-14, smallest_pixel = 1e-140, largest_value = 1e140;
  const glm::dvec2 pixel = pixel_at({bounds_[0].hi, bounds_[1].hi});
  return std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    const double size = bounds_[axis].magnitude();
    return size < largest_value && pixel[axis] > std::max(size * finest_share, smallest_pixel);
  });
}

glm::dvec2 Chart::values_at(PixelPoint pixel) const {
  glm::dvec2 values = centre_ + to_plane_ * (pixel - middle_of(size_));
  for (const int axis : {0, 1}) {
    if (is_logarithmic_[axis]) values[axis] = std::pow(10.0, values[axis]);
  }
  return values;
}

PixelPoint Chart::pixel_of(glm::dvec2 values) const {
  for (const int axis : {0, 1}) {
    if (is_logarithmic_[axis]) values[axis] = std::log10(std::max(values[axis], std::numeric_limits<double>::min()));
  }
  return middle_of(size_) + glm::inverse(to_plane_) * (values - centre_);
}

bool Chart::shows(glm::dvec2 values) const {
  const PixelPoint pixel = pixel_of(values);
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= size_.width && pixel.y <= size_.height;
}

glm::dvec2 Chart::pixel_at(glm::dvec2 values) const {
  glm::dvec2 change{std::hypot(to_plane_[0].x, to_plane_[1].x), std::hypot(to_plane_[0].y, to_plane_[1].y)};
  for (const int axis : {0, 1}) {
    if (is_logarithmic_[axis]) change[axis] *= std::numbers::ln10 * std::max(values[axis], bounds_[axis].lo);
  }
  return change;
}

std::optional<std::string> Chart::text_of(const PlaneBox& point) const {
  constexpr double usual_digits = 7, most_digits = 16, digits_past_pixel = 2, pixels_in_unit = 100;
  const glm::dvec2 pixel = pixel_at(middle_of(point));
  std::array<std::optional<std::string>, 2> texts;
  for (const int axis : {0, 1}) {
    const double wanted = std::ceil(std::log10(point[axis].magnitude() / pixel[axis])) + digits_past_pixel;
    if (std::isnan(wanted) || point[axis].width() > 2 * pixel[axis]) return std::nullopt;
    texts[axis] = right_digits(point[axis], static_cast<int>(std::clamp(wanted, usual_digits, most_digits)),
                               std::min(1.0, pixels_in_unit * pixel[axis]));
  }
  if (!texts[0] || !texts[1]) return std::nullopt;
  return std::format("({}, {})", *texts[0], *texts[1]);
}

}  // namespace fieldscope
