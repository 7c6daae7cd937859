#include "core/escape/escape_job.h"

#include "core/escape/deep/row_machine.h"
#include "core/escape/direct_plan.h"
#include "core/escape/pixel/map_code.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

namespace fieldscope {
namespace {

// log2 of the smallest pixel for each number type, where points are about 1 in size.
constexpr double finest_for_floats = -13;
constexpr double finest_for_float_pairs = -35;
constexpr double finest_without_jumps = -26;
constexpr double finest_for_doubles = -41;
constexpr double blocks_show_in_doubles = -50;
// Beyond this size, products overflow a float before the bailout can be tested.
constexpr double largest_for_floats = 50;

// Near a critical point a Julia set's orbits draw together before they part, which costs digits that the size of a
// pixel does not show. This follows one ordinary pixel, and gives log2 of how much nearer its neighbours come.
double log2_closest_approach(const EscapeJob& job, double log2_pixel) {
  constexpr int most_steps = 1000;
  constexpr double unnoticed = 2;
  const PerturbedMap& map = *job.map->perturbed;
  const BigComplex c(*job.julia_c, 64);
  const Complex<double> z = rounded(point_at(job.view, job.size, {0.6 * job.size.width, 0.35 * job.size.height}));
  DoubleOrbit orbit(*job.map, job.parameters, rounded(*job.julia_c), z);
  std::vector<Wide<double>> state(orbit.state().size());
  RowMachine slope(map.graph, map.slope_at_point, static_cast<int>(state.size()), {job.parameters, c});
  const double log2_picture = log2_pixel + std::log2(job.size.height);
  double growth = 0;
  double least = 0;
  for (int step = 0; step < most_steps && growth > -1000; ++step) {
    if (log2_picture + growth > -1 || !(length(orbit.z()) <= job.bailout) || orbit.is_stopped())
      return std::min(least + unnoticed, 0.0);
    std::ranges::transform(orbit.state(), state.begin(), [](Complex<double> value) { return widen(value); });
    slope.run(state.data());
    least = std::min(least, growth += log2_length(slope[0]));
    orbit.step();
  }
  return 0;  // They never part, so nothing is lost.
}

double log2_size_of(const EscapeJob& job) { return std::log2(std::max(1.0, length(rounded(job.view.center)))); }

// log2 of the distance that must be resolved, beside the size of the points.
double fineness_of(const EscapeJob& job) {
  const double log2_pixel = log2_pixel_size(job.view, job.size), fineness = log2_pixel - log2_size_of(job);
  if (!job.julia_c || !job.map->perturbed || fineness < finest_for_doubles) return fineness;
  return fineness + log2_closest_approach(job, log2_pixel);
}

bool has_moderate_uniforms(const EscapeJob& job) {
  return std::ranges::all_of(job.map->evaluate(job.map->tape.uniforms, job.parameters), [](Complex<double> value) {
    return larger_part(value) == 0 || std::abs(std::log2(larger_part(value))) < 16;
  });
}

Watching watching_for(const FractalColouring& colouring) {
  Watching watching{.periods = colouring.interior_by_period};
  if (watches_orbit(colouring.shade)) watching.shade = colouring.shade;
  if (colouring.shade == Shade::indexed && needs_tally(colouring.indexing.rules)) {
    watching.shade = Shade::indexed;
    watching.index_rules = colouring.indexing.rules;
  } else if (colouring.shade == Shade::stripes) {
    watching.stripe_density = std::clamp(colouring.stripe_density, 1, FractalColouring::max_stripe_density);
  } else if (colouring.shade == Shade::trap) {
    watching.trap_shape = colouring.trap.shape;
    watching.trap_center = {float(colouring.trap.x), float(colouring.trap.y)};
    watching.trap_radius = float(colouring.trap.radius);
  }
  return watching;
}

// A unicritical map has one, unless its turns differ in more than their folds.
SlopeLaw slope_law_of(const EscapeJob& job) {
  const IteratedMap& map = *job.map;
  if (!map.perturbed || !map.perturbed->is_unicritical()) return {};
  constexpr double step = 1e-6;
  const int power = map.perturbed->degree - 1;
  const Complex<double> z{0.61, 0.23}, c = rounded(job.julia_c.value_or(job.view.center));
  const auto before = map.evaluate(map.turn_steps, job.parameters, z, c);
  const auto after = map.evaluate(map.turn_steps, job.parameters, z + Complex<double>{step, 0}, c);
  const Complex<double> slope = (after[0] - before[0]) * (1 / step);
  for (size_t turn = 0; turn < before.size(); ++turn) {
    if (!(std::abs(length(after[turn] - before[turn]) / step - length(slope)) < 1e-3 * length(slope))) return {};
  }
  const double log2_pixel = log2_pixel_size(job.view, job.size), exponent = std::floor(log2_pixel);
  return {power, wide_cast<float>(widen(slope) / widen(complex_power(z, power))),
          widen<float>({float(std::exp2(log2_pixel - exponent)), 0}, int(exponent)), job.julia_c.has_value(),
          float(std::log2(job.watching.stripe_density))};
}

}  // namespace

Ending EscapeJob::ending(u64 limit) const {
  const auto as_float = [](double value) { return value > 3e38 ? infinity<float>() : float(value); };
  const double inner_square = 0.7 * bailout;
  return {limit,
          static_cast<u32>(std::min<u64>(limit, Ending::highest_direct_limit)),
          bailout * bailout,
          as_float(bailout * bailout),
          float(1 / bailout),
          float(2 * std::log2(bailout)),
          detect_interior,
          size_key<float>({as_float(inner_square), 0}),
          size_key<double>({inner_square, 0}),
          tests_start,
          is_indexed || map->ends_at_infinity(parameters)};
}

EscapeJob make_escape_job(const std::shared_ptr<const IteratedMap>& map, const FractalLayer& layer, const Scene& scene,
                          Size size, const RenderOptions& options, const BackendInfo& backend) {
  const std::vector<Decimal> parameters = map->parameter_values(scene.parameters);
  const Watching watching = watching_for(layer.colouring);
  EscapeJob job{
      .map = map,
      .parameters = parameters,
      .julia_c = layer.plane == Plane::julia ? std::optional(layer.c) : std::nullopt,
      .iterations = layer.iterations,
      .bailout = map->bailout(layer, parameters),
      .watching = watching,
      .view = scene.view,
      .size = size,
      .prefer_floats = options.avoid_fp64 || !backend.fast_doubles,
      .detect_interior = options.interior_detection && !(watching.tallies() && needs_last_step(watching.index_rules)),
      .interactive = options.interactive,
      .tests_start = !layer.skips_first_test,
      .is_indexed = layer.colouring.shade == Shade::indexed,
      .exact_counts = options.exact_counts};
  if (watching.shade == Shade::stripes && layer.colouring.adaptive) job.watching.slope_law = slope_law_of(job);
  return job;
}

void add_needs(EscapeJob& job, const OrbitNeeds& needs, const std::vector<Parameter>& parameters,
               const EscapeJob& earlier) {
  job.watching.periods = needs.periods;
  if (!needs.takes_notes()) return;
  const bool is_analytic = job.map->perturbed && !job.map->perturbed->has(MapFeature::folds) && !job.map->takes_turns();
  const SlopeLaw law = needs.multiplier && is_analytic ? slope_law_of(job) : SlopeLaw();
  const bool is_same = earlier.terms && earlier.map == job.map && earlier.parameters == job.parameters &&
                       earlier.terms->needs == needs && earlier.watching.notes.slope_law.power == law.power;
  job.terms = is_same ? earlier.terms : std::make_shared<const TermProgram>(*job.map, needs, law.power > 0, parameters);
  job.watching.notes = {.is_on = true,
                        .has_multiplier = needs.multiplier,
                        .runs_tape = job.terms->runs_tape,
                        .tally_count = int(needs.tallies.size()),
                        .means = job.terms->means,
                        .leasts = job.terms->leasts,
                        .turn_count = job.terms->turn_count,
                        .slope_law = law,
                        .view = direct_view<float>(job)};
}

bool doubles_suffice(const EscapeJob& job) { return fineness_of(job) >= finest_for_doubles; }

bool is_shallow(const EscapeJob& job) {
  const IteratedMap& map = *job.map;
  return job.prefer_floats && !job.wants_pairs() && !job.julia_c && !job.watching.is_on() &&
         map.perturbed->is_unicritical() && map.starts_at_zero && !map.takes_turns() &&
         fineness_of(job) >= finest_without_jumps && has_moderate_uniforms(job);
}

MethodChoice choose_method(const EscapeJob& job) {
  const double c_length = job.julia_c ? length(rounded(*job.julia_c)) : 0;
  const bool is_tuned = job.map->is_quadratic && job.bailout >= std::max(2.0, c_length) && !job.watching.is_on() &&
                        (job.tests_start || !job.julia_c);
  if (job.iterations > Ending::highest_direct_limit) {
    if (job.map->perturbed) return {Method::perturbation, is_tuned};
    return {Method::doubles, is_tuned,
            std::format("This map stops at {} iterations, and cannot go further because {}.",
                        Ending::highest_direct_limit, job.map->why_not_perturbed)};
  }
  const double fineness = fineness_of(job);
  const double log2_largest =
      std::max({log2_size_of(job), log2_pixel_size(job.view, job.size) + 16, std::log2(c_length)});
  const bool counts_past_floats = job.iterations > 1U << Format<float>::digits && job.map->uses(Variable::iter);
  const bool fits_floats =
      log2_largest < largest_for_floats && !job.floats_fail && !job.is_indexed && !counts_past_floats;
  if (fits_floats && fineness >= finest_for_floats) return {Method::floats, is_tuned};
  const bool floats_will_do = fits_floats && job.prefer_floats && job.map->perturbed;
  // Perturbed floats are quicker, but a Julia set's references take longer than a frame while c is dragged.
  if (floats_will_do && is_tuned && job.julia_c && fineness >= finest_for_float_pairs)
    return {Method::float_pairs, is_tuned};
  if (!floats_will_do && fineness >= finest_for_doubles) return {Method::doubles, is_tuned};
  if (job.map->perturbed) return {Method::perturbation, is_tuned};
  if (fineness >= blocks_show_in_doubles) return {Method::doubles, is_tuned};
  return {Method::doubles, is_tuned,
          "This map has reached the limit of double precision, and cannot go deeper because " +
              job.map->why_not_perturbed + "."};
}

}  // namespace fieldscope
