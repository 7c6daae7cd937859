#include "core/escape/deep/reference.h"

#include <algorithm>

#include "core/base/with_fma.h"
#include "core/escape/deep/big_machine.h"
#include "core/escape/deep/fixed_orbit.h"
#include "core/escape/pixel/perturbed_typed.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

// For what a FixedOrbit cannot hold. A step takes two multiplications.
class FloatingOrbit {
 public:
  FloatingOrbit(const BigComplex& start, const BigComplex& c) : z_(start), c_(c), scratch_(c) {}

  const BigComplex& z() const { return z_; }
  W rounded() const { return z_.to_wide(); }

  void step() {
    mpfr_add(scratch_.re(), z_.re(), z_.im(), MPFR_RNDN);
    mpfr_sub(scratch_.im(), z_.re(), z_.im(), MPFR_RNDN);
    mpfr_mul(z_.im(), z_.re(), z_.im(), MPFR_RNDN);
    mpfr_mul(z_.re(), scratch_.re(), scratch_.im(), MPFR_RNDN);
    mpfr_mul_2ui(z_.im(), z_.im(), 1, MPFR_RNDN);
    mpc_add(z_.get(), z_.get(), c_.get(), MPC_RNDNN);
  }

 private:
  BigComplex z_, c_, scratch_;
};

// Follows the derivative beside the orbit, to see when it can be cut short.
template <class Orbit>
class QuadraticStepper {
 public:
  QuadraticStepper(const BigComplex& start, const BigComplex& c, bool is_julia, double log2_reach)
      : orbit_(start, c), rounded_(start.to_wide()), is_julia_(is_julia), log2_reach_(log2_reach) {}

  void append_row(std::vector<W>& rows) const { rows.push_back(rounded_); }
  const auto& z() const { return orbit_.z(); }
  static int previous_z() { return 0; }  // Any constant will do.
  W rounded() const { return rounded_; }
  double log2_distance_to_zero() const { return double(log2_length(rounded_)) - log2_length(slope_); }
  bool is_cut() const { return rounded_.exponent - slope_.exponent < log2_reach_; }

  FS_WITH_FMA void step() {
    // At the critical point the derivative starts afresh, as that by the square of the first offset.
    slope_ = is_first_ && rounded_.is_zero()
                 ? wide_one<double>()
                 : multiply_add(times_power_of_two(rounded_, 1), slope_, is_julia_ ? W() : wide_one<double>());
    is_first_ = false;
    orbit_.step();
    rounded_ = orbit_.rounded();
  }

 private:
  Orbit orbit_;
  W rounded_, slope_ = wide_one<double>();
  bool is_julia_, is_first_ = true;
  double log2_reach_;
};

class TypedStepper {
 public:
  TypedStepper(const Dynamics& dynamics, const BigComplex& start, const BigComplex& c, const BigComplex& home)
      : map_(&*dynamics.map->perturbed),
        machine_(map_->graph, roots(*map_), dynamics.numbers, c),
        z_(start),
        previous_(mpc_get_prec(c.get())),
        home_(home) {
    machine_.run(z_, previous_);
  }

  void append_row(std::vector<W>& rows) const {
    for (const NodeId node : map_->step_tape.columns) rows.push_back(machine_[node].to_wide());
    BigComplex from_home = z_;
    mpc_sub(from_home.get(), z_.get(), home_.get(), MPC_RNDNN);
    rows[rows.size() - map_->step_tape.columns.size() + from_home_column] = from_home.to_wide();
  }
  const BigComplex& z() const { return z_; }
  const BigComplex& previous_z() const { return previous_; }
  W rounded() const { return z_.to_wide(); }
  static bool is_cut() { return false; }

  bool is_at_critical_point() const {
    return machine_[map_->z_slope].to_wide().is_zero() && machine_[map_->step].to_wide().exponent < 1024;
  }

  void step() {
    if (map_->uses_previous) previous_ = z_;
    z_ = machine_[map_->step];
    machine_.run(z_, previous_);
  }

 private:
  static std::vector<NodeId> roots(const PerturbedMap& map) {
    std::vector<NodeId> all = map.step_tape.columns;
    all.push_back(map.step);
    return all;
  }

