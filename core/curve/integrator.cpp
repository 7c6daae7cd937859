#include "core/curve/integrator.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldscope {
namespace {

// One step of the pair of orders 5 and 4, with its interpolant of order 4 (Dormand and Prince, 1980 and 1986).
struct RungeKuttaStep {
  PlanePoint from, to;
  double h;
  glm::dvec2 k1, k7, error, bulge;

  RungeKuttaStep(PlaneFunction& f, PlanePoint y, double t, glm::dvec2 velocity, double size)
      : from(y), h(size), k1(velocity) {
    const glm::dvec2 k2 = f(y + h * (k1 / 5.0), t + h / 5);
    const glm::dvec2 k3 = f(y + h * (3.0 / 40 * k1 + 9.0 / 40 * k2), t + h * 0.3);
    const glm::dvec2 k4 = f(y + h * (44.0 / 45 * k1 - 56.0 / 15 * k2 + 32.0 / 9 * k3), t + h * 0.8);
    const glm::dvec2 k5 =
        f(y + h * (19372.0 / 6561 * k1 - 25360.0 / 2187 * k2 + 64448.0 / 6561 * k3 - 212.0 / 729 * k4), t + h * 8 / 9);
    const glm::dvec2 k6 =
        f(y + h * (9017.0 / 3168 * k1 - 355.0 / 33 * k2 + 46732.0 / 5247 * k3 + 49.0 / 176 * k4 - 5103.0 / 18656 * k5),
          t + h);
    to = y + h * (35.0 / 384 * k1 + 500.0 / 1113 * k3 + 125.0 / 192 * k4 - 2187.0 / 6784 * k5 + 11.0 / 84 * k6);
    k7 = f(to, t + h);
    error = h * (71.0 / 57600 * k1 - 71.0 / 16695 * k3 + 71.0 / 1920 * k4 - 17253.0 / 339200 * k5 + 22.0 / 525 * k6 -
                 k7 / 40.0);
    bulge =
        h * (-12715105075.0 / 11282082432 * k1 + 87487479700.0 / 32700410799 * k3 - 10690763975.0 / 1880347072 * k4 +
             701980252875.0 / 199316789632 * k5 - 1453857185.0 / 822651844 * k6 + 69997945.0 / 29380423 * k7);
  }

  // Hermite's cubic, and a correction that vanishes with its slope at both ends.
  PlanePoint at(double s) const {
    const glm::dvec2 chord = to - from;
    const double rest = 1 - s;
    return from + s * (chord + rest * (rest * (h * k1 - chord) + s * (chord - h * k7) + s * rest * bulge));
  }
};

// Above 1 it is too large. NaN if the step met an undefined place.
double relative_error(const RungeKuttaStep& step, const Integration& how, const PlaneMap& map) {
  constexpr double rounding = 1e-15, least_share_of_tolerance = 1e-7;
  constexpr double far_pixels = 1e5;  // Further off, a pixel is more than is worth asking.
  const glm::dvec2 size = glm::max(glm::abs(step.from), glm::abs(step.to));
  const PixelPoint place = map.to_pixel(step.from);
  const double distance = std::abs(place.x) + std::abs(place.y);
  const glm::dvec2 absolute =
      map.pixel_size(step.from) * (how.pixel_tolerance * (distance > far_pixels ? distance / far_pixels : 1));
  const glm::dvec2 allowed = glm::max(
      glm::clamp(size * how.relative_tolerance, absolute * least_share_of_tolerance, absolute), size * rounding);
  const glm::dvec2 ratio = glm::abs(step.error) / allowed;
  return is_finite(ratio) && is_finite(step.to) ? std::max(ratio.x, ratio.y) : not_a_number<double>();
}

// As -x/y does at y = 0. Small steps could otherwise cross to and fro there for ever.
bool flips_through_upright(const RungeKuttaStep& step, const PlaneMap& map) {
  constexpr double steep = 30;
  const glm::dvec2 pixel = map.pixel_size(step.from);
  const double first = step.k1.y * pixel.x / pixel.y, last = step.k7.y * pixel.x / pixel.y;
  return first * last < 0 && std::min(std::abs(first), std::abs(last)) > steep;
}

// From the share `first` of the step to `last`.
void draw_step(const RungeKuttaStep& step, double first, double last, double chord_tolerance, const PlaneMap& map,
               PathClipper& pen) {
  constexpr double most_chords = 4096;
  const auto place = [&](double share) { return map.to_pixel(step.at(first + (last - first) * share)); };
  const std::array places{place(0), place(1.0 / 3), place(2.0 / 3), last == 1 ? map.to_pixel(step.to) : place(1)};
  const auto stray_of = [&](int third) {
    const glm::dvec2 off = places[third] - (places[0] + (places[3] - places[0]) * (third / 3.0));
    return std::sqrt(off.x * off.x + off.y * off.y);
  };
  const double stray = std::max(stray_of(1), stray_of(2));
  if (!std::isfinite(stray) || pen.misses(places, 2 * stray)) return pen.lift();
  if (!pen.is_at(places[0])) pen.line_to(places[0]);
  const int chords = int(std::min(std::sqrt(stray / chord_tolerance), most_chords)) + 1;
  for (int chord = 1; chord < chords; ++chord) pen.line_to(place(double(chord) / chords));
  pen.line_to(places[3]);
}

// The line across a solution at its start, and how near to the start it comes back there.
class ReturnLine {
 public:
  ReturnLine(PlanePoint start, glm::dvec2 heading, const PlaneMap& map)
      : map_(map), start_(map.to_pixel(start)), heading_(map.pixel_velocity(start, heading)) {}

