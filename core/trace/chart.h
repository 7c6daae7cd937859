// Between a picture's pixels and the values of x and y, in doubles.
#pragma once

#include "core/scene/scene.h"
#include "core/trace/box_function.h"

namespace fieldscope {

class Chart {
 public:
  Chart(const Scene& scene, Size size);

  // Not so once a pixel is too small for doubles.
  bool is_readable() const;
  glm::dvec2 values_at(PixelPoint pixel) const;
  PixelPoint pixel_of(glm::dvec2 values) const;
  bool shows(glm::dvec2 values) const;
  // How much x and y change over a pixel there.
  glm::dvec2 pixel_at(glm::dvec2 values) const;
  // Holds the whole picture.
  const PlaneBox& bounds() const { return bounds_; }

  // As "(1.414214, 0)", with right digits only. Nothing if a coordinate has none.
  std::optional<std::string> text_of(const PlaneBox& point) const;

 private:
  Size size_;
  glm::bvec2 is_logarithmic_;
  glm::dvec2 centre_;
  glm::dmat2 to_plane_;
  PlaneBox bounds_;
};

inline glm::dvec2 middle_of(const PlaneBox& box) { return {box[0].middle(), box[1].middle()}; }

}  // namespace fieldscope
