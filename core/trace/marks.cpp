#include "core/trace/marks.h"

#include <algorithm>

#include "core/trace/branches.h"
#include "core/trace/crossings.h"
#include "core/trace/zeros.h"

namespace fieldscope {
namespace {

// A parametric curve's parameter is found to this share of its range, or better.
constexpr double coarsest_parameter_share = 1e-4;

constexpr Variable variable_of(int axis) { return axis == 0 ? Variable::x : Variable::y; }

// Where the curve meets the line on which this coordinate is zero.
MarkKind intercept_kind(int axis) { return axis == 1 ? MarkKind::root : MarkKind::y_intercept; }

MarkKind extreme_kind(int axis, bool is_maximum) {
  if (axis == 1) return is_maximum ? MarkKind::maximum : MarkKind::minimum;
  return is_maximum ? MarkKind::rightmost : MarkKind::leftmost;
}

class MarkFinder {
 public:
  MarkFinder(const Chart& chart, Graph& graph, Effort& effort)
      : chart_(chart),
        effort_(effort),
        x_{&graph, graph.add(Variable::x)},
        y_{&graph, graph.add(Variable::y)},
        pixel_(chart.pixel_at({chart.bounds()[0].hi, chart.bounds()[1].hi})) {}

  void add_own(const Branch& branch) {
    for (const int axis : {1, 0}) {
      if (effort_.is_spent()) return;
      if (branch.path) {
        add_path_points(branch, *branch.path, axis);
      } else if (branch.level) {
        add_implicit_intercepts(branch, *branch.level, axis);
        add_implicit_extremes(branch, *branch.level, axis);
      }
    }
  }

  void add_intersections(const Branch& one, const Branch& other) {
    if (effort_.is_spent()) return;
    std::vector<PlaneBox> points;
    if (one.path && other.level) {
      points = points_on_level(*one.path, *other.level);
    } else if (other.path && one.level) {
      points = points_on_level(*other.path, *one.level);
    } else if (one.level && other.level) {
      points = common_zeros(*one.level, *other.level, plane_search(), effort_);
    } else if (one.path && other.path) {
      points = points_on_both(*one.path, *other.path);
    }
    add(allowed(other, points), one, MarkKind::intersection);
  }

  std::vector<Mark> take() { return std::move(marks_); }

 private:
  PlaneSearch plane_search() const { return {chart_.bounds(), {pixel_.x, pixel_.y}}; }
  LineSearch search_along(int axis) const { return {chart_.bounds()[axis], pixel_[axis]}; }
  LineSearch search_along(const Branch::Path& path) const {
    return path.axis ? search_along(*path.axis) : LineSearch{path.range, path.range.width() * coarsest_parameter_share};
  }

  // `zero_axis` names a coordinate that is known to be zero there.
  static std::vector<PlaneBox> points_at(const Branch::Path& path, const std::vector<Span>& parameters,
                                         std::optional<int> zero_axis = {}) {
    if (parameters.empty()) return {};
    const BoxFunction x(path.point[0]), y(path.point[1]);
    std::vector<PlaneBox> points;
    for (const Span parameter : parameters) {
      std::array point{x(parameter), y(parameter)};
      if (zero_axis) point[*zero_axis] = exactly(0.0);
      if (!point[0].has(Doubt::partial) && !point[1].has(Doubt::partial))
        points.push_back({point[0].range, point[1].range});
    }
    return points;
  }

  void add_path_points(const Branch& branch, const Branch::Path& path, int axis) {
    const Term coordinate = path.point[axis];
    add(points_at(path, zeros_of(coordinate, search_along(path), effort_), axis), branch, intercept_kind(axis));
    std::array<std::vector<Span>, 2> places;
    for (const TurningPoint& turn : turning_points_of(coordinate, search_along(path), effort_))
      places[turn.is_maximum ? 1 : 0].push_back(turn.place);
    for (const int which : {0, 1}) add(points_at(path, places[which]), branch, extreme_kind(axis, which == 1));
  }

  void add_implicit_intercepts(const Branch& branch, Term level, int axis) {
    const Term zero{x_.graph};
    const Branch::Path line = axis == 1 ? Branch::Path{{x_, zero}, 0} : Branch::Path{{zero, x_}, 1};
    add(points_on_level(line, level), branch, intercept_kind(axis));
  }

  // At an extreme of one coordinate, the level does not change with the other.
  void add_implicit_extremes(const Branch& branch, Term level, int axis) {
    const std::optional<Term> across = slope_of(level, variable_of(1 - axis));
    if (!across) return;
    const BoxFunction value(level), slope(*across);
    for (const Factor& factor : factors_of(*across)) {
      for (const PlaneBox& point : common_zeros(level, factor.base, plane_search(), effort_)) {
        if (const auto is_maximum = turns_at(point, axis, value, slope))
          add({point}, branch, extreme_kind(axis, *is_maximum));
      }
    }
  }

