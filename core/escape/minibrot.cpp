#include "core/escape/minibrot.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/escape/deep/big_machine.h"
#include "core/escape/iterated_map.h"
#include "core/escape/pixel/map_code.h"

namespace fieldscope {
namespace {

using W = Wide<double>;

constexpr int most_newton_steps = 64;
constexpr size_t most_candidates = 6;
constexpr u32 most_automatic_period = 4'000'000;

struct SearchedMap {
  enum Result { step, z_slope, c_slope };

  SearchedMap(const PerturbedMap& map, std::vector<Decimal> values)
      : graph(map.graph),
        tape(make_orbit_tape(graph, {map.step, map.z_slope, map.c_slope})),
        start(map.start),
        parameters(std::move(values)) {}

  Graph graph;
  OrbitTape tape;
  NodeId start;
  std::vector<Decimal> parameters;
};

// The critical orbit for one c, with its derivative by c. A nucleus of period P has z_P = z_0.
class CriticalOrbit {
 public:
  CriticalOrbit(const SearchedMap& map, const BigComplex& c)
      : machine_(map.graph, map.tape, {map.parameters, c}),
        start_(big_values(map.graph, {&map.start, 1}, {map.parameters, c})[0]),
        z_(start_),
        slope_(mpc_get_prec(c.get())) {}

  void step() {
    run_at(z_);
    mpc_mul(slope_.get(), slope_.get(), machine_.result(SearchedMap::z_slope).get(), MPC_RNDNN);
    mpc_add(slope_.get(), slope_.get(), machine_.result(SearchedMap::c_slope).get(), MPC_RNDNN);
    if (count_++ > 0) log2_gain_ += log2_length(machine_.result(SearchedMap::z_slope).to_wide());
    z_ = machine_.result(SearchedMap::step);
  }

  bool has_escaped(double bailout) const { return !(length(narrow(z_.to_wide())) <= bailout); }

  BigComplex miss() const {
    BigComplex difference = z_;
    mpc_sub(difference.get(), z_.get(), start_.get(), MPC_RNDNN);
    return difference;
  }

  double log2_newton_step() const { return double(log2_length(miss().to_wide())) - log2_length(slope_.to_wide()); }

  BigComplex newton_step() const {
    BigComplex change = miss();
    mpc_div(change.get(), change.get(), slope_.get(), MPC_RNDNN);
    return change;
  }

  // Near the start one step is a h^p, so a whole period is like w^p + c, shrunk by this much.
  double log2_size() {
    const auto level_at = [&](long log2_offset) {
      BigComplex moved = start_;
      mpfr_add(moved.re(), moved.re(), BigFloat(1.0, 53).times_power_of_two(log2_offset).get(), MPFR_RNDN);
      run_at(moved);
      return log2_length(machine_.result(SearchedMap::z_slope).to_wide());
    };
    const double slope_degree = std::max(1.0, std::round((level_at(-20) - level_at(-30)) / 10.0));
    const double log2_a = level_at(-20) + 20 * slope_degree - std::log2(slope_degree + 1);
    return -(log2_length(slope_.to_wide()) + (log2_a + log2_gain_) / slope_degree);
  }

  bool starts_at_critical_point() {
    run_at(start_);
    return machine_.result(SearchedMap::z_slope).to_wide().exponent < -40;
  }

 private:
  void run_at(const BigComplex& z) {
    machine_.z() = z;
    machine_.run();
  }

  BigMachine machine_;
  BigComplex start_, z_, slope_;
  u32 count_ = 0;
  double log2_gain_ = 0;  // Of the steps after the first.
};

struct Nucleus {
  BigComplex c;
  double log2_size;
};

struct Search {
  SearchedMap map;
  double bailout;
  std::stop_token stop;

  // Periods whose nucleus seems to lie within the radius, lowest first; failing that, the one that seems nearest.
  std::vector<u32> likely_periods(const BigComplex& center, double log2_radius, u64 limit) const {
    CriticalOrbit orbit(map, center);
    std::vector<u32> periods;
    std::pair<double, u32> nearest{infinity<double>(), 1};
    for (u32 n = 1; n <= limit && periods.size() < most_candidates && !stop.stop_requested(); ++n) {
      orbit.step();
      if (orbit.has_escaped(bailout)) break;
      const double distance = orbit.log2_newton_step();
      if (distance < log2_radius) periods.push_back(n);
      nearest = std::min(nearest, {distance, n});
    }
    if (periods.empty()) periods.push_back(nearest.second);
    return periods;
  }

