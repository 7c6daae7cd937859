// Expands one step of a reference to the second order, and says for which offsets that holds.
#pragma once

#include <utility>

#include "core/escape/deep/jump_builder.h"
#include "core/escape/deep/reference.h"
#include "core/escape/deep/row_machine.h"

namespace fieldscope {

// log2 of the share of an offset that a jump may get wrong. That moves a pixel by the same share of its distance from
// the reference point: for doubles, a millionth of a pixel.
template <class Real>
constexpr float jump_tolerance = sizeof(Real) == sizeof(float) ? -24 : -32;

class StepExpander {
 public:
  StepExpander(const Reference& reference, const Dynamics& dynamics, float tolerance)
      : map_(&*dynamics.map->perturbed),
        machine_(map_->graph, map_->jumps, reference.row_length, reference.inputs(dynamics)),
        tolerance_(tolerance),
        bailout_(dynamics.bailout),
        folds_(map_->has(MapFeature::folds)),
        is_mandelbrot_(dynamics.map->is_quadratic && !dynamics.julia_c && !folds_) {}

  // No jump may pass a point at which its pixels might escape.
  FS_INLINE bool is_well_inside(Wide<double> z) const {
    return squared_length(narrow(z)) < 0.9999 * bailout_ * bailout_;
  }

  template <class Factors>
  FS_INLINE void expand(const Wide<double>* row, ApproximateStep<Factors>& step) {
    if constexpr (std::is_same_v<Factors, SmoothJump<double>>) {
      if (is_mandelbrot_) return expand_mandelbrot(*row, step);
    }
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
  // What the tape would give, in half the time.
  FS_INLINE void expand_mandelbrot(Wide<double> z, ApproximateStep<SmoothJump<double>>& step) const {
    const Wide<double> slope = times_power_of_two(z, 1);
    const float smooth_z = std::max(log2_length(z), -no_limit) + 1;
    step = {{slope, wide_one<double>(), wide_one<double>() / slope},
            smooth_z + tolerance_ / 2,
            smooth_z + tolerance_,
            no_limit};
  }

  FS_INLINE void tighten(float& limit, float size, size_t rates) const {
    const Wide<double>& rate =
        machine_[folds_ && machine_[rates + 1].exponent > machine_[rates].exponent ? rates + 1 : rates];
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
  double bailout_;
  bool folds_, is_mandelbrot_;
};

}  // namespace fieldscope