  // Whether it is a maximum; nothing for an inflection or a singular point. The curve must run the length of a thin box
  // about the point, rising at one end and falling at the other.
  std::optional<bool> turns_at(const PlaneBox& point, int axis, const BoxFunction& level,
                               const BoxFunction& slope) const {
    constexpr double thickness = 1.0 / 32;
    for (const double pixels : {1e-1, 1e-3, 1e-6}) {
      const glm::dvec2 pixel = chart_.pixel_at(middle_of(point));
      PlaneBox box;
      box[axis] = widened(point[axis], pixels * thickness * pixel[axis]);
      box[1 - axis] = widened(point[1 - axis], pixels * pixel[1 - axis]);
      const auto signs_at_edges = [&](const BoxFunction& function, int across) {
        PlaneBox low = box, high = box;
        low[across].hi = box[across].lo;
        high[across].lo = box[across].hi;
        return std::pair(sure_sign(function(low)), sure_sign(function(high)));
      };
      const auto [below, above] = signs_at_edges(level, axis);
      const auto [before, after] = signs_at_edges(slope, 1 - axis);
      if (below * above < 0 && before * after < 0 && is_continuous(level(box))) return after == above;
    }
    return std::nullopt;
  }

  std::vector<PlaneBox> points_on_level(const Branch::Path& path, Term level) {
    // Of two graphs, this leaves the difference of their heights, which is exactly zero if they are one.
    const Node node = (*level.graph)[level.node()];
    const auto along = [&](NodeId id) { return substituted({level.graph, id}, path.point[0], path.point[1]); };
    const Term gap = node.op == Op::subtract ? along(node.a) - along(node.b) : along(level.id);
    return points_at(path, zeros_of(gap, search_along(path), effort_));
  }

  // The second path's parameter is called y meanwhile.
  std::vector<PlaneBox> points_on_both(const Branch::Path& one, const Branch::Path& other) {
    const auto gap = [&](int axis) { return one.point[axis] - substituted(other.point[axis], y_, y_); };
    const LineSearch first = search_along(one), second = search_along(other);
    std::vector<Span> parameters;
    for (const PlaneBox& both :
         common_zeros(gap(0), gap(1), {{first.range, second.range}, {first.coarsest, second.coarsest}}, effort_)) {
      parameters.push_back(both[0]);
    }
    return points_at(one, parameters);
  }

  std::vector<PlaneBox> allowed(const Branch& branch, std::vector<PlaneBox> points) const {
    std::erase_if(points, [&](const PlaneBox& point) { return !chart_.shows(middle_of(point)); });
    if (points.empty()) return points;
    const Restriction restriction(branch);
    std::erase_if(points, [&](const PlaneBox& point) { return !restriction.surely_allows(point); });
    return points;
  }

  void add(const std::vector<PlaneBox>& points, const Branch& branch, MarkKind kind) {
    for (const PlaneBox& point : allowed(branch, points)) {
      const std::optional<std::string> coordinates = chart_.text_of(point);
      if (!coordinates) continue;
      auto same = std::ranges::find_if(marks_, [&](const Mark& mark) {
        return mark.coordinates == coordinates ||
               (overlap(mark.place[0], point[0]) && overlap(mark.place[1], point[1]));
      });
      if (same == marks_.end()) same = marks_.insert(same, {point, *coordinates, {}});
      if (std::ranges::count(same->kinds, kind) == 0) same->kinds.push_back(kind);
      std::ranges::sort(same->kinds);
    }
  }

  const Chart& chart_;
  Effort& effort_;
  Term x_, y_;
  glm::dvec2 pixel_;  // The largest in the picture.
  std::vector<Mark> marks_;
};

const char* name_of(MarkKind kind, bool comes_first) {
  switch (kind) {
    case MarkKind::root: return "Root";
    case MarkKind::y_intercept: return "y-intercept";
    case MarkKind::maximum: return comes_first ? "Maximum" : "maximum";
    case MarkKind::minimum: return comes_first ? "Minimum" : "minimum";
    case MarkKind::rightmost: return comes_first ? "Rightmost point" : "rightmost point";
    case MarkKind::leftmost: return comes_first ? "Leftmost point" : "leftmost point";
    case MarkKind::intersection: break;
  }
  return comes_first ? "Intersection" : "intersection";
}

}  // namespace

std::string Mark::name() const {
  std::string words;
  for (const MarkKind kind : kinds) words += std::string(words.empty() ? "" : ", ") + name_of(kind, words.empty());
  return words;
}

Marks marks_of(const Scene& scene, size_t layer, Size picture, Effort effort) {
  const Chart chart(scene, picture);
  if (!chart.is_readable()) return {};
  Graph graph;
  MarkFinder finder(chart, graph, effort);
  const std::vector<Branch> own = branches_of(scene.layers.at(layer), scene, graph);
  for (const Branch& branch : own) finder.add_own(branch);
  for (const Layer& other_layer : scene.layers) {
    if (&other_layer == &scene.layers[layer] || effort.is_spent()) continue;
    for (const Branch& other : branches_of(other_layer, scene, graph)) {
      for (const Branch& branch : own) finder.add_intersections(branch, other);
    }
  }
  std::vector<Mark> points = finder.take();
  if (points.size() > Marks::most) return {.is_complete = false};
  std::ranges::sort(points, {}, [](const Mark& mark) { return std::pair(float(mark.place[0].lo), mark.place[1].lo); });
  return {points, !effort.was_cut_short()};
}

}  // namespace fieldscope
