#include <algorithm>
#include <format>

#include "core/curve/parametric.h"
#include "core/curve/sketch.h"
#include "core/scene/presets.h"
#include "core/typeset/prose.h"

namespace fieldscope {
namespace {

constexpr float label_size = 16, label_gap = 4;  // In pixels at a display scale of 1.
constexpr int usual_cobweb_steps = 40, usual_grid_cells = 10;

class ShapeSketcher {
 public:
  ShapeSketcher(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop)
      : order_(order), map_(order.map), fonts_(fonts), stop_(stop), sampler_(map_.size(), stop) {}

  LayerSketch run() {
    for (const TypedShape& shape : order_.geometry->shapes) {
      if (stop_.stop_requested()) return {};
      draw(shape);
    }
    if (sampler_.has_run_out()) {
      sketch_.warn(std::format("Part of a curve is left out: it needs more than its share of {} samples.",
                               CurveSampler::max_samples));
    }
    const Rgba colour = order_.style.colour;
    const float width = order_.line_width(), thin = std::max(0.6F * width, std::min(width, order_.scale));
    const Rgba other = colour == plot_colours[3] ? plot_colours[0] : plot_colours[3];
    sketch_.add_stroke(std::move(guides_), {128, 132, 140, colour.a}, thin);
    sketch_.add_stroke(std::move(contrasting_), with_opacity(other, colour.a / 255.0), thin, {}, true);
    sketch_.add_stroke(std::move(thin_), colour, thin, {}, true);
    sketch_.add_stroke(std::move(lines_), colour, width, order_.dashes(), true);
    sketch_.add_stroke(std::move(heads_), colour, width);
    for (const PixelPoint place : dots_) {
      sketch_.counted.push_back(sketch_.drawing.marks.size());
      sketch_.drawing.marks.emplace_back(Drawing::Dot{place, dot_radius(), colour, order_.background, order_.scale});
    }
    for (Drawing::Label& label : labels_) sketch_.drawing.marks.emplace_back(std::move(label));
    if (sketch_.drawing.marks.empty()) sketch_.flat_reason = "It lies outside the picture, or is undefined.";
    return std::move(sketch_);
  }

 private:
  float dot_radius() const { return 1.2F * order_.line_width() + 2.5F * order_.scale; }
  double number(NodeId node, double if_missing) const {
    return value_or(order_.graph(), node, order_.parameters, if_missing);
  }
  PlanePoint place(const TypedPoint& point) const { return place_of(order_.graph(), point, order_.parameters); }

  int count_of(const TypedShape& shape, int usual, int most, const char* what) {
    const double count = std::round(number(shape.count, usual));
    if (count > most) sketch_.warn(std::format("Only {} {} are drawn, which is the limit.", most, what));
    return count > 0 ? int(std::min<double>(count, most)) : 0;
  }

  void draw(const TypedShape& shape) {
    switch (shape.kind) {
      case ShapeKind::curve: return draw_curve(shape);
      case ShapeKind::point: return draw_point(shape);
      case ShapeKind::label: return add_label(shape, map_.to_pixel(place(shape.points[0])), {}, 0);
      case ShapeKind::segment:
      case ShapeKind::arrow: return draw_segments(shape);
      case ShapeKind::cobweb: return draw_cobweb(shape);
      case ShapeKind::grid: return draw_grid(shape);
    }
  }

  void add_label(const TypedShape& shape, PixelPoint at, glm::dvec2 side, double clearance) {
    if (shape.label.empty() || !is_finite(at)) return;
    std::vector<double> values;
    values.reserve(shape.label.size());
    for (const LabelPart& part : shape.label) values.push_back(number(part.value, 0));
    const std::string caption = label_text(shape.label, values);
    if (const std::vector<std::string> problems = problems_in_prose(caption);
        !problems.empty() && sketch_.warning.empty())
      sketch_.warn("In a label, " + problems.front() + ".");
    Typeset text = fonts_.typeset(caption, label_size * order_.scale);
    if (!map_.holds(at, text.width + text.height())) return;
    labels_.push_back(placed_label(std::move(text), at, side, clearance + label_gap * order_.scale, order_));
  }

  // Beside the middle of the longest path that the shape has added, on the upper side.
  void label_paths(const TypedShape& shape, const Paths& paths, size_t first) {
    if (first == paths.size() || shape.label.empty()) return;
    const auto length_along = [](const Drawing::Path& path) {
      double length = 0;
      for (size_t at = 1; at < path.size(); ++at) length += length_of(path[at] - path[at - 1]);
      return length;
    };
    const Drawing::Path& path = *std::ranges::max_element(std::span(paths).subspan(first), {}, length_along);
    double left = length_along(path) / 2;
    size_t at = 1;
    for (; at + 1 < path.size() && length_of(path[at] - path[at - 1]) < left; ++at)
      left -= length_of(path[at] - path[at - 1]);
    const glm::dvec2 way = path[at] != path[at - 1] ? path[at] - path[at - 1] : glm::dvec2(1, 0);
    const bool runs_right = way.x > 0 || (way.x == 0 && way.y > 0);
    add_label(shape, path[at - 1] + way * (left / length_of(way)),
              glm::dvec2(way.y, -way.x) * (runs_right ? 1.0 : -1.0), order_.line_width() / 2);
  }

