#include "core/escape/deep/linear_steps.h"

#include <utility>

#include "core/escape/deep/row_machine.h"
#include "core/escape/pixel/reference_view.h"
#include "core/escape/pixel/settling.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

constexpr Link no_link{-wide_exponent_limit, Link::none};

// Settling must see the steps by which an orbit arrives at an attracting fixed point.
bool is_arriving(const W* row, const W* next_row) {
  const float step_level =
      2 * log2_length(next_row[z_column] - row[z_column]) - 2 * std::max(0.0F, log2_length(row[z_column]));
  return step_level < 2 - Settling::arrival_level && log2_length(row[z_slope_column]) < 0;
}

}  // namespace

template <class Factors>
JumpMaker<Factors>::JumpMaker(const Reference& reference, const ReferenceRequest& request, float tolerance)
    : map_(&*request.dynamics.map->perturbed),
      has_jumps_(!request.is_shallow && !map_->has(MapFeature::coupled)),
      expander_(reference, request.dynamics, tolerance),
      builder_(tolerance, map_->is_unicritical() && !map_->has(MapFeature::folds), jumps_) {
  // Pages that are never written cost nothing, whereas growing would copy and touch them twice.
  const size_t most_steps = std::min<u64>(request.steps, request.most_values / reference.row_length) + 2;
  jumps_.links.reserve(most_steps);
  jumps_.limits.reserve(most_steps / 4);
  jumps_.factors.reserve(most_steps / 4);
}

template <class Factors>
FS_WITH_FMA void JumpMaker<Factors>::add_steps(const W* rows, int end, const std::stop_token& stop) {
  if (!has_jumps_) return;
  if (std::ssize(jumps_.links) < end) jumps_.links.resize(end, no_link);
  const bool converges = map_->has(MapFeature::converges) && !map_->is_unicritical();
  const bool has_stop_test = map_->has(MapFeature::stops);
  const size_t row_length = map_->columns.size();
  for (; next_ < end && !stop.stop_requested(); ++next_) {
    const W* row = rows + next_ * row_length;
    ApproximateStep<Factors>& step = builder_.next_step(next_);
    expander_.expand(row, step);
    if ((has_stop_test && !row[stop_column].is_zero()) || !expander_.is_well_inside(row[z_column]) ||
        (converges && is_arriving(row, row + row_length))) {
      step.z_limit = step.linear_limit = -no_limit;
    }
  }
}

template <class Factors>
HostJumps<Factors> JumpMaker<Factors>::finish(const Reference& reference, const std::stop_token& stop) {
  if (reference.orbits[0].loop.value_or(next_) < next_) {
    builder_.end_stretch(std::exchange(next_, 0));
    jumps_.links.clear();
    jumps_.limits.clear();
    jumps_.factors.clear();
  }
  jumps_.links.resize(reference.size(), no_link);
  for (const Reference::Orbit& orbit : reference.orbits) {
    next_ = std::max(next_, orbit.first);
    // The last step may leave the plane altogether, so it is always taken by itself.
    const int end = orbit.loop ? orbit.last : orbit.last - 1;
    for (const int stretch_end : {orbit.loop.value_or(end), end}) {
      add_steps(reference.rows.data(), stretch_end, stop);
      builder_.end_stretch(next_);
    }
    jumps_.links[orbit.last] = {wide_exponent_limit, orbit.loop ? Link::loop - *orbit.loop : Link::rebase};
  }
  return std::move(jumps_);
}

template class JumpMaker<SmoothJump<double>>;
template class JumpMaker<FoldedJump<double>>;

bool passes_near_other_critical_point(const Reference& reference, const Dynamics& dynamics) {
  constexpr int digits_to_spare = 10;
  const PerturbedMap& map = *dynamics.map->perturbed;
  if (map.is_unicritical()) return false;
  RowMachine machine(map.graph, map.jumps, reference.row_length, reference.inputs(dynamics));
  for (int index = 0; index + 1 < reference.size(); ++index) {
    const W* row = reference.row(index);
    machine.run(row);
    const W curvature = machine[by_xx];
    // A superattracting fixed point, such as a root in Newton's method, is critical too; nothing leaves it.
    if (curvature.is_zero() || row[z_column].is_zero() || is_arriving(row, reference.row(index + 1))) continue;
    if (row[z_slope_column].exponent - curvature.exponent < row[z_column].exponent - digits_to_spare) return true;
  }
  return false;
}

}  // namespace fieldscope
