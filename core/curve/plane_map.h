// Takes points of the plane to a picture's pixels and back, in doubles. All geometry is placed through it.
#pragma once

#include <array>
#include <numbers>

#include "core/scene/figure.h"
#include "core/scene/view.h"

namespace fieldscope {

// The values of x and y. Along a logarithmic axis, the view's coordinate is the logarithm of that.
using PlanePoint = glm::dvec2;

inline bool is_finite(glm::dvec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

class PlaneMap {
 public:
  PlaneMap(const View& view, Size size, LogarithmicAxes logarithmic = {});

  Size size() const { return size_; }
  // Not finite for a point that has no place.
  PixelPoint to_pixel(PlanePoint point) const {
    if (logarithmic_.x) point.x = std::log10(point.x);
    if (logarithmic_.y) point.y = std::log10(point.y);
    return middle_ + to_pixels_ * (point - centre_);
  }
  PlanePoint to_plane(PixelPoint pixel) const {
    const glm::dvec2 at = centre_ + to_plane_ * (pixel - middle_);
    return {logarithmic_.x ? std::pow(10.0, at.x) : at.x, logarithmic_.y ? std::pow(10.0, at.y) : at.y};
  }
  // Where the view's coordinates are 0.
  PixelPoint origin() const { return middle_ - to_pixels_ * centre_; }
  // How fast the pixel moves when `point` has this velocity.
  glm::dvec2 pixel_velocity(PlanePoint point, glm::dvec2 velocity) const {
    return to_pixels_ * (velocity / stretch_at(point));
  }
  // The change in each coordinate of `point` that moves it by a pixel.
  glm::dvec2 pixel_size(PlanePoint point) const { return pixel_ * stretch_at(point); }

  bool holds(PixelPoint pixel, double margin = 0) const {
    return pixel.x >= -margin && pixel.y >= -margin && pixel.x <= size_.width + margin &&
           pixel.y <= size_.height + margin;
  }
  // The least and the greatest coordinates that show, or lie within `margin` pixels of the picture.
  std::array<PlanePoint, 2> bounds(double margin) const;
  // Whether doubles tell neighbouring pixels well apart.
  bool is_resolved() const;

  // The other members follow from these, and in a view that is too deep they are NaN.
  bool operator==(const PlaneMap& other) const {
    return size_ == other.size_ && logarithmic_ == other.logarithmic_ && centre_ == other.centre_ &&
           to_plane_ == other.to_plane_;
  }

 private:
  // How much faster the values change than the view's coordinates.
  glm::dvec2 stretch_at(PlanePoint point) const {
    return {logarithmic_.x ? std::abs(point.x) * std::numbers::ln10 : 1,
            logarithmic_.y ? std::abs(point.y) * std::numbers::ln10 : 1};
  }

  Size size_;
  LogarithmicAxes logarithmic_;
  PixelPoint middle_;
  glm::dvec2 centre_, pixel_;
  glm::dmat2 to_plane_, to_pixels_;
};

}  // namespace fieldscope