  // In pixels. Infinite unless the step crosses the line the way that the solution left it.
  double miss_of(const RungeKuttaStep& step) const {
    constexpr int halvings = 24;
    if (!(ahead(step.from) < 0 && ahead(step.to) >= 0)) return infinity<double>();
    double share = 0;
    for (int halving = 1; halving <= halvings; ++halving) {
      if (const double next = share + 1.0 / (1 << halving); ahead(step.at(next)) < 0) share = next;
    }
    return length_of(map_.to_pixel(step.at(share)) - start_);
  }

 private:
  double ahead(PlanePoint point) const { return glm::dot(map_.to_pixel(point) - start_, heading_); }

  const PlaneMap& map_;
  PixelPoint start_;
  glm::dvec2 heading_;
};

}  // namespace

SolutionEnd follow_solution(PlaneFunction& velocity, PlanePoint start, double start_time, double end_time,
                            const Integration& how, const PlaneMap& map, Paths& paths, const std::stop_token& stop) {
  constexpr double first_share = 1e-4, finest_share = 4e-16, unseen_drift = 0.5;
  // Where nothing moves, steps would grow until they passed over a later pulse.
  const double longest = std::abs(end_time - start_time) / (how.relative_tolerance < 1 ? 256 : 8);
  PathClipper pen(map.size(), paths);
  PlanePoint y = start;
  double t = start_time, h = (end_time - start_time) * first_share;
  glm::dvec2 rate = velocity(y, t);
  if (!is_finite(y) || !is_finite(rate) || !std::isfinite(h)) return SolutionEnd::singular;
  const ReturnLine return_line(start, h > 0 ? rate : -rate, map);
  const double reach =
      std::max(length_of(far_corner_of(map.size())) / 4, 3 * length_of(map.to_pixel(start) - middle_of(map.size())));
  for (int steps = 0, steps_away = 0; t != end_time; ++steps) {
    if (steps == how.most_steps || pen.points_kept() > how.most_points || stop.stop_requested())
      return SolutionEnd::out_of_steps;
    const bool is_last = std::abs(h) >= std::abs(end_time - t);
    if (is_last) h = end_time - t;
    if (!is_last && std::abs(h) <= finest_share * std::max(std::abs(t), longest * first_share))
      return SolutionEnd::singular;
    const RungeKuttaStep step(velocity, y, t, rate, h);
    const double error = relative_error(step, how, map);
    if (std::isnan(error) || (error <= 1 && how.is_slope_field && flips_through_upright(step, map))) {
      h /= 4;
      continue;
    }
    if (error <= 1) {
      const double one = (how.first_shown - t) / h, other = (how.last_shown - t) / h;
      const double first = std::max(std::min(one, other), 0.0), last = std::min(std::max(one, other), 1.0);
      if (first < last) draw_step(step, first, last, how.chord_tolerance, map, pen);
      y = step.to;
      rate = step.k7;
      t = is_last ? end_time : t + h;
      const PixelPoint place = map.to_pixel(y);
      steps_away = is_finite(place) && !map.holds(place, reach) ? steps_away + 1 : 0;
      if (steps_away > how.most_steps_away) return SolutionEnd::gone_away;
      const double turns = (how.last_shown - how.first_shown) / 2 / std::abs(t - start_time);
      if (how.may_close && return_line.miss_of(step) * std::max(turns, 1.0) < unseen_drift) return SolutionEnd::closed;
    }
    h = std::clamp(h * std::clamp(0.9 * std::pow(error, -0.2), 0.2, 5.0), -longest, longest);
  }
  return SolutionEnd::arrived;
}

}  // namespace fieldscope