  // Newton's method, with more digits whenever the minibrot turns out smaller than they resolve.
  std::optional<Nucleus> converge(const DecimalComplex& guess, long bits, u32 period) const {
    BigComplex c(guess, bits);
    for (int attempt = 0; attempt < most_newton_steps; ++attempt) {
      CriticalOrbit orbit(map, c);
      for (u32 n = 1; n <= period; ++n) {
        orbit.step();
        if (stop.stop_requested() || orbit.has_escaped(FractalLayer::max_bailout)) return std::nullopt;
        // It has landed on a nucleus whose period divides the one sought.
        if (n < period && period % n == 0 && orbit.log2_newton_step() < 40 - double(bits)) period = n;
      }
      const BigComplex change = orbit.newton_step();
      mpc_sub(c.get(), c.get(), change.get(), MPC_RNDNN);
      const double log2_size = orbit.log2_size();
      if (!(log2_size > View::min_span_exponent * std::log2(10.0) && log2_size < 64)) continue;
      if (64 - log2_size > double(bits)) return converge(c.to_decimal(), std::lround(128 - log2_size), period);
      if (change.to_wide().exponent < log2_size - 30) return Nucleus{c, log2_size};
    }
    return std::nullopt;
  }
};

View view_of(const Nucleus& nucleus, const View& from, Size size) {
  constexpr double sizes_in_view = 4.5;  // The nucleus is off-centre: the antenna reaches 2 sizes to one side.
  const BigFloat span = two_to_the(nucleus.log2_size + std::log2(sizes_in_view));
  View view{.center = nucleus.c.to_decimal(),
            .span = span.to_decimal(3),
            .rotation_degrees = from.rotation_degrees,
            .transform = from.transform};
  return panned(view, size, {0, 0});  // Drops the digits that no pixel needs.
}

}  // namespace

std::optional<View> find_minibrot(const FractalLayer& layer, const Scene& scene, Size size,
                                  const std::stop_token& stop) {
  if (layer.plane != Plane::mandelbrot) throw BadInput("minibrots lie in the Mandelbrot plane, not in a Julia set");
  const IteratedMap map(layer, scene.parameters);
  if (!map.perturbed || map.perturbed->has(MapFeature::folds | MapFeature::program | MapFeature::turns) ||
      map.perturbed->graph.uses(map.perturbed->start, Variable::c)) {
    throw BadInput(
        "to find minibrots, use one map of z and c without abs, conj, conditions or a stop test, and a start without "
        "c");
  }
  const double bailout = std::max(layer.bailout.value_or(FractalLayer::usual_bailout), 2.0);
  const Search search{{*map.perturbed, map.parameter_values(scene.parameters)}, bailout, stop};
  const long bits = precision_bits(scene.view, size);
  const BigComplex center(scene.view.center, bits);
  if (!CriticalOrbit(search.map, center).starts_at_critical_point()) {
    throw BadInput("to find minibrots, set the start to a critical point: a z where the map's slope is 0");
  }

  // The middle of the picture first, where the user is looking; then all of it.
  const double log2_span = log2_of(scene.view.span);
  for (const double log2_radius : {log2_span - 4, log2_span}) {
    for (const u32 period :
         search.likely_periods(center, log2_radius, layer.iterations.value_or(most_automatic_period))) {
      const std::optional<Nucleus> nucleus = search.converge(scene.view.center, bits, period);
      if (stop.stop_requested()) return std::nullopt;
      if (!nucleus) continue;
      View view = view_of(*nucleus, scene.view, size);
      const PixelPoint place = pixel_of(scene.view, size, view.center);
      const double distance = std::hypot(place.x - size.width / 2.0, place.y - size.height / 2.0) / size.height;
      if (distance < 2 * std::exp2(log2_radius - log2_span)) return view;
    }
  }
  throw BadInput("there is no minibrot near the middle of this view; move closer to the set's edge");
}

}  // namespace fieldscope