  const PerturbedMap* map_;
  BigMachine machine_;
  BigComplex z_, previous_, home_;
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

// Every orbit has at least one step, so a pixel that is rebased always gets on.
template <class Stepper>
void append_orbit(Reference& reference, Stepper& stepper, const ReferenceRequest& request, const Watch& watch) {
  // Past twice the bailout, a pixel that has not escaped is far from the reference, and rebasing it loses nothing.
  const double far = 2 * request.dynamics.bailout;
  const size_t most_values = reference.rows.size() + Reference::max_values;
  Reference::Orbit orbit{.first = reference.size()};
  auto anchor = stepper.z();
  auto anchor_previous = stepper.previous_z();
  int anchor_index = orbit.first;
  // Pages that are never written cost nothing, whereas growing would copy and touch them twice.
  reference.rows.reserve(
      std::min(most_values, reference.rows.size() + (size_t{request.steps} + 1) * reference.row_length));
  stepper.append_row(reference.rows);
  for (u32 n = 1; !watch.should_stop(n, request.steps); ++n) {
    stepper.step();
    stepper.append_row(reference.rows);
    if (!is_within(stepper.rounded(), far) || stepper.is_cut()) break;
    if (stepper.z() == anchor && stepper.previous_z() == anchor_previous) {
      orbit.loop = anchor_index;
      unroll_loop(reference, anchor_index);
      break;
    }
    if (n >= request.steps || reference.rows.size() >= most_values) {
      (n >= request.steps ? reference.is_open : reference.is_cut_off) = true;
      break;
    }
    if (is_anchor_round(n)) {
      anchor = stepper.z();
      anchor_previous = stepper.previous_z();
      anchor_index = reference.size() - 1;
    }
  }
  orbit.last = reference.size() - 1;
  reference.orbits.push_back(orbit);
}

template <class Orbit>
void append_quadratic_orbits(Reference& reference, const BigComplex& point, const BigComplex& c,
                             const ReferenceRequest& request, const Watch& watch) {
  const bool is_julia = request.dynamics.julia_c.has_value();
  const BigComplex zero(request.bits);
  const bool starts_at_home = !is_julia || point == zero;
  // Along the critical orbit of a Julia set, pixels' offsets may be as small as the precision resolves.
  const double critical_reach = is_julia ? -double(request.bits) : request.log2_reach;
  if (!starts_at_home) {
    QuadraticStepper<Orbit> stepper(point, c, is_julia, request.log2_reach);
    append_orbit(reference, stepper, request, watch);
    if (stepper.is_cut()) reference.log2_cut = stepper.log2_distance_to_zero();
  }
  QuadraticStepper<Orbit> stepper(zero, c, is_julia, critical_reach);
  append_orbit(reference, stepper, request, watch);
  if (!is_julia && stepper.is_cut()) reference.log2_cut = stepper.log2_distance_to_zero();
}

void append_typed_orbits(Reference& reference, const BigComplex& point, const BigComplex& c,
                         const ReferenceRequest& request, const Watch& watch) {
  const Dynamics& dynamics = request.dynamics;
  const PerturbedMap& map = *dynamics.map->perturbed;
  reference.row_length = static_cast<int>(map.step_tape.columns.size());
  const BigMachine start_machine(map.graph, map.start_tape.columns, dynamics.numbers, c);
  for (const NodeId node : map.start_tape.columns) reference.start_row.push_back(start_machine[node].to_wide());

  const BigComplex& start = dynamics.julia_c ? point : start_machine[map.start];
  const BigComplex zero(request.bits);
  TypedStepper critical(dynamics, zero, c, zero);
  const bool has_own_home = dynamics.julia_c && !(start == zero) && critical.is_at_critical_point();
  TypedStepper stepper(dynamics, start, c, has_own_home ? zero : start);
  append_orbit(reference, stepper, request, watch);
  if (has_own_home) append_orbit(reference, critical, request, watch);
}

}  // namespace

Reference compute_reference(const ReferenceRequest& request, const Watch& watch) {
  const BigComplex point(request.point, request.bits);
  const BigComplex c(request.dynamics.julia_c.value_or(request.point), request.bits);
  Reference reference{.rough_c = narrow(c.to_wide())};
  // In the Mandelbrot plane c is added at every step, so digits below its last are of no use however small z gets.
  const bool fits_fixed_point =
      !request.dynamics.julia_c && request.bits <= FixedOrbit::most_bits &&
      std::max(2 * request.dynamics.bailout, length(reference.rough_c)) < FixedOrbit::largest_part;
  const auto append = !request.dynamics.map->is_quadratic ? append_typed_orbits
                      : fits_fixed_point                  ? append_quadratic_orbits<FixedOrbit>
                                                          : append_quadratic_orbits<FloatingOrbit>;
  append(reference, point, c, request, watch);
  return reference;
}

}  // namespace fieldscope
