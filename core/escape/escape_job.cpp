#include "core/escape/escape_job.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/escape/pixel/leaf_machine.h"

namespace fieldscope {
namespace {

// log2 of the smallest pixel for each number type, where points are about 1 in size.
constexpr double finest_for_floats = -13;
constexpr double finest_for_float_pairs = -35;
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
  const LeafTape tape = make_leaf_tape(map.graph, std::array{map.step, map.z_slope});
  std::vector<Complex<double>> slots(tape.slot_count);
  std::vector<double> numbers(job.perturbed_numbers.size());
  std::ranges::transform(job.perturbed_numbers, numbers.begin(), &Decimal::to_double);
  const Complex<double> z = rounded(point_at(job.view, job.size, {0.6 * job.size.width, 0.35 * job.size.height}));
  ComplexMachine<double> run{slots.data(), numbers.data(), z, rounded(*job.julia_c), {}};

  const double log2_picture = log2_pixel + std::log2(job.size.height);
  double growth = 0;
  double least = 0;
  for (int step = 0; step < most_steps && growth > -1000; ++step) {
    if (log2_picture + growth > -1 || !(length(run.z) <= job.bailout)) return std::min(least + unnoticed, 0.0);
    for (const LeafInstruction& instruction : tape.instructions) run(instruction);
    run.previous_z = std::exchange(run.z, slots[tape.results[0]]);
    least = std::min(least, growth += std::log2(length(slots[tape.results[1]])));
  }
  return 0;  // They never part, so nothing is lost.
}

Study study_for(const FractalColouring& colouring) {
  Study study{.periods = colouring.interior_by_period};
  if (watches_orbit(colouring.shade)) study.shade = colouring.shade;
  if (colouring.shade == Shade::stripes) {
    study.stripe_density = std::clamp(colouring.stripe_density, 1, FractalColouring::max_stripe_density);
  } else if (colouring.shade == Shade::trap) {
    study.trap_shape = colouring.trap.shape;
    study.trap_center = {float(colouring.trap.x), float(colouring.trap.y)};
    study.trap_radius = float(colouring.trap.radius);
  }
  return study;
}

}  // namespace

Ending EscapeJob::ending(u32 limit) const {
  return {
      limit,          bailout * bailout, float(bailout * bailout), float(1 / bailout), float(2 * std::log2(bailout)),
      detect_interior};
}

EscapeJob make_escape_job(const std::shared_ptr<const IteratedMap>& map, const FractalLayer& layer, const Scene& scene,
                          Size size, const RenderOptions& options, const BackendInfo& backend) {
  return {.map = map,
          .numbers = tape_numbers(map->graph, scene),
          .perturbed_numbers = map->perturbed ? tape_numbers(map->perturbed->graph, scene) : std::vector<Decimal>(),
          .julia_c = layer.plane == Plane::julia ? std::optional(layer.c) : std::nullopt,
          .iterations = layer.iterations,
          .bailout = layer.bailout,
          .study = study_for(layer.colouring),
          .view = scene.view,
          .size = size,
          .prefer_floats = options.avoid_fp64 || !backend.fast_doubles,
          .detect_interior = options.interior_detection,
          .interactive = options.interactive};
}

MethodChoice choose_method(const EscapeJob& job) {
  const double c_length = job.julia_c ? length(rounded(*job.julia_c)) : 0;
  const bool is_tuned = job.map->is_quadratic && job.bailout >= std::max(2.0, c_length) && !job.study.is_on();
  const double log2_pixel = log2_pixel_size(job.view, job.size);
  const double log2_size = std::log2(std::max(1.0, length(rounded(job.view.center))));
  double fineness = log2_pixel - log2_size;
  if (job.julia_c && job.map->perturbed && fineness >= finest_for_doubles)
    fineness += log2_closest_approach(job, log2_pixel);
  const bool fits_floats = std::max({log2_size, log2_pixel + 16, std::log2(c_length)}) < largest_for_floats;

  if (fits_floats && fineness >= finest_for_floats) return {Method::floats, is_tuned};
  const bool floats_will_do = fits_floats && job.prefer_floats && job.map->perturbed;
  if (floats_will_do && is_tuned && fineness >= finest_for_float_pairs) return {Method::float_pairs, is_tuned};
  if (!floats_will_do && fineness >= finest_for_doubles) return {Method::doubles, is_tuned};
  if (job.map->perturbed) return {Method::perturbation, is_tuned};
  if (fineness >= blocks_show_in_doubles) return {Method::doubles, is_tuned};
  return {Method::doubles, is_tuned,
          "This map has reached the limit of double precision, and cannot go deeper because " +
              job.map->why_not_perturbed + "."};
}

}  // namespace fieldscope
