#include <algorithm>
#include <atomic>
#include <format>
#include <glm/common.hpp>

#include "core/curve/equilibria.h"
#include "core/curve/integrator.h"
#include "core/curve/parametric.h"
#include "core/curve/pixel/particles.h"
#include "core/curve/sketch.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr double usual_duration = 50;
constexpr int most_steps_of_given = 100'000, most_steps_of_spread = 5'000;
constexpr size_t most_solution_points = 4'000'000;  // For each direction of all given, and of all spread, solutions.
// In pixels at a display scale of 1.
constexpr double arrow_spacing = 32, fine_spacing = 4;
constexpr float kind_size = 13;
constexpr double most_fine_cells = 130'000, most_particle_cells = 30'000, most_arrows = 40'000;

// The speed that half of the samples exceed, of those that move.
double median_speed(const std::vector<glm::dvec2>& velocities) {
  constexpr size_t enough = 2048;
  std::vector<double> speeds;
  for (size_t index = 0; index < velocities.size(); index += velocities.size() / enough | 1) {
    if (const double speed = length_of(velocities[index]); speed > 0 && std::isfinite(speed)) speeds.push_back(speed);
  }
  if (speeds.empty()) return 1;
  std::ranges::nth_element(speeds, speeds.begin() + std::ssize(speeds) / 2);
  return speeds[speeds.size() / 2];
}

class FlowSketcher {
 public:
  FlowSketcher(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop)
      : order_(order),
        style_(order.style),
        map_(order.map),
        flow_(*order.geometry->flow),
        fonts_(fonts),
        stop_(stop),
        velocity_(order.graph(), flow_.velocity, order.parameters) {
    const double endless = flow_.is_slope_field ? infinity<double>() : usual_duration;
    const double last_given = number(flow_.range.high, endless);
    first_time_ = number(flow_.range.low, std::min(last_given, 0.0) - endless);
    last_time_ = number(flow_.range.high, std::max(first_time_, 0.0) + endless);
    if (!(first_time_ <= last_time_)) sketch_.warn("The range of the solutions is empty or undefined.");
    moment_ = std::max(first_time_, std::min(0.0, last_time_));
    if (!flow_.is_slope_field) return;
    const auto [low, high] = map_.bounds(order.line_width());
    first_time_ = std::max(first_time_, low.x);
    last_time_ = std::min(last_time_, high.x);
  }

  LayerSketch run() {
    if (style_.arrows) draw_arrows();
    std::optional<FieldSamples> fine;
    if (style_.nullclines || style_.equilibria || style_.particles > 0) {
      // The corner is off any round number, where a pole or a zero would fall on a sample.
      const double spacing =
          std::max(fine_spacing * order_.scale,
                   spacing_for(style_.nullclines || style_.equilibria ? most_fine_cells : most_particle_cells));
      fine.emplace(velocity_, moment_, map_, spacing, PixelPoint(-0.013, -0.017), stop_);
    }
    if (style_.particles > 0) set_particle_velocities(*fine);
    draw_spread_solutions();
    if (style_.nullclines) draw_nullclines(*fine);
    draw_given_solutions();
    if (style_.equilibria) draw_equilibria(*fine);
    if (sketch_.drawing.marks.empty() && style_.particles == 0)
      sketch_.flat_reason = style_.arrows ? "The equation is undefined or still in the whole picture."
                                          : "Its arrows are off, and no solution passes through the picture.";
    return std::move(sketch_);
  }

 private:
  double number(NodeId node, double if_missing) const {
    return value_or(order_.graph(), node, order_.parameters, if_missing);
  }
  bool depends_on_time() const {
    return order_.graph().uses(flow_.velocity.x, time_variable) || order_.graph().uses(flow_.velocity.y, time_variable);
  }
  double spacing_for(double cells) const { return std::sqrt(double(map_.size().pixels()) / cells); }
  float thin_width(float share) const {
    return std::max(share * order_.line_width(), std::min(order_.line_width(), order_.scale));
  }

  std::vector<glm::dvec2> in_pixels(const FieldSamples& samples) const {
    std::vector<glm::dvec2> velocities(samples.velocities.size());
    for (int index = 0; index < std::ssize(velocities); ++index)
      velocities[index] = map_.pixel_velocity(map_.to_plane(samples.place(index)), samples.velocities[index]);
    return velocities;
  }

