#include "core/escape/find/searched_orbit.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/escape/pixel/map_code.h"
#include "core/formula/derivative.h"

namespace fieldscope {
namespace {

double cross_product(Wide<double> a, Wide<double> b) { return a.re * b.im - a.im * b.re; }

// An orbit may stay on a fold, where it has no slope, if c lies on an axis. So c is taken to lie just off it.
BigComplex c_of(const SearchedMap& map, const BigComplex& pixel) {
  const long bits = mpc_get_prec(pixel.get());
  BigComplex c = map.julia_c ? BigComplex(*map.julia_c, bits) : pixel;
  for (mpfr_ptr part : {c.re(), c.im()}) {
    if (map.folds && mpfr_zero_p(part)) mpfr_set_ui_2exp(part, 1, -2 * bits, MPFR_RNDN);
  }
  return c;
}

void turn_a_quarter(const BigComplex& from, BigComplex& to) { mpc_mul_i(to.get(), from.get(), 1, MPC_RNDNN); }

}  // namespace

SearchedMap::SearchedMap(const FractalLayer& layer, const std::vector<Parameter>& scene_parameters)
    : iterated(layer, scene_parameters), parameters(iterated.parameter_values(scene_parameters)) {
  if (!iterated.perturbed) throw BadInput("this map cannot be searched, because " + iterated.why_not_perturbed);
  const PerturbedMap& map = *iterated.perturbed;
  if (map.has(MapFeature::program))
    throw BadInput("only maps of z and c can be searched: this one has other state or a stop test");
  if (layer.plane == Plane::julia) julia_c = layer.c;
  folds = map.has(MapFeature::folds);
  turn_count = map.turn_count;
  graph = map.graph;
  std::vector<NodeId> results{map.step, map.z_slope, map.c_slope};
  if (folds) {
    const Term one{&graph, graph.constant(1)};
    for (const Variable variable : {Variable::z, Variable::c}) {
      Differentiator upward({&graph, graph.add(variable)}, complex(one.number(0), one));
      results.push_back(upward({&graph, map.step}).value().node());
    }
  }
  tape = make_orbit_tape(graph, results, map.others);
}

SearchedOrbit::SearchedOrbit(const SearchedMap& map, const BigComplex& pixel, long slope_bits)
    : map_(&map),
      machine_(map.graph, map.tape, {map.parameters, c_of(map, pixel)}),
      start_(pixel),
      slope_{BigComplex(slope_bits), BigComplex(slope_bits)},
      step_slope_(slope_),
      sum_(slope_bits),
      term_(slope_bits) {
  const PerturbedMap& perturbed = *map.iterated.perturbed;
  const BigComplex c = c_of(map, pixel);
  if (map.julia_c) {
    mpc_set_ui(slope_.x.get(), 1, MPC_RNDNN);
    turn_a_quarter(slope_.x, slope_.y);
  } else {
    start_ = big_values(map.graph, {&perturbed.start, 1}, {map.parameters, c})[0];
  }
  std::ranges::copy(perturbed.first_state({map.parameters, c}, start_), machine_.state().begin());
}

void SearchedOrbit::step_column(BigComplex& column, Result by_c) {
  mpc_mul_fr(sum_.get(), step_slope_.x.get(), column.re(), MPC_RNDNN);
  mpc_mul_fr(term_.get(), step_slope_.y.get(), column.im(), MPC_RNDNN);
  mpc_add(column.get(), sum_.get(), term_.get(), MPC_RNDNN);
  if (!map_->julia_c) mpc_add(column.get(), column.get(), result(by_c).get(), MPC_RNDNN);
}

void SearchedOrbit::step() {
  machine_.run();
  step_slope_.x = result(by_z_x);
  map_->folds ? void(step_slope_.y = result(by_z_y)) : turn_a_quarter(step_slope_.x, step_slope_.y);
  step_column(slope_.x, by_c_x);
  map_->folds ? step_column(slope_.y, by_c_y) : turn_a_quarter(slope_.x, slope_.y);
  if (count_++ > 0) log2_gain_ += log2_mean_stretch({step_slope_.x.to_wide(), step_slope_.y.to_wide()});
  machine_.move_on();
}

double SearchedOrbit::log2_first_slope(long log2_offset) {
  // Off the axes, where folds lie.
  const BigFloat offset = BigFloat(1.0, 53).times_power_of_two(log2_offset);
  mpfr_add(machine_.z().re(), start_.re(), (offset * 0.8).get(), MPFR_RNDN);
  mpfr_add(machine_.z().im(), start_.im(), (offset * 0.6).get(), MPFR_RNDN);
  machine_.run();
  const double level = log2_length(result(by_z_x).to_wide());
  machine_.z() = start_;
  return level;
}

BigComplex difference(const BigComplex& a, const BigComplex& b) {
  BigComplex result = a;
  mpc_sub(result.get(), a.get(), b.get(), MPC_RNDNN);
  return result;
}

BigComplex preimage(const BigSlope& slope, const BigComplex& image) {
  BigComplex offset = image;
  BigFloat area(0.0, mpc_get_prec(image.get()));
  const auto cross = [](mpfr_ptr result, const BigComplex& a, const BigComplex& b) {
    mpfr_fmms(result, a.re(), b.im(), a.im(), b.re(), MPFR_RNDN);
  };
  cross(area.get(), slope.x, slope.y);
  cross(offset.re(), image, slope.y);
  cross(offset.im(), slope.x, image);
  mpc_div_fr(offset.get(), offset.get(), area.get(), MPC_RNDNN);
  return offset;
}

Wide<double> preimage(const LinearMap<double>& slope, Wide<double> image) {
  const double area = cross_product(slope.x, slope.y);
  return widen<double>({cross_product(image, slope.y) / area, 0}, image.exponent - slope.x.exponent) +
         widen<double>({0, cross_product(slope.x, image) / area}, image.exponent - slope.y.exponent);
}

double log2_mean_stretch(const LinearMap<double>& slope) {
  return (std::log2(std::abs(cross_product(slope.x, slope.y))) + slope.x.exponent + slope.y.exponent) / 2;
}

Skew skew_that_undoes(const LinearMap<double>& slope) {
  const int top = std::max(slope.x.exponent, slope.y.exponent);
  const Complex<double> x = narrow(times_power_of_two(slope.x, -top)), y = narrow(times_power_of_two(slope.y, -top));
  return skew_of(ViewTransform(y.im, -x.im, -y.re, x.re));
}

Search::Search(const SearchRequest& asked)
    : request(asked),
      map(asked.layer, asked.parameters),
      bits(precision_bits(asked.view, asked.size)),
      origin(asked.place == middle_of(asked.size) ? asked.view.center : point_at(asked.view, asked.size, asked.place),
             bits),
      pixel_exponent(pixel_axes(asked.view, asked.size).exponent),
      to_pixels(glm::inverse(pixel_axes(asked.view, asked.size).to_plane())) {}

void Search::require_critical_orbit(const std::string& sought) const {
  if (map.julia_c) throw BadInput(sought + " lie in the Mandelbrot plane, not in a Julia set");
  if (map.graph.uses(map.iterated.perturbed->start, Variable::c))
    throw BadInput("to find " + sought + ", use a start without c");
  if (SearchedOrbit(map, origin, SearchedOrbit::rough_bits).log2_first_slope(-60) > -25)
    throw BadInput("to find " + sought + ", set the start to a critical point: a z where the map's slope is 0");
}

bool Search::goes_on(u64 period, int newton_step) const {
  if (request.progress != nullptr) {
    request.progress->period.store(period, std::memory_order_relaxed);
    request.progress->newton_step.store(newton_step, std::memory_order_relaxed);
  }
  return !request.stop.stop_requested();
}

bool Search::is_over(const SearchedOrbit& orbit) const {
  constexpr u64 most_automatic_steps = 100'000'000, most_shallow_steps = 1'000'000;
  constexpr long shallow_bits = 100;
  // A close pass by the critical point loses no more than the steps before it have gained, unless a cycle attracts.
  constexpr double log2_settled = -200;
  const double bailout = std::max(request.layer.bailout.value_or(FractalLayer::usual_bailout), 2.0);
  return !(length(narrow(orbit.z().to_wide())) <= bailout) || !(orbit.log2_gain() > log2_settled) ||
         orbit.count() >=
             request.layer.iterations.value_or(bits > shallow_bits ? most_automatic_steps : most_shallow_steps);
}

void Search::blame_limit(u64 steps, const std::string& sought) const {
  if (request.layer.iterations != steps) return;
  throw BadInput(std::format("no {} near this place shows within {} iterations; raise the limit", sought, steps));
}

bool Search::has_run_away(const SearchedOrbit& orbit) {
  return !(length(narrow(orbit.z().to_wide())) <= FractalLayer::max_bailout);
}

double Search::heights(Wide<double> offset) const {
  const Complex<double> scaled = narrow(times_power_of_two(offset, -pixel_exponent));
  const double pixels = length_of(to_pixels * glm::dvec2(scaled.re, scaled.im));
  return std::isnan(pixels) ? infinity<double>() : pixels / request.size.height;
}

}  // namespace fieldscope
