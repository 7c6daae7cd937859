#include "core/escape/deep/linear_steps.h"

#include <utility>

#include "core/escape/deep/row_machine.h"
#include "core/escape/pixel/reference_view.h"
#include "core/escape/pixel/settling.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

// No jump may pass a point at which its pixels might escape.
FS_INLINE bool is_well_inside(W z, double bailout) { return squared_length(narrow(z)) < 0.9999 * bailout * bailout; }

// Settling must see the steps by which an orbit arrives at an attracting fixed point.
bool is_arriving(const W* row, const W* next_row) {
  const float step_level =
      2 * log2_length(next_row[z_column] - row[z_column]) - 2 * std::max(0.0F, log2_length(row[z_column]));
  return step_level < 2 - Settling::arrival_level && log2_length(row[z_slope_column]) < 0;
}

class StepExpander {
 public:
  StepExpander(const Reference& reference, const Dynamics& dynamics, float tolerance)
      : map_(&*dynamics.map->perturbed),
        machine_(map_->graph, map_->jumps, reference.row_length, reference.inputs(dynamics)),
        tolerance_(tolerance),
        folds_(map_->has(MapFeature::folds)) {}

  template <class Factors>
  FS_INLINE void expand(const W* row, ApproximateStep<Factors>& step) {
    machine_.run(row);
    // log2 of the offsets of z and c at which some value would change by its own size, and would reach an edge.
    float smooth_z = no_limit, smooth_c = no_limit, edge_z = no_limit, edge_c = no_limit;
    size_t first = derivative_count;
    for (const Constraint& constraint : map_->constraints) {
      const size_t at = std::exchange(first, first + constraint_results);
      if (constraint.kind == Constraint::Kind::cut && machine_[at + real_part].re > 0) continue;
      const float size = log2_length(machine_[at + margin]);
      const bool is_smooth = constraint.kind == Constraint::Kind::smooth;
      tighten(is_smooth ? smooth_z : edge_z, size, at + rate_x);
      tighten(is_smooth ? smooth_c : edge_c, size, at + rate_c_x);
    }
    smooth_z += 1 + fill(step.factors);
    // Both the part from z and that from c must fit, in any direction.
    constexpr float edge_margin = 2.5F;
    step.z_limit = std::min(smooth_z + tolerance_ / 2, edge_z - edge_margin);
    step.linear_limit = std::min(smooth_z + tolerance_, edge_z - edge_margin);
    step.c_limit = std::min(smooth_c + tolerance_, edge_c - edge_margin);
  }

 private:
  FS_INLINE void tighten(float& limit, float size, size_t rates) const {
    const W& rate = machine_[folds_ && machine_[rates + 1].exponent > machine_[rates].exponent ? rates + 1 : rates];
    if (rate.is_zero()) return;
    // Many rates are 1, and a logarithm is a good part of a simple step's cost.
    const float level = rate == wide_one<double>() ? 0 : log2_length(rate);
    limit = std::max(std::min(limit, size - level), -no_limit);
  }

  // These give log2 of how much less the step stretches in its weakest direction than in its strongest.
  FS_INLINE float fill(SmoothJump<double>& jump) const {
    jump = {machine_[by_x], machine_[by_c_x], times_power_of_two(machine_[by_xx], -1) / machine_[by_x]};
    return 0;
  }

  FS_INLINE float fill(FoldedJump<double>& jump) const {
    const auto half = [&](Derivative by) { return times_power_of_two(machine_[by], -1); };
    jump = {
        {machine_[by_x], machine_[by_y]}, {machine_[by_c_x], machine_[by_c_y]}, half(by_xx), half(by_xy), half(by_yy)};
    return map_->is_unicritical() ? 0 : log2_least_stretch(jump.a) - std::max(log2_length(jump.a), -no_limit / 2);
  }

  const PerturbedMap* map_;
  RowMachine machine_;
  float tolerance_;
  bool folds_;
};

}  // namespace

template <template <class> class Jump>
HostJumps<Jump<double>> make_jumps(const Reference& reference, const Dynamics& dynamics, std::optional<float> tolerance,
                                   const Watch& watch) {
  const PerturbedMap& map = *dynamics.map->perturbed;
  const bool converges = map.has(MapFeature::converges) && !map.is_unicritical();
  StepExpander expander(reference, dynamics, tolerance.value_or(0));
  const auto fill_step = [&](int index, ApproximateStep<Jump<double>>& step) __attribute__((always_inline)) {
    const W* row = reference.row(index);
    expander.expand(row, step);
    const bool stops = map.has(MapFeature::stops) && !row[stop_column].is_zero();
    if (stops || !is_well_inside(row[z_column], dynamics.bailout) ||
        (converges && is_arriving(row, reference.row(index + 1)))) {
      step.z_limit = step.linear_limit = -no_limit;
    }
  };
  JumpBuilder<Jump<double>> builder(reference.size(), tolerance.value_or(0));
  for (const Reference::Orbit& orbit : reference.orbits) {
    if (tolerance && !map.has(MapFeature::coupled)) {
      // The last step may leave the plane altogether, so it is always taken by itself.
      const int end = orbit.loop ? orbit.last : orbit.last - 1;
      builder.add_stretch(orbit.first, orbit.loop.value_or(end), fill_step, watch.stop);
      builder.add_stretch(orbit.loop.value_or(end), end, fill_step, watch.stop);
    }
    builder.set_end(orbit.last, orbit.loop ? Link::loop - *orbit.loop : Link::rebase);
  }
  return builder.take();
}

template HostJumps<SmoothJump<double>> make_jumps<SmoothJump>(const Reference&, const Dynamics&, std::optional<float>,
                                                              const Watch&);
template HostJumps<FoldedJump<double>> make_jumps<FoldedJump>(const Reference&, const Dynamics&, std::optional<float>,
                                                              const Watch&);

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