  void draw_curve(const TypedShape& shape) {
    const auto [low, high] = range_of_curve(order_.graph(), shape.range, order_.parameters);
    if (!(low <= high) || !std::isfinite(high - low)) sketch_.warn("The range of t is empty or undefined.");
    PlaneFunction curve(order_.graph(), shape.points[0], order_.parameters);
    const size_t first = lines_.size();
    sampler_.draw([&](double t) { return map_.to_pixel(curve({}, t)); }, low, high, lines_);
    label_paths(shape, lines_, first);
  }

  void draw_point(const TypedShape& shape) {
    const PixelPoint at = map_.to_pixel(place(shape.points[0]));
    if (!map_.holds(at, dot_radius())) return;
    dots_.push_back(at);
    // To the upper left, which a rising graph through the point leaves free.
    add_label(shape, at, {-1, -1}, dot_radius());
  }

  void draw_segments(const TypedShape& shape) {
    Drawing::Path places;
    for (const TypedPoint& point : shape.points) places.push_back(map_.to_pixel(place(point)));
    const glm::dvec2 way = places[1] - places[0];
    if (shape.kind == ShapeKind::arrow && length_of(way) > 0) {
      const auto head = arrow_head(places[1], way, order_.line_width(), length_of(way) / 2);
      PathClipper(map_.size(), heads_).draw(head);
      places[1] = head[0];
    }
    const size_t first = lines_.size();
    PathClipper(map_.size(), lines_).draw(places);
    label_paths(shape, lines_, first);
  }

  void draw_cobweb(const TypedShape& shape) {
    PlaneFunction graph(order_.graph(), shape.map, order_.parameters);
    const auto [low, high] = map_.bounds(order_.line_width());
    const size_t first = lines_.size();
    sampler_.draw([&](double x) { return map_.to_pixel(graph({x, 0})); }, low.x, high.x, lines_);
    sampler_.draw([&](double x) { return map_.to_pixel({x, x}); }, low.x, high.x, guides_, 1);
    label_paths(shape, lines_, first);
    PathClipper pen(map_.size(), contrasting_);
    double x = number(shape.first_x, 0);
    pen.line_to(map_.to_pixel({x, 0}));
    for (int steps = count_of(shape, usual_cobweb_steps, TypedShape::max_cobweb_steps, "steps");
         steps > 0 && std::isfinite(x) && !stop_.stop_requested(); --steps) {
      const double next = graph({x, 0}).y;
      pen.line_to(map_.to_pixel({x, next}));
      pen.line_to(map_.to_pixel({next, next}));
      x = next;
    }
  }

  void draw_grid(const TypedShape& shape) {
    constexpr int pieces_a_line = 64;
    PlaneFunction image(order_.graph(), shape.map, order_.parameters);
    const PlanePoint corner = shape.points.empty() ? PlanePoint(-1) : place(shape.points[0]);
    const glm::dvec2 sides = (shape.points.empty() ? PlanePoint(1) : place(shape.points[1])) - corner;
    const double shorter = std::min(std::abs(sides.x), std::abs(sides.y));
    if (!is_finite(sides) || !(shorter > 0)) return sketch_.warn("A grid's corners must differ in both x and y.");
    const int count = std::max(count_of(shape, usual_grid_cells, TypedShape::max_grid_lines, "cells a side"), 1);
    const size_t first = thin_.size();
    for (const int axis : {0, 1}) {
      const int cells =
          int(std::min<double>(std::round(count * std::abs(sides[axis]) / shorter), TypedShape::max_grid_lines));
      for (int line = 0; line <= cells; ++line) {
        const auto curve = [&](double along) {
          glm::dvec2 shares(along);
          shares[axis] = double(line) / cells;
          return map_.to_pixel(image(corner + sides * shares));
        };
        sampler_.draw(curve, 0, 1, axis == 0 ? contrasting_ : thin_, pieces_a_line);
      }
    }
    label_paths(shape, thin_, first);
  }

  const SketchOrder& order_;
  const PlaneMap& map_;
  LabelFonts& fonts_;
  std::stop_token stop_;
  CurveSampler sampler_;
  Paths guides_, contrasting_, thin_, lines_, heads_;
  std::vector<PixelPoint> dots_;
  std::vector<Drawing::Label> labels_;
  LayerSketch sketch_;
};

}  // namespace

LayerSketch sketch_shapes(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop) {
  return ShapeSketcher(order, fonts, stop).run();
}

}  // namespace fieldscope
