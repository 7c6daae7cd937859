#include "core/escape/deep/reference.h"

#include <algorithm>

#include "core/base/with_fma.h"
#include "core/escape/deep/fixed_machine.h"
#include "core/escape/deep/row_machine.h"
#include "core/escape/pixel/reference_view.h"
#include "core/escape/pixel/sample.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

// Follows the derivative by the pixel beside an orbit, to see when the orbit can be cut short.
class Spread {
 public:
  Spread(const PerturbedMap& map, const BigInputs& inputs, bool is_julia)
      : slopes_(map.graph, map.slopes, static_cast<int>(map.columns.size()), inputs),
        folds_(map.has(MapFeature::folds)) {
    if (is_julia) restart();
  }

  void restart() { by_pixel_ = {wide_one<double>(), {0, 1, 0}}; }
  W size() const { return folds_ && by_pixel_.y.exponent > by_pixel_.x.exponent ? by_pixel_.y : by_pixel_.x; }

  FS_INLINE void step(const W* row) {
    slopes_.run(row);
    if (folds_) {
      const LinearMap<double> slope{slopes_[by_x], slopes_[by_y]};
      by_pixel_ = {slope(by_pixel_.x) + slopes_[by_c_x], slope(by_pixel_.y) + slopes_[by_c_y]};
    } else {
      by_pixel_.x = multiply_add(slopes_[by_x], by_pixel_.x, slopes_[by_c_x]);
    }
  }

 private:
  RowMachine slopes_;
  bool folds_;
  LinearMap<double> by_pixel_;
};

// One orbit, in fixed point for as long as that can hold it.
class OrbitMachine {
 public:
  OrbitMachine(const PerturbedMap& map, const BigInputs& inputs, const BigComplex& start, int turn)
      : big_(map.graph, map.orbit, inputs), anchor_(map.first_state(inputs, start, turn)) {
    std::ranges::copy(anchor_, big_.state().begin());
    if (suits_fixed_point(map, inputs)) fixed_.emplace(map.orbit, big_);
    keep_as_anchor();
  }

  // Fills in the row of the present point.
  FS_INLINE void evaluate(W* row, int columns) {
    if (fixed_ && !fixed_->run()) {
      fixed_->hand_over(big_);
      fixed_.reset();
      mpc_set_nan(anchor_[0].get());
    }
    if (!fixed_) big_.run();
    const size_t first = anchor_.size();
    for (int column = 0; column < columns; ++column)
      row[column] = fixed_ ? fixed_->result(first + column) : big_.result(first + column).to_wide();
  }

  void move_on() { fixed_ ? fixed_->move_on() : big_.move_on(); }

  void keep_as_anchor() {
    if (fixed_) {
      fixed_anchor_.assign(fixed_->state().begin(), fixed_->state().end());
    } else {
      std::ranges::copy(big_.state(), anchor_.begin());
    }
  }

  bool is_at_anchor() const {
    return fixed_ ? std::ranges::equal(fixed_->state(), fixed_anchor_) : std::ranges::equal(big_.state(), anchor_);
  }

 private:
  // If c is added at every step, digits below its last are of no use however small z gets.
  bool suits_fixed_point(const PerturbedMap& map, const BigInputs& inputs) const {
    constexpr int moderate = 16;
    const auto is_small = [](const BigComplex& value) { return value.to_wide().exponent < moderate; };
    return map.adds_c && mpc_get_prec(inputs.c.get()) <= FixedMachine::most_bits && FixedMachine::can_run(map.orbit) &&
           std::ranges::all_of(big_.state(), is_small) && std::ranges::all_of(big_.uniforms(), is_small) &&
           wide_values(map.graph, {&map.c_slope, 1}, inputs)[0].exponent > -moderate;
  }

  BigMachine big_;
  std::optional<FixedMachine> fixed_;
  std::vector<BigComplex> anchor_;
  std::vector<FixedMachine::Point> fixed_anchor_;
};

bool is_within(W z, double radius) {
  return power_of_two<double>(z.exponent + 2) <= radius || length(narrow(z)) <= radius;
}

// Repeats a short cycle, so that jumps along it are long.
void unroll_loop(Reference& reference, int loop) {
  constexpr int shortest_loop = 4096;
  const size_t cycle_values = static_cast<size_t>(reference.size() - 1 - loop) * reference.row_length;
  while (reference.size() - loop < shortest_loop) {
    for (size_t copied = 0; copied < cycle_values; ++copied) {
      reference.rows.push_back(reference.rows[reference.rows.size() - cycle_values]);
    }
  }
}

