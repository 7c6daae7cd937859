#include "core/curve/equilibria.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numbers>

namespace fieldscope {
namespace {

constexpr std::string_view degenerate = "degenerate";

// It works in units of a pixel along each axis, so that its tolerances do not depend on those of x and y.
class EquilibriumFinder {
 public:
  EquilibriumFinder(const Geometry& geometry, const std::vector<Parameter>& parameters, const PlaneMap& map)
      : map_(map), velocity_(geometry.graph, geometry.flow->velocity, parameters) {
    const std::array<NodeId, 4>& entries = geometry.flow->jacobian;
    if (entries[0] == no_node) return;
    columns_.emplace_back(geometry.graph, entries[0], entries[2], parameters);
    columns_.emplace_back(geometry.graph, entries[1], entries[3], parameters);
  }

  // Newton's method, damped so that it also arrives where the Jacobian is singular.
  std::optional<PlanePoint> settle_from(PlanePoint place, double reach) {
    constexpr int most_steps = 120;
    constexpr double damping = 1e-14, still = 1e-7;
    const PlanePoint start = place;
    unit_ = map_.pixel_size(start);
    const double usual_speed = speed_around(start, reach);
    for (int step = 0; step < most_steps; ++step) {
      const glm::dvec2 rate = rate_at(place);
      if (rate == glm::dvec2()) break;
      const glm::dmat2 slope = jacobian_at(place), normal = glm::transpose(slope) * slope;
      glm::dvec2 move = glm::inverse(slope) * rate;
      if (!is_finite(move) || length_of(move) > 2 * reach) {
        move =
            glm::inverse(normal + glm::dmat2(damping * (normal[0][0] + normal[1][1]))) * (glm::transpose(slope) * rate);
      }
      if (!is_finite(move) || place - move * unit_ == place) break;
      place -= move * unit_;
      if (length_of((place - start) / unit_) > 2 * reach) return {};
    }
    return length_of(rate_at(place)) <= still * usual_speed ? std::optional(place) : std::nullopt;
  }

  Equilibrium named(PlanePoint place) {
    constexpr double negligible = 1e-9, near = 8;
    unit_ = map_.pixel_size(place);
    const glm::dmat2 slope = jacobian_at(place);
    const double trace = slope[0][0] + slope[1][1], determinant = glm::determinant(slope);
    const double size = std::max({length_of(slope[0]), length_of(slope[1]), speed_around(place, near) / near});
    // A double root is found only to half the digits, and its determinant is as far from 0.
    if (!(std::abs(determinant) > 1e-7 * size * size)) return {place, degenerate};
    if (determinant < 0) return {place, "saddle"};
    const double growth = std::abs(trace) > negligible * size ? trace : drift_round(place, slope);
    if (growth == 0) return {place, "centre"};
    if (trace * trace - 4 * determinant < -negligible * size * size)
      return {place, growth < 0 ? "stable spiral" : "unstable spiral", growth < 0};
    return {place, growth < 0 ? "stable node" : "unstable node", growth < 0};
  }

 private:
  glm::dvec2 rate_at(PlanePoint place) { return velocity_(place) / unit_; }

  double speed_around(PlanePoint place, double distance) {
    double fastest = 0;
    for (const glm::dvec2 side : {glm::dvec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
      fastest = std::max(fastest, length_of(rate_at(place + side * distance * unit_)));
    return fastest;
  }

  glm::dmat2 jacobian_at(PlanePoint place) {
    constexpr double nudge = 1e-3;
    glm::dmat2 slope;
    for (const int axis : {0, 1}) {
      glm::dvec2 offset;
      offset[axis] = nudge * unit_[axis];
      if (!columns_.empty()) slope[axis] = columns_[axis](place) / unit_ * unit_[axis];
      if (columns_.empty() || !is_finite(slope[axis]))
        slope[axis] = (rate_at(place + offset) - rate_at(place - offset)) / (2 * nudge);
    }
    return slope;
  }

  // How far out a solution has drifted after one turn round a centre of the linear part; 0 if it closes.
  double drift_round(PlanePoint centre, const glm::dmat2& slope) {
    constexpr int steps_a_turn = 2000;
    constexpr double radius = 12, closes = 1e-9;
    const double h = 2 * std::numbers::pi / std::sqrt(glm::determinant(slope)) / steps_a_turn;
    const auto rate = [&](glm::dvec2 offset) { return rate_at(centre + offset * unit_); };
    const auto stepped = [&](glm::dvec2 from, double size) {
      const glm::dvec2 k1 = rate(from), k2 = rate(from + size / 2 * k1), k3 = rate(from + size / 2 * k2);
      return from + size / 6 * (k1 + 2.0 * (k2 + k3) + rate(from + size * k3));
    };
    glm::dvec2 offset{radius, 0};
    const double sense = slope[0][1];  // Of y, as it leaves.
    for (int step = 0; step < 2 * steps_a_turn; ++step) {
      const glm::dvec2 last = offset;
      offset = stepped(offset, h);
      if (!(last.y * sense < 0 && offset.y * sense >= 0)) continue;
      for (int round = 0; round < 3; ++round) offset = stepped(offset, -offset.y / rate(offset).y);
      return std::abs(offset.x - radius) > closes * radius ? offset.x - radius : 0;
    }
    return 0;
  }

  const PlaneMap& map_;
  PlaneFunction velocity_;
  std::vector<PlaneFunction> columns_;  // Of the Jacobian.
  glm::dvec2 unit_;
};

// Whether each part of the velocity could reach 0 in or beside the cell, to judge by how much it varies there.
bool may_stand_still(const FieldSamples& samples, int corner) {
  return std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    double low = infinity<double>(), high = -low;
    for (const int index : {corner, corner + 1, corner + samples.columns, corner + samples.columns + 1}) {
      low = std::min(low, samples.velocities[index][axis]);
      high = std::max(high, samples.velocities[index][axis]);
    }
    return low <= high && low <= high - low && -high <= high - low;
  });
}

}  // namespace

Equilibria find_equilibria(const Geometry& geometry, const std::vector<Parameter>& parameters,
                           const FieldSamples& samples, const PlaneMap& map, const std::stop_token& stop) {
  constexpr int most_searches = 20'000, most_degenerate = 12;
  EquilibriumFinder finder(geometry, parameters, map);
  Equilibria result;
  int searches = 0, degenerates = 0;
  for (int corner = 0; corner < (samples.rows - 1) * samples.columns && !stop.stop_requested(); ++corner) {
    if (corner % samples.columns == samples.columns - 1 || !may_stand_still(samples, corner)) continue;
    if (++searches > most_searches) return {.are_too_many = true};
    const auto place = finder.settle_from(map.to_plane(samples.place(corner) + samples.spacing / 2), samples.spacing);
    if (!place || !map.holds(map.to_pixel(*place))) continue;
    const auto is_same = [&](const Equilibrium& known) {
      return length_of(map.to_pixel(known.place) - map.to_pixel(*place)) < 1;
    };
    if (std::ranges::any_of(result.found, is_same)) continue;
    const Equilibrium found = finder.named(*place);
    if (found.kind != degenerate || ++degenerates <= most_degenerate) result.found.push_back(found);
    if (result.found.size() > Equilibria::most) return {.are_too_many = true};
  }
  result.are_too_many = degenerates > most_degenerate;
  if (result.are_too_many) std::erase_if(result.found, [](const Equilibrium& one) { return one.kind == degenerate; });
  return result;
}

}  // namespace fieldscope
