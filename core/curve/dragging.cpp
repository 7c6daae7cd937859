#include "core/curve/dragging.h"

#include <algorithm>
#include <format>

#include "core/base/stopwatch.h"

namespace fieldscope {
namespace {

constexpr double near_enough = 0.75;  // In pixels.

// The nearest multiple of the greatest power of ten that `suits`.
double roundest_near(double value, const auto& suits) {
  if (suits(0.0)) return 0;
  for (int digits = 1; digits < 17; ++digits) {
    const double rounded = std::strtod(std::format("{:.{}g}", value, digits).c_str(), nullptr);
    if (suits(rounded)) return rounded;
  }
  return value;
}

PlanePoint round_point_at(const PlaneMap& map, PixelPoint target) {
  const PlanePoint exact = map.to_plane(target), pixel = map.pixel_size(exact);
  const auto rounded = [&](int axis) {
    return roundest_near(exact[axis],
                         [&](double value) { return std::abs(value - exact[axis]) <= near_enough * pixel[axis]; });
  };
  return {rounded(0), rounded(1)};
}

NodeId last_slider_in(const Graph& graph, NodeId root) {
  NodeId last = no_node;
  for (const NodeId id : graph.reachable({&root, 1})) {
    if (graph[id].op == Op::parameter) last = std::max(last, id);
  }
  return last;
}

// Over the slider's whole range, so that a point can jump between branches. Of equally good values, as a periodic
// curve has, the one nearest the slider's own wins.
double nearest_along(PlaneFunction& curve, const Parameter& slider, const PlaneMap& map, PixelPoint target) {
  constexpr int samples = 256, most_dips = 8, narrowings = 24;
  constexpr double pixels_a_range = 0.5, most_ms = 100;
  const Stopwatch clock;
  const double now = slider.value.to_double(), spacing = (slider.high - slider.low) / samples;
  const auto place = [&](double value) { return map.to_pixel(curve({}, value)); };
  const auto miss = [&](double value) {
    if (clock.elapsed_ms() > most_ms) return infinity<double>();
    const double distance =
        length_of(place(value) - target) + pixels_a_range * std::abs(value - now) / (spacing * samples);
    return std::isnan(distance) ? infinity<double>() : distance;
  };
  std::vector<double> misses(samples + 3, infinity<double>());
  for (int at = 0; at <= samples; ++at) misses[at + 1] = miss(slider.low + at * spacing);
  std::vector<std::pair<double, double>> dips;
  for (int at = 1; at <= samples + 1; ++at) {
    if (misses[at] < misses[at - 1] && misses[at] <= misses[at + 1])
      dips.emplace_back(misses[at], slider.low + (at - 1) * spacing);
  }
  std::ranges::sort(dips);
  dips.resize(std::min<size_t>(dips.size(), most_dips));
  dips.emplace_back(miss(now), now);
  for (auto& [least, best] : dips) {
    for (int narrowing = 1; narrowing <= narrowings; ++narrowing) {
      const double step = std::ldexp(spacing, -narrowing), middle = best;
      for (const double value : {std::max(middle - step, slider.low), std::min(middle + step, slider.high)}) {
        if (const double distance = miss(value); distance < least) std::tie(least, best) = std::pair(distance, value);
      }
    }
  }
  const double best = std::ranges::min(dips).second;
  return roundest_near(best, [&, found = place(best)](double value) {
    return std::abs(value - best) <= spacing && length_of(place(value) - found) <= near_enough;
  });
}

}  // namespace

std::vector<TypedPoint> draggable_points(const Geometry& geometry) {
  constexpr size_t most = 64;
  std::vector<TypedPoint> points;
  const auto consider = [&](const TypedPoint& point) {
    if (points.size() < most && (point.is_literal() || last_slider_in(geometry.graph, point.x) != no_node ||
                                 last_slider_in(geometry.graph, point.y) != no_node))
      points.push_back(point);
  };
  for (const TypedShape& shape : geometry.shapes) {
    if (shape.kind == ShapeKind::point) consider(shape.points[0]);
  }
  if (!geometry.flow) return points;
  for (const TypedStart& start : geometry.flow->starts) consider(start.point);
  return points;
}

std::vector<SliderSetting> settings_for_drag(const Graph& graph, const TypedPoint& point,
                                             const std::vector<Parameter>& parameters, const PlaneMap& map,
                                             PixelPoint target) try {
  const auto name_of = [&](NodeId slider) { return graph.parameters()[graph[slider].integer]; };
  const PlanePoint round = round_point_at(map, target);
  std::vector<SliderSetting> settings;
  if (graph[point.x].op == Op::parameter) settings.push_back({name_of(point.x), round.x});
  if (graph[point.y].op == Op::parameter && point.y != point.x) settings.push_back({name_of(point.y), round.y});
  if (!settings.empty()) return settings;
  const NodeId in_x = last_slider_in(graph, point.x), moved = in_x != no_node ? in_x : last_slider_in(graph, point.y);
  const auto slider = std::ranges::find(parameters, name_of(moved), &Parameter::name);
  if (slider == parameters.end() || !(slider->low < slider->high)) return {};
  PlaneFunction curve(graph, point.x, point.y, parameters, moved);
  return {{slider->name, nearest_along(curve, *slider, map, target)}};
} catch (const BadInput&) {
  return {};  // Its loops are too long to follow a drag.
}

std::string with_point_at(std::string text, const TypedPoint& point, const PlaneMap& map, PixelPoint target) {
  const PlanePoint round = round_point_at(map, target);
  const int later = point.begins[1] > point.begins[0] ? 1 : 0;
  for (const int axis : {later, 1 - later})
    text.replace(point.begins[axis], point.ends[axis] - point.begins[axis], std::format("{}", round[axis]));
  return text;
}

std::string with_start_at(const std::string& text, const TypedFlow& flow, const PlaneMap& map, PixelPoint target) {
  const PlanePoint round = round_point_at(map, target);
  // A comment would swallow the rest of its line.
  const char* separator = text.find_first_of("#%\n") == std::string::npos ? "; " : text.ends_with('\n') ? "" : "\n";
  return text + separator +
         (flow.is_slope_field ? std::format("y({}) = {}", round.x, round.y)
                              : std::format("({}, {})", round.x, round.y));
}

}  // namespace fieldscope
