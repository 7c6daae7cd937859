#include "core/overlay/grid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/overlay/outlines.h"
#include "core/overlay/scaled_ticks.h"

namespace fieldscope {
namespace {

std::optional<PolarLines> polar_lines(const Axes& axes, const View& view, Size size) {
  constexpr double farthest_origin = 30'000, most_stretch = 40;
  const PixelPoint origin = pixel_of(view, size, {});
  if (axes[0].ticks.lines || axes[1].ticks.lines || !(length_of(origin - middle_of(size)) < farthest_origin))
    return std::nullopt;
  const glm::dmat2 to_plane = pixel_axes(view, size).to_plane(), rows = glm::transpose(to_plane);
  const double across = length_of(rows[0]), down = length_of(rows[1]);
  if (std::abs(glm::determinant(to_plane)) * most_stretch < across * across + down * down) return std::nullopt;
  const glm::dmat2 to_rings = to_plane / std::max(across * axes[0].ticks.spacing, down * axes[1].ticks.spacing);
  return PolarLines{float(origin.x),      float(origin.y),      float(to_rings[0].x),
                    float(to_rings[1].x), float(to_rings[0].y), float(to_rings[1].y)};
}

// Of the major lines or the minor ones, between two places.
std::vector<float> places_of(const GridLines& family, const float* listed, bool major, double low, double high) {
  if (family.is_listed) {
    const float* first = listed + family.first_place + (major ? 0 : family.majors);
    return {first, first + (major ? family.majors : family.minors)};
  }
  std::vector<float> places;
  for (long count = std::lround((low - family.origin) / family.spacing);
       family.origin + float(count) * family.spacing <= high + 1; ++count) {
    if ((count % long(family.minors_per_major) == 0) == major)
      places.push_back(family.origin + float(count) * family.spacing);
  }
  return places;
}

}  // namespace

Grid::Grid(const Axes& axes, const View& view, Size size, float display_scale)
    : size_(size),
      line_width_(std::max(1.0F, std::floor(display_scale + 0.25F))),
      is_upright_(std::ranges::all_of(axes, [](const Axis& axis) { return axis.direction.x * axis.direction.y == 0; })),
      polar_(polar_lines(axes, view, size)) {
  for (const int index : {0, 1}) {
    const auto& [direction, ticks] = axes.at(index);
    const double centre = glm::dot(direction, middle_of(size));
    GridLines& family = lines_.at(index) = {float(direction.x),           float(direction.y),
                                            float(centre + ticks.origin), float(ticks.spacing / ticks.subdivisions),
                                            float(ticks.subdivisions),    float(centre + ticks.zero)};
    if (!ticks.lines) continue;
    family.is_listed = true;
    family.first_place = int(places_.size());
    family.majors = int(ticks.lines->majors.size());
    family.minors = int(ticks.lines->minors.size());
    for (const double place : ticks.lines->majors) places_.push_back(float(centre + place));
    for (const double place : ticks.lines->minors) places_.push_back(float(centre + place));
  }
}

PaintGrid Grid::kernel(const Look& look, Canvas canvas, Box part, const float* copy_of_places) const {
  return {.canvas = canvas,
          .left = part.x,
          .top = part.y,
          .lines = {lines_[0], lines_[1]},
          .places = copy_of_places,
          .rings = polar_.value_or(PolarLines{}),
          .ink = look.colours.ink,
          .background = look.colours.background,
          .width = line_width_,
          .grid = look.grid,
          .axes = look.axes,
          .polar = look.polar && polar_,
          .upright = is_upright_};
}

void Grid::add_polar_paths(std::vector<Drawing::Path>& majors, std::vector<Drawing::Path>& minors) const {
  constexpr double turn = 2 * std::numbers::pi, sag = 0.05;
  const PolarLines rings = polar_.value_or(PolarLines{});
  const PixelPoint origin(rings.origin_x, rings.origin_y), corner = far_corner_of(size_);
  const glm::dmat2 to_rings(rings.u_by_x, rings.v_by_x, rings.u_by_y, rings.v_by_y), to_pixels = glm::inverse(to_rings);
  const auto point = [&](double radius, double angle) {
    return origin + to_pixels * glm::dvec2(std::cos(angle), std::sin(angle)) * radius;
  };
  double farthest = 0;
  for (const PixelPoint place : {PixelPoint(), PixelPoint(corner.x, 0), PixelPoint(0, corner.y), corner})
    farthest = std::max(farthest, length_of(to_rings * (place - origin)));
  for (int spoke = 0; spoke < PolarLines::spokes; ++spoke)
    (spoke % 2 == 0 ? majors : minors).push_back({origin, point(farthest, turn * spoke / PolarLines::spokes)});

  for (int halves = 1; halves < 2 * farthest; ++halves) {
    const double radius = halves / 2.0, pixels = radius * std::max(length_of(to_pixels[0]), length_of(to_pixels[1]));
    const int steps = int(std::ceil(turn * std::sqrt(pixels / (8 * sag))));
    const double margin = 2 * turn * pixels / steps;
    std::vector<Drawing::Path>& paths = halves % 2 == 0 ? majors : minors;
    bool was_in_sight = false;
    for (int step = 0; step <= steps; ++step) {
      const PixelPoint at = point(radius, turn * step / steps);
      const bool is_in_sight = at.x > -margin && at.y > -margin && at.x < corner.x + margin && at.y < corner.y + margin;
      if (is_in_sight && !was_in_sight) paths.emplace_back();
      if (is_in_sight) paths.back().push_back(at);
      was_in_sight = is_in_sight;
    }
  }
}

Drawing Grid::drawing(const Look& look, bool has_rims) const {
  const PaintGrid grid = kernel(look);
  const glm::dmat2 to_places(lines_[0].across_x, lines_[1].across_x, lines_[0].across_y, lines_[1].across_y);
  const glm::dmat2 to_pixels = glm::inverse(to_places);
  const PixelPoint half = middle_of(size_), middle = to_places * half;
  const PixelPoint reach = glm::abs(to_places[0]) * half.x + glm::abs(to_places[1]) * half.y;
  const PixelPoint low = middle - reach, high = middle + reach;
  std::vector<Drawing::Path> minors, majors, axes;
  for (const int own : {0, 1}) {
    const int other = 1 - own;
    // Along one coordinate's line, between two places of the other.
    const auto line = [&](float place, double from, double to) {
      PixelPoint first, last;
      first[own] = last[own] = grid.snapped(place);
      first[other] = from;
      last[other] = to;
      return Drawing::Path{to_pixels * first, to_pixels * last};
    };
    const auto is_in_sight = [&](int index) {
      return look.axes && std::abs(lines_.at(index).axis - middle[index]) < reach[index] + grid.tick_reach();
    };
    const double start = low[other] - line_width_, end = high[other] + line_width_;
    const double other_axis = grid.snapped(lines_.at(other).axis);
    if (is_in_sight(own)) axes.push_back(line(lines_.at(own).axis, start, end));
    for (const bool major : {false, true}) {
      for (const float place : places_of(lines_.at(own), places_.data(), major, low[own], high[own])) {
        if (look.grid && !grid.polar) (major ? majors : minors).push_back(line(place, start, end));
        if (major && is_in_sight(other))
          axes.push_back(line(place, other_axis - grid.tick_reach(), other_axis + grid.tick_reach()));
      }
    }
  }
  if (look.grid && grid.polar) add_polar_paths(majors, minors);

  Drawing drawing;
  const auto add = [&](const std::vector<Drawing::Path>& paths, Rgba colour, float strength, float width) {
    drawing.marks.emplace_back(Drawing::Stroke{paths, with_opacity(colour, strength), width});
  };
  if (has_rims) {
    add(majors, grid.background, PaintGrid::rim_strength * PaintGrid::major_strength, 3 * line_width_);
    add(axes, grid.background, PaintGrid::rim_strength * PaintGrid::axis_strength, 3 * line_width_);
  }
  add(minors, grid.ink, PaintGrid::minor_strength, line_width_);
  add(majors, grid.ink, PaintGrid::major_strength, line_width_);
  add(axes, grid.ink, PaintGrid::axis_strength, line_width_);
  return drawing;
}

FrameEdges Grid::frame_round(Box area) const {
  const PaintGrid grid = kernel({});
  const auto column = [&](int x) { return lines_[0].across_x * grid.snapped(lines_[0].across_x * float(x)); };
  const auto row = [&](int y) { return lines_[1].across_y * grid.snapped(lines_[1].across_y * float(y)); };
  return {column(area.x), row(area.y), column(area.x + area.width), row(area.y + area.height)};
}

Drawing Grid::frame_drawing(Box area, Rgba ink) const {
  const PaintGrid grid = kernel({});
  const FrameEdges edges = frame_round(area);
  const PixelPoint low(edges.left, edges.top), high(edges.right, edges.bottom);
  Drawing::Stroke frame{{outline_of(low, high)}, ink, line_width_};
  for (const int index : {0, 1}) {
    const GridLines& family = lines_.at(index);
    const double way = index == 0 ? family.across_x : family.across_y;
    const double first = std::min(way * low[index], way * high[index]),
                 last = std::max(way * low[index], way * high[index]);
    for (const bool major : {true, false}) {
      if (!major && !family.is_listed) continue;
      const double length = (major ? PaintFrame::major_tick : PaintFrame::minor_tick) * line_width_;
      for (const float place : places_of(family, places_.data(), major, first, last)) {
        const double at = way * grid.snapped(place);
        if (at < low[index] || at > high[index]) continue;
        frame.paths.push_back(index == 0 ? Drawing::Path{{at, high.y}, {at, high.y + length}}
                                         : Drawing::Path{{low.x, at}, {low.x - length, at}});
      }
    }
  }
  return {{frame}};
}

std::vector<std::pair<PixelPoint, std::string>> Grid::spoke_names(Box area) const {
  constexpr int named = PolarLines::spokes / 2;
  constexpr double least_radius = 1.5;
  if (!polar_) return {};
  const PixelPoint origin(polar_->origin_x, polar_->origin_y), low(area.x, area.y);
  const glm::dmat2 to_pixels = glm::inverse(glm::dmat2(polar_->u_by_x, polar_->v_by_x, polar_->u_by_y, polar_->v_by_y));
  const glm::dmat2 rows = glm::transpose(to_pixels);
  const PixelPoint room = glm::min(origin - low, low + PixelPoint(area.width, area.height) - origin);
  // Half way between two rings, where no line but the spoke passes.
  const double radius = std::floor(2 * std::min(room.x / length_of(rows[0]), room.y / length_of(rows[1]))) / 2 - 0.25;
  std::vector<std::pair<PixelPoint, std::string>> names;
  for (int spoke = 0; spoke < named && radius > least_radius; ++spoke) {
    const double angle = 2 * std::numbers::pi * spoke / named;
    if (spoke % (named / 4) == 0) continue;  // The axes have labels of their own.
    names.emplace_back(origin + to_pixels * glm::dvec2(std::cos(angle), std::sin(angle)) * radius,
                       multiple_of_pi(2L * spoke, named));
  }
  return names;
}

}  // namespace fieldscope