  void draw_arrows() {
    const double spacing = std::max(arrow_spacing * order_.scale, spacing_for(most_arrows));
    // They move with the plane, and keep half a cell off its axes.
    PixelPoint origin = map_.origin();
    if (!map_.holds(origin, 1e12)) origin = middle_of(map_.size());
    const FieldSamples samples(velocity_, moment_, map_, spacing, glm::mod(origin + spacing / 2, spacing) - spacing,
                               stop_);
    const std::vector<glm::dvec2> velocities = in_pixels(samples);
    const double usual = median_speed(velocities);
    Paths paths;
    paths.reserve(velocities.size());
    for (int index = 0; index < std::ssize(velocities); ++index) {
      const double speed = length_of(velocities[index]);
      if (!(speed > 0) || !std::isfinite(speed)) continue;
      const double length = spacing * (flow_.is_slope_field ? 0.56 : 0.2 + 0.66 * speed / (speed + usual));
      const glm::dvec2 along = velocities[index] / speed, across{-along.y, along.x};
      const PixelPoint tip = samples.place(index) + along * (length / 2), tail = tip - along * length;
      if (flow_.is_slope_field) {
        paths.push_back({tail, tip});
      } else {
        const double head = std::min(0.15 * spacing, 0.4 * length);
        paths.push_back({tail, tip, tip - (along + 0.5 * across) * head, tip, tip - (along - 0.5 * across) * head});
      }
    }
    sketch_.add_stroke(std::move(paths), with_opacity(style_.colour, 0.6), thin_width(0.45F));
  }

  void set_particle_velocities(const FieldSamples& samples) {
    const std::vector<glm::dvec2> velocities = in_pixels(samples);
    const double usual = median_speed(velocities);
    VelocityGrid& grid = sketch_.particle_velocities = {samples.columns, samples.rows, samples.spacing};
    grid.velocities.reserve(velocities.size());
    for (const glm::dvec2 velocity : velocities) {
      const glm::dvec2 capped = velocity * (MoveParticles::top_speed / std::hypot(length_of(velocity), usual));
      grid.velocities.push_back({float(capped.x), float(capped.y)});
    }
  }

  // Forward and then back. Returns whether that took too many steps.
  bool solve(PlaneFunction& velocity, PlanePoint start, double time, Integration how, Paths& forward,
             Paths& back) const {
    if (flow_.is_slope_field) time = start.x;
    how.is_slope_field = flow_.is_slope_field;
    how.first_shown = first_time_;
    how.last_shown = last_time_;
    const auto follow = [&](double end, Paths& paths) {
      return follow_solution(velocity, start, time, end, how, map_, paths, stop_);
    };
    if (!(first_time_ < last_time_)) return false;
    const SolutionEnd later = time < last_time_ ? follow(last_time_, forward) : SolutionEnd::arrived;
    const bool goes_back = time > first_time_ && later != SolutionEnd::closed;
    return (goes_back && follow(first_time_, back) == SolutionEnd::out_of_steps) || later == SolutionEnd::out_of_steps;
  }

  static Paths gathered(std::vector<Paths>& parts) {
    Paths all;
    for (Paths& part : parts) std::ranges::move(part, std::back_inserter(all));
    return all;
  }

  void warn_of_steps(int most) {
    sketch_.warn(
        std::format("A solution stops early, at the limit of {} steps or on its points. Shorten its range.", most));
  }

  void draw_spread_solutions() {
    constexpr int worth_a_thread = 16;
    constexpr double plastic_number = 1.324717957244746;  // Its powers spread any number of points evenly.
    const int count = int(style_.solutions);
    if (count == 0) return;
    const PixelPoint corner = far_corner_of(map_.size());
    const Integration how{.pixel_tolerance = 1e-2,
                          .relative_tolerance = 1e300,
                          .chord_tolerance = 2 * chord_tolerance,
                          .most_steps = most_steps_of_spread,
                          .most_points = most_solution_points / count,
                          .most_steps_away = 16,
                          .may_close = !flow_.is_slope_field && !depends_on_time()};
    std::vector<Paths> solutions(count);
    std::atomic<bool> ran_out = false;
    for_each_in_parallel(count, worth_a_thread, velocity_, stop_, [&](PlaneFunction& velocity, int index) {
      const glm::dvec2 shares = glm::fract(0.5 + (index + 1.0) / plastic_number * glm::dvec2(1, 1 / plastic_number));
      Paths own;
      if (solve(velocity, map_.to_plane(shares * corner), moment_, how, own, own)) ran_out = true;
      solutions[index] = std::move(own);
    });
    if (ran_out) warn_of_steps(most_steps_of_spread);
    sketch_.add_stroke(gathered(solutions), with_opacity(style_.colour, 0.6), thin_width(0.4F), {}, true);
  }

