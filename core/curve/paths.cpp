#include "core/curve/paths.h"

#include <algorithm>
#include <glm/common.hpp>

namespace fieldscope {

void PathClipper::line_to(PixelPoint point) {
  constexpr double out_of_reach = 1e150;  // Differences and their products must stay finite.
  if (!(std::abs(point.x) < out_of_reach && std::abs(point.y) < out_of_reach)) return lift();
  if (PixelPoint from = last_, to = point; is_open_ && holds(point)) {
    paths_->back().push_back(point);
    ++points_kept_;
  } else if (has_last_ && clip(from, to)) {
    if (!is_open_) paths_->push_back({from});
    paths_->back().push_back(to);
    ++points_kept_;
    is_open_ = holds(point);
  } else {
    is_open_ = false;
  }
  last_ = point;
  has_last_ = true;
}

// Each end is moved onto the edge by measuring from the end that is nearer to it, so that a far one costs no digits.
bool PathClipper::clip(PixelPoint& from, PixelPoint& to) const {
  for (const int axis : {0, 1}) {
    for (const double side : {-1.0, 1.0}) {
      const double edge = side < 0 ? -margin : far_corner_[axis];
      const double from_past = side * (from[axis] - edge), to_past = side * (to[axis] - edge);
      if (from_past > 0 && to_past > 0) return false;
      if (from_past <= 0 && to_past <= 0) continue;
      PixelPoint crossing = std::abs(from_past) < std::abs(to_past)
                                ? from + (to - from) * (from_past / (from_past - to_past))
                                : to + (from - to) * (to_past / (to_past - from_past));
      crossing[axis] = edge;
      (from_past > 0 ? from : to) = crossing;
    }
  }
  return true;
}

void PathClipper::draw(std::span<const PixelPoint> points) {
  lift();
  for (const PixelPoint point : points) line_to(point);
  lift();
}

bool PathClipper::misses(std::span<const PixelPoint> points, double slack) const {
  PixelPoint low = points[0], high = low;
  for (const PixelPoint point : points) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  return high.x + slack < -margin || high.y + slack < -margin || low.x - slack > far_corner_.x ||
         low.y - slack > far_corner_.y;
}

Paths dashed(const Paths& paths, std::span<const float> dashes) {
  constexpr size_t most_dashes = 1'000'000;  // So many overlap until they look solid.
  Paths cut;
  for (const Drawing::Path& path : paths) {
    size_t dash = 0;
    double left = dashes[0];
    cut.push_back({path[0]});
    for (size_t at = 1; at < path.size(); ++at) {
      const glm::dvec2 way = path[at] - path[at - 1];
      const double length = length_of(way);
      double done = 0;
      while (length - done > left) {
        done += left;
        if (dash % 2 != 0) cut.emplace_back();
        cut.back().push_back(path[at - 1] + way * (done / length));
        left = dashes[++dash % dashes.size()];
      }
      left -= length - done;
      if (dash % 2 == 0) cut.back().push_back(path[at]);
      if (cut.size() > most_dashes) return paths;
    }
  }
  return cut;
}

std::array<PixelPoint, 5> arrow_head(PixelPoint tip, glm::dvec2 direction, double line_width, double most_length) {
  constexpr double widths_long = 3.4, widths_aside = 1.1;
  const glm::dvec2 along = direction / length_of(direction), across{-along.y, along.x};
  const double unit = std::min(line_width, most_length / widths_long);
  const PixelPoint point = tip - along * (line_width / 2), base = point - along * (widths_long * unit);
  return {point, base + across * (widths_aside * unit), base - across * (widths_aside * unit), point, base};
}

void mark_pixels(const Paths& paths, PixelPoint corner, Size size, std::span<float> pixels) {
  for (const Drawing::Path& path : paths) {
    for (size_t at = 1; at < path.size(); ++at) {
      PixelPoint from = path[at - 1] - corner, to = path[at] - corner;
      if (from.x > to.x) std::swap(from, to);
      const double slope = (to.y - from.y) / (to.x - from.x);
      const int last = std::min(int(std::floor(to.x)), size.width - 1);
      for (int x = std::max(int(std::floor(from.x)), 0); x <= last; ++x) {
        const double enters = x <= from.x ? from.y : from.y + slope * (x - from.x);
        const double leaves = x + 1 > to.x ? to.y : from.y + slope * (x + 1 - from.x);
        const int bottom = std::min(int(std::floor(std::max(enters, leaves))), size.height - 1);
        for (int y = std::max(int(std::floor(std::min(enters, leaves))), 0); y <= bottom; ++y)
          pixels[size_t(y) * size.width + x] = 1;
      }
    }
  }
}

}  // namespace fieldscope
