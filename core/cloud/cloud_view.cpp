#include "core/cloud/cloud_view.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/cloud/cloud_map.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr double view_margin = 1.1, stray_share = 0.001;
constexpr int probe_orbits = 16, probe_columns = 200;
constexpr double probe_reach = 5;        // A diagram is sought for c within this of 0.
constexpr double most_probe_cost = 2e7;  // In additions.

// The points of an orbit's second half. None if it runs away.
std::vector<Complex<double>> settled_points(const CloudMap& map, std::span<const Complex<double>> uniforms,
                                            Complex<double> seed, int steps, double bailout) {
  std::vector<Complex<double>> slots(map.tape.slot_count), points;
  const auto operand = [&](int number) { return number < 0 ? uniforms[~number] : slots[number]; };
  const auto run = [&](Part part) {
    run_instructions(ComplexArithmetic<double>(), map.tape.instructions_of(part), slots.data(), operand);
    if (map.tape[part].result_count > 0) slots[CloudSlot::z] = operand(map.tape[part].results[0]);
  };
  slots[CloudSlot::seed] = seed;
  run(Part::init);
  run(Part::invariants);
  for (int step = 0; step < steps; ++step) {
    run(Part::step);
    if (!(length(slots[CloudSlot::z]) <= bailout)) return {};
    if (2 * step >= steps) points.push_back(slots[CloudSlot::z]);
  }
  return points;
}

struct Extent {
  double middle, length;
};

Extent extent_among(std::vector<double> values) {
  std::ranges::sort(values);
  const auto strays = size_t(stray_share * double(values.size()));
  const double low = values[strays], high = values[values.size() - 1 - strays];
  return {(low + high) / 2, (high - low) * view_margin};
}

// Without the digits that would move nothing by more than a thousandth of `length`.
Decimal tidy_decimal(double value, double length) {
  const int exponent = static_cast<int>(std::floor(std::log10(length))) - 2;
  return Decimal::parse(std::format("{}e{}", std::llround(value / std::pow(10.0, exponent)), exponent));
}

}  // namespace

View view_of_cloud(const CloudLayer& cloud, const std::vector<Parameter>& parameters, Size picture) {
  View usual = home_view({.layers = {{cloud}}});
  if (cloud.cloud == CloudKind::escaping) return usual;
  const CloudMap map(cloud, parameters);
  const std::vector<Complex<double>> uniforms = map.uniforms(parameters);
  const bool is_diagram = cloud.cloud == CloudKind::diagram;
  const int orbits = is_diagram ? probe_columns : probe_orbits;
  const auto steps =
      static_cast<int>(std::min(most_probe_cost / map.cost(parameters) / orbits, is_diagram ? 300.0 : 2000.0));
  std::vector<double> xs, ys;
  for (int orbit = 0; orbit < orbits; ++orbit) {
    const Complex<double> seed = is_diagram ? Complex<double>{probe_reach * ((2 * orbit + 1.0) / orbits - 1), 0}
                                            : in_square<double>(random_bits(orbit)) * cloud.spread;
    for (const Complex<double> z : settled_points(map, uniforms, seed, steps, cloud.bailout_in_use())) {
      xs.push_back(is_diagram ? seed.re : z.re);
      ys.push_back(is_diagram ? z.re : z.im);
    }
  }
  if (xs.empty()) return usual;
  const Extent x = extent_among(xs), y = extent_among(ys);
  const double shape = double(std::max(picture.height, 1)) / std::max(picture.width, 1);
  const double span = is_diagram ? y.length : std::max(y.length, x.length * shape);
  // Orbits that rest on one point have no size to go by.
  const double least = 1e-6 * std::max({std::abs(x.middle), std::abs(y.middle), 1.0});
  const double height = span > least ? span : usual.span.to_double();
  View view{.center = {tidy_decimal(x.middle, height), tidy_decimal(y.middle, height)},
            .span = tidy_decimal(height, height)};
  if (is_diagram && x.length > least) view.width = tidy_decimal(x.length, x.length);
  return view;
}

View whole_view(const Scene& scene, Size picture) try {
  const Layer* ground = backdrop(scene);
  const auto* cloud = ground != nullptr ? ground->as<CloudLayer>() : nullptr;
  return cloud != nullptr ? view_of_cloud(*cloud, scene.parameters, picture) : home_view(scene, picture);
} catch (const BadInput&) {
  return home_view(scene, picture);
}

}  // namespace fieldscope