// Every orbit has at least one step, so a pixel that is rebased always gets on. `is_critical` is for the orbit of a
// Julia set's critical point, along which offsets may be as small as the precision resolves.
FS_WITH_FMA void append_orbit(Reference& reference, const BigComplex& start, int turn, bool is_critical,
                              const ReferenceRequest& request, const Watch& watch) {
  const PerturbedMap& map = *request.dynamics.map->perturbed;
  const BigInputs inputs = reference.inputs(request.dynamics);
  OrbitMachine machine(map, inputs, start, turn);
  Spread spread(map, inputs, request.dynamics.julia_c.has_value());
  const double log2_reach = map.has(MapFeature::carries) ? -infinity<double>()
                            : is_critical                ? -double(request.bits)
                                                         : request.log2_reach;
  const int miss_column = map.is_unicritical() ? z_column : from_home_column;
  // Past twice the bailout, a pixel that has not escaped is far from the reference, and rebasing it loses nothing.
  const double far = 2 * request.dynamics.bailout;

  std::vector<W>& rows = reference.rows;
  const size_t most_values = rows.size() + Reference::max_values / map.turn_count;
  // Pages that are never written cost nothing, whereas growing would copy and touch them twice.
  rows.reserve(std::min(most_values, rows.size() + size_t{request.steps} * reference.row_length) +
               size_t{2} * reference.row_length);
  Reference::Orbit orbit{.first = reference.size(), .first_turn = turn};
  int anchor_index = orbit.first;
  // A pixel that has not stopped so long after its reference is far from it too.
  constexpr int most_steps_stopped = 64;
  int steps_stopped = 0;
  for (u32 n = 0; !watch.should_stop(n, request.steps); ++n) {
    for (int column = 0; column < reference.row_length; ++column) rows.emplace_back();
    W* row = &rows[rows.size() - reference.row_length];
    machine.evaluate(row, reference.row_length);
    if (n > 0) {
      steps_stopped = map.has(MapFeature::stops) && !row[stop_column].is_zero() ? steps_stopped + 1 : 0;
      if (!is_within(row[z_column], far) || steps_stopped > most_steps_stopped) break;
      if (row[miss_column].exponent - spread.size().exponent < log2_reach) {
        const double distance = double(log2_length(row[miss_column])) - log2_length(spread.size());
        if (!is_critical) reference.log2_cut = std::max(reference.log2_cut, distance);
        break;
      }
      if (machine.is_at_anchor()) {
        orbit.loop = anchor_index;
        unroll_loop(reference, anchor_index);
        break;
      }
      if (n >= request.steps || rows.size() >= most_values) {
        (n >= request.steps ? reference.is_open : reference.is_cut_off) = true;
        break;
      }
      if (is_anchor_round(n)) {
        machine.keep_as_anchor();
        anchor_index = reference.size() - 1;
      }
    }
    // At the critical point the derivative starts afresh, as that by the first offset's image.
    is_critical&& n == 0 ? spread.restart() : spread.step(row);
    machine.move_on();
  }
  orbit.last = reference.size() - 1;
  reference.orbits.push_back(orbit);
}

bool is_critical_at_zero(const PerturbedMap& map, const BigInputs& inputs) {
  if (map.is_unicritical() || map.has(MapFeature::carries)) return map.is_unicritical();
  const std::vector<W> at_zero = wide_values(map.graph, std::array{map.z_slope, map.step}, inputs);
  return at_zero[0].is_zero() && at_zero[1].exponent < 1024;
}

}  // namespace

Reference compute_reference(const ReferenceRequest& request, const Watch& watch) {
  const Dynamics& dynamics = request.dynamics;
  const PerturbedMap& map = *dynamics.map->perturbed;
  const BigComplex zero(request.bits);
  Reference reference{.c = BigComplex(dynamics.julia_c.value_or(request.point), request.bits),
                      .home = zero,
                      .row_length = static_cast<int>(map.columns.size())};
  const BigComplex start = dynamics.julia_c ? BigComplex(request.point, request.bits)
                                            : big_values(map.graph, {&map.start, 1}, reference.inputs(dynamics))[0];
  // In the Mandelbrot plane, a map with other critical points most likely starts from one of those.
  const bool is_home_at_zero =
      (dynamics.julia_c || map.is_unicritical()) && is_critical_at_zero(map, reference.inputs(dynamics));
  if (!is_home_at_zero) reference.home = start;
  if (is_home_at_zero && !(start == zero)) append_orbit(reference, start, 0, false, request, watch);
  for (int turn = 0; turn < map.turn_count; ++turn)
    append_orbit(reference, reference.home, turn, is_home_at_zero && dynamics.julia_c, request, watch);
  return reference;
}

}  // namespace fieldscope
