// Broken lines in a picture's pixels: clipping them, cutting them into dashes, and the heads of arrows.
#pragma once

#include <span>

#include "core/curve/plane_map.h"
#include "core/render/drawing.h"

namespace fieldscope {

using Paths = std::vector<Drawing::Path>;

// Keeps what is drawn within a margin round the picture. Its points may lie any distance outside.
class PathClipper {
 public:
  static constexpr double margin = 40;  // More than half the widest line.

  PathClipper(Size size, Paths& paths) : far_corner_(far_corner_of(size) + margin), paths_(&paths) {}

  // A point that is not finite breaks the line.
  void line_to(PixelPoint point);
  void lift() { has_last_ = is_open_ = false; }
  bool is_at(PixelPoint point) const { return has_last_ && point == last_; }
  void draw(std::span<const PixelPoint> points);
  // Whether all that is within `slack` of the box round these points is left out.
  bool misses(std::span<const PixelPoint> points, double slack) const;
  size_t points_kept() const { return points_kept_; }

 private:
  bool holds(PixelPoint point) const {
    return point.x >= -margin && point.y >= -margin && point.x <= far_corner_.x && point.y <= far_corner_.y;
  }
  bool clip(PixelPoint& from, PixelPoint& to) const;

  PixelPoint far_corner_, last_;
  Paths* paths_;
  bool has_last_ = false, is_open_ = false;  // The last path ends at the last point.
  size_t points_kept_ = 0;
};

// `dashes` is as in a Drawing.
Paths dashed(const Paths& paths, std::span<const float> dashes);

// An outline that a line of this width fills, with the help of the shaft. Its ink ends at `tip`.
std::array<PixelPoint, 5> arrow_head(PixelPoint tip, glm::dvec2 direction, double line_width, double most_length);

// Sets to 1 each pixel that a path passes through. `corner` is the place of the first pixel among the paths.
void mark_pixels(const Paths& paths, PixelPoint corner, Size size, std::span<float> pixels);

}  // namespace fieldscope