  void draw_given_solutions() {
    constexpr int worth_a_thread = 2;
    const int count = int(flow_.starts.size());
    if (count == 0) return;
    const bool has_range = flow_.range.low != no_node && flow_.range.high != no_node;
    const Integration how{.pixel_tolerance = 1e-5,
                          .relative_tolerance = 1e-8,
                          .chord_tolerance = chord_tolerance,
                          .most_steps = most_steps_of_given,
                          .most_points = most_solution_points / count,
                          .most_steps_away = has_range || flow_.is_slope_field ? most_steps_of_given : 2'000};
    std::vector<Paths> solutions(2 * size_t(count));
    std::vector<PixelPoint> starts(count);
    std::atomic<bool> ran_out = false;
    for_each_in_parallel(count, worth_a_thread, velocity_, stop_, [&](PlaneFunction& velocity, int index) {
      const PlanePoint start = place_of(order_.graph(), flow_.starts[index].point, order_.parameters);
      starts[index] = map_.to_pixel(start);
      if (solve(velocity, start, number(flow_.starts[index].time, moment_), how, solutions[index],
                solutions[count + index]))
        ran_out = true;
    });
    if (ran_out) warn_of_steps(most_steps_of_given);
    const float width = order_.line_width();
    Paths heads, dots;
    for (int index = 0; index < count; ++index) {
      if (!flow_.is_slope_field && !solutions[index].empty()) add_head(solutions[index].front(), heads);
      if (map_.holds(starts[index], width)) dots.push_back({starts[index], starts[index]});
    }
    sketch_.add_stroke(gathered(solutions), style_.colour, width, order_.dashes(), true);
    sketch_.add_stroke(std::move(heads), style_.colour, width);
    sketch_.add_stroke(std::move(dots), style_.colour, 2 * width + 2 * order_.scale);
  }

  // A little way along, to show which way time runs.
  void add_head(const Drawing::Path& path, Paths& heads) const {
    const double width = order_.line_width();
    const auto place_along = [&](double left) -> std::optional<PixelPoint> {
      for (size_t at = 1; at < path.size(); ++at) {
        const double length = length_of(path[at] - path[at - 1]);
        if (length > left) return path[at - 1] + (path[at] - path[at - 1]) * (left / length);
        left -= length;
      }
      return {};
    };
    const double distance = 40 * order_.scale + 8 * width;
    const auto tip = place_along(distance), base = place_along(distance - 4 * width);
    if (tip && base) PathClipper(map_.size(), heads).draw(arrow_head(*tip, *tip - *base, width, 4 * width));
  }

  void draw_nullclines(const FieldSamples& samples) {
    for (const int axis : {0, 1}) {
      sketch_.add_stroke(nullcline(velocity_, moment_, axis, samples, map_, stop_), plot_colours[axis == 0 ? 3 : 2],
                         thin_width(0.7F));
    }
  }

  void draw_equilibria(const FieldSamples& samples) {
    if (flow_.is_slope_field) return sketch_.warn("Only a flow in x' and y' has equilibria to name.");
    if (depends_on_time()) return sketch_.warn("This flow depends on t, so it has no equilibria.");
    const Equilibria equilibria = find_equilibria(*order_.geometry, order_.parameters, samples, map_, stop_);
    if (equilibria.are_too_many) {
      sketch_.warn(std::format("Equilibria are not marked where they fill a curve, or if more than {} are in view.",
                               Equilibria::most));
    }
    const float radius = 5 * order_.scale;
    for (const auto& [place, kind, attracts] : equilibria.found) {
      const PixelPoint at = map_.to_pixel(place);
      sketch_.drawing.marks.emplace_back(
          Drawing::Dot{at, radius, attracts ? order_.ink : order_.background, order_.ink, 1.75F * order_.scale});
      Drawing::Label label =
          placed_label(fonts_.typeset(kind, kind_size * order_.scale), at, {0, -1}, radius + 4 * order_.scale, order_);
      label.colour = order_.ink;
      sketch_.drawing.marks.emplace_back(std::move(label));
    }
  }

  const SketchOrder& order_;
  const FlowLayer& style_;
  const PlaneMap& map_;
  const TypedFlow& flow_;
  LabelFonts& fonts_;
  std::stop_token stop_;
  PlaneFunction velocity_;
  double first_time_, last_time_;  // Of solutions.
  double moment_;                  // Of the arrows, and of starts that give no time.
  LayerSketch sketch_;
};

}  // namespace

LayerSketch sketch_flow(const SketchOrder& order, LabelFonts& fonts, const std::stop_token& stop) {
  return FlowSketcher(order, fonts, stop).run();
}

}  // namespace fieldscope
