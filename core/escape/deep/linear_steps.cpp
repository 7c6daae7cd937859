#include "core/escape/deep/linear_steps.h"

#include <array>

#include "core/escape/pixel/perturbed_typed.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

// No jump may pass a point at which its pixels might escape.
FS_INLINE bool is_well_inside(W z, double bailout) { return squared_length(narrow(z)) < 0.9999 * bailout * bailout; }

template <class Factors, class StepAt>
HostJumps<Factors> make_jumps(const Reference& reference, float tolerance, const StepAt& step_at) {
  JumpBuilder<Factors> builder(reference.size(), tolerance);
  for (const Reference::Orbit& orbit : reference.orbits) {
    // The last step may leave the plane altogether, so it is always taken by itself.
    const int end = orbit.loop ? orbit.last : orbit.last - 1;
    builder.add_stretch(orbit.first, orbit.loop.value_or(end), step_at);
    builder.add_stretch(orbit.loop.value_or(end), end, step_at);
    builder.set_end(orbit.last, orbit.loop ? Link::loop - *orbit.loop : Link::rebase);
  }
  return builder.take();
}

// What the offset tape makes of an offset so small that only its linear part is left.
struct Response {
  W step, slope;  // Per unit of the offset.
  float reach;    // log2 of the offset at which some stored value would change by its own size.
};

class Prober {
 public:
  explicit Prober(const PerturbedMap& map) : tape_(&map.step_tape) {
    for (const NodeId node : tape_->nodes) {
      const auto found = std::ranges::find(tape_->columns, node);
      columns_.push_back(found == tape_->columns.end() ? -1 : int(found - tape_->columns.begin()));
    }
  }

  Response respond(const W* row, Variable variable, Complex<double> direction) const {
    constexpr int tiny = -wide_exponent_limit / 16;
    const W offset = widen(direction, tiny);
    std::array<W, max_map_slots> slots;
    const OffsetMachine<double> run{
        slots.data(), row, variable == Variable::z ? offset : W(), variable == Variable::c ? offset : W(), {}};
    const auto per_unit = [](W value) {
      return value.exponent < tiny * 3 / 2 ? W() : times_power_of_two(value, -tiny);
    };
    float reach = no_limit;
    for (size_t at = 0; at < columns_.size(); ++at) {
      run(tape_->instructions[at]);
      const W change = per_unit(slots[tape_->instructions[at].out]);
      if (columns_[at] >= 0 && !change.is_zero()) {
        reach = std::min(reach, log2_length(row[columns_[at]]) - log2_length(change));
      }
    }
    return {per_unit(slots[tape_->results[0]]), per_unit(slots[tape_->results[1]]), reach};
  }

  // The real-linear map that a step applies to `variable`, and its reach.
  std::pair<LinearMap<double>, float> linearise(const W* row, Variable variable, bool is_holomorphic) const {
    const Response along = respond(row, variable, {1, 0});
    if (is_holomorphic) return {{row[variable == Variable::z ? z_slope_column : c_slope_column], {}}, along.reach};
    const Response across = respond(row, variable, {0, 1});
    const W turned = across.step * W{0, 1, 0};
    return {{times_power_of_two(along.step - turned, -1), times_power_of_two(along.step + turned, -1)},
            std::min(along.reach, across.reach)};
  }

 private:
  const OffsetTape* tape_;
  std::vector<int> columns_;  // The column that holds each instruction's reference value, or -1.
};

// Settling must see the steps by which an orbit arrives at an attracting fixed point.
bool is_arriving(const W* row, const W* next_row) {
  const float step_level =
      2 * log2_length(next_row[z_column] - row[z_column]) - 2 * std::max(0.0F, log2_length(row[z_column]));
  return step_level < 2 - Settling::arrival_level && log2_length(row[z_slope_column]) < 0;
}

}  // namespace

HostJumps<QuadraticJump<double>> quadratic_jumps(const Reference& reference, const Dynamics& dynamics,
                                                 float tolerance) {
  const W by_c = dynamics.julia_c ? W() : wide_one<double>();
  return make_jumps<QuadraticJump<double>>(reference, tolerance, [&](int index) __attribute__((always_inline)) {
    const W slope = times_power_of_two(reference.rows[index], 1);
    const bool may_skip = is_well_inside(reference.rows[index], dynamics.bailout);
    const float size = may_skip ? log2_length(slope) : -no_limit;
    return ApproximateStep<QuadraticJump<double>>{
        {slope, by_c, wide_one<double>() / slope}, size + tolerance / 2, size + tolerance, no_limit};
  });
}

HostJumps<LinearJump<double>> typed_jumps(const Reference& reference, const Dynamics& dynamics, float tolerance,
                                          const Watch& watch) {
  const PerturbedMap& map = *dynamics.map->perturbed;
  const Prober prober(map);
  return make_jumps<LinearJump<double>>(reference, tolerance, [&](int index) {
    const W* row = reference.row(index);
    ApproximateStep<LinearJump<double>> step{.z_limit = -no_limit, .linear_limit = -no_limit, .c_limit = no_limit};
    if (map.uses_previous || watch.stop.stop_requested() || !is_well_inside(row[z_column], dynamics.bailout) ||
        (dynamics.map->may_converge && is_arriving(row, reference.row(index + 1)))) {
      return step;
    }
    std::tie(step.factors.a, step.z_limit) = prober.linearise(row, Variable::z, map.is_holomorphic);
    if (!dynamics.julia_c)
      std::tie(step.factors.b, step.c_limit) = prober.linearise(row, Variable::c, map.is_holomorphic);
    step.linear_limit = step.z_limit += tolerance;
    step.c_limit += tolerance;
    return step;
  });
}

bool passes_near_other_critical_point(const Reference& reference, const Dynamics& dynamics) {
  constexpr int digits_to_spare = 10;
  const Prober prober(*dynamics.map->perturbed);
  for (int index = 0; index < reference.size(); ++index) {
    const W* row = reference.row(index);
    const W curvature = prober.respond(row, Variable::z, {1, 0}).slope;
    // A superattracting fixed point, such as a root in Newton's method, is critical too; nothing leaves it.
    const bool is_last = index + 1 == reference.size();
    if (is_last || curvature.is_zero() || row[z_column].is_zero() || is_arriving(row, reference.row(index + 1)))
      continue;
    if (row[z_slope_column].exponent - curvature.exponent < row[z_column].exponent - digits_to_spare) return true;
  }
  return false;
}

}  // namespace fieldscope
