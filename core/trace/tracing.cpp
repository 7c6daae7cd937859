#include "core/trace/tracing.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/plot/plot_tape.h"
#include "core/trace/branches.h"
#include "core/trace/digits.h"
#include "core/trace/zeros.h"

namespace fieldscope {
namespace {

Decimal round_number_near(double value, double reach) {
  return Decimal::from_double(roundest_in({value - reach, value + reach}));
}

class BranchTracer {
 public:
  BranchTracer(const Branch& branch, const Chart& chart, const PointerOnCurves& request, Effort& effort)
      : branch_(branch), restriction_(branch), chart_(chart), request_(request), effort_(effort) {}

  std::optional<TracedPoint> operator()() {
    if (branch_.path && !branch_.path->axis) {
      follow_parameter(*branch_.path);
      return best_;
    }
    // A graph is read straight above or below the pointer, unless it is too steep to be near there.
    const glm::dvec2 pointer = chart_.values_at(request_.pointer);
    if (branch_.path && branch_.path->axis) read_graph(*branch_.path, *branch_.path->axis, pointer);
    if (best_ || !branch_.level) return best_;
    const BoxFunction level(*branch_.level);
    const auto [foot, fixed_axis] = foot_of(level, pointer);
    search_line(level, foot, fixed_axis);
    for (const int axis : {0, 1}) {
      if (!best_) search_line(level, pointer, axis);
    }
    return best_;
  }

 private:
  double distance_to(glm::dvec2 values) const { return glm::distance(chart_.pixel_of(values), request_.pointer); }

  void offer(const PlaneBox& place, const std::string& parameter = "") {
    const double distance = distance_to(middle_of(place));
    if (!(distance <= (best_ ? best_->distance : request_.reach)) || !restriction_.surely_allows(place)) return;
    if (const auto text = chart_.text_of(place)) best_ = {0, place, *text, parameter, distance};
  }

  void offer_point_of(const BoxFunction& x, const BoxFunction& y, const Decimal& parameter, bool names_it) {
    const std::array point{x(enclose(parameter)), y(enclose(parameter))};
    if (point[0].has(Doubt::partial) || point[1].has(Doubt::partial)) return;
    offer({point[0].range, point[1].range}, names_it ? "t = " + parameter.text() : "");
  }

  void read_graph(const Branch::Path& path, int axis, glm::dvec2 pointer) {
    offer_point_of(BoxFunction(path.point[0]), BoxFunction(path.point[1]),
                   round_number_near(pointer[axis], chart_.pixel_at(pointer)[axis] / 2), false);
  }

  // Samples the whole range, and then ever shorter stretches about the nearest sample.
  void follow_parameter(const Branch::Path& path) {
    constexpr int first_samples = 2048, later_samples = 32, rounds = 6;
    const BoxFunction x(path.point[0]), y(path.point[1]);
    const auto point_at = [&](double t) {
      const Enclosure<double> across = x(Span{t, t}), up = y(Span{t, t});
      const bool is_defined = !across.has(Doubt::partial) && !up.has(Doubt::partial);
      return is_defined ? middle_of({across.range, up.range}) : glm::dvec2(infinity<double>());
    };
    double nearest = path.range.lo, least = infinity<double>(), step = path.range.width();
    for (int round = 0; round < rounds; ++round) {
      const Span stretch = intersection(path.range, {nearest - step, nearest + step});
      const int samples = round == 0 ? first_samples : later_samples;
      step = stretch.width() / samples;
      for (int sample = 0; sample <= samples && !effort_.is_spent(); ++sample) {
        const double t = stretch.lo + sample * step, distance = distance_to(point_at(t));
        if (distance < least) std::tie(least, nearest) = std::pair(distance, t);
      }
    }
    // The roundest parameter that moves the point by less than a pixel.
    const PixelPoint place = chart_.pixel_of(point_at(nearest));
    const double widest = path.range.width() / first_samples * 4;
    for (int halvings = 0; least <= request_.reach && std::ldexp(widest, -halvings) > step; ++halvings) {
      const double reach = std::ldexp(widest, -halvings);
      const double round = roundest_in(intersection(path.range, {nearest - reach, nearest + reach}));
      if (glm::distance(chart_.pixel_of(point_at(round)), place) < 1)
        return offer_point_of(x, y, Decimal::from_double(round), true);
    }
  }

  // Goes down the gradient to the curve. Also gives the coordinate along which the curve runs there.
  std::pair<glm::dvec2, int> foot_of(const BoxFunction& level, glm::dvec2 point) const {
    constexpr int steps = 12;
    constexpr double probe_pixels = 1.0 / 16;
    int axis = 0;
    for (int step = 0; step < steps; ++step) {
      const glm::dvec2 probe = chart_.pixel_at(point) * probe_pixels;
      const Enclosure<double> value = level({span_around(point.x, probe.x), span_around(point.y, probe.y)});
      const glm::dvec2 gradient(value.du, value.dv);
      const glm::dvec2 next = point - probe * gradient * (value.mid / glm::dot(gradient, gradient));
      if (!(distance_to(next) <= 2 * request_.reach)) break;
      point = next;
      axis = 2 * fabs(value.dv) >= fabs(value.du) ? 0 : 1;
    }
    return {point, axis};
  }

  // Along the line through a point on which one coordinate is fixed, at a round number.
  void search_line(const BoxFunction& level, glm::dvec2 through, int fixed_axis) {
    const glm::dvec2 pixel = chart_.pixel_at(through);
    const int free_axis = 1 - fixed_axis;
    const Span fixed = enclose(round_number_near(through[fixed_axis], pixel[fixed_axis] / 2));
    const auto box_at = [&](Span free) { return fixed_axis == 0 ? PlaneBox{fixed, free} : PlaneBox{free, fixed}; };
    const auto along = [&](Span free) {
      // The fixed coordinate's own width must not pass for a tilt along the line.
      Enclosure<double> value = level(box_at(free));
      value.slack += fabs(std::exchange(fixed_axis == 0 ? value.du : value.dv, 0));
      return value;
    };
    const LineSearch search{span_around(through[free_axis], request_.reach * pixel[free_axis]), pixel[free_axis]};
    for (const Span zero : simple_zeros(along, search, effort_)) offer(box_at(zero));
  }

  const Branch& branch_;
  Restriction restriction_;
  const Chart& chart_;
  const PointerOnCurves& request_;
  Effort& effort_;
  std::optional<TracedPoint> best_;
};

}  // namespace

std::optional<TracedPoint> trace(const Scene& scene, Size picture, const PointerOnCurves& request, Effort effort) {
  const Chart chart(scene, picture);
  if (!chart.is_readable()) return std::nullopt;
  std::optional<TracedPoint> nearest;
  for (size_t layer = scene.layers.size(); layer-- > 0;) {
    if (request.layer.value_or(layer) != layer) continue;
    Graph graph;
    for (const Branch& branch : branches_of(scene.layers[layer], scene, graph)) {
      if (effort.is_spent()) return nearest;
      const std::optional<TracedPoint> point = BranchTracer(branch, chart, request, effort)();
      if (!point || (nearest && nearest->distance <= point->distance)) continue;
      nearest = point;
      nearest->layer = layer;
    }
  }
  return nearest;
}

}  // namespace fieldscope
