// What the tests of clouds share.
#pragma once

#include <numeric>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope::cloud_test {

inline Scene within(const CloudLayer& cloud, double left, double right, double bottom, double top,
                    const std::vector<std::pair<const char*, double>>& values = {}) {
  const auto exact = [](double value) { return Decimal::from_double(value); };
  Scene scene{.layers = {{cloud}}, .view = view_from_bounds(exact(left), exact(right), exact(bottom), exact(top))};
  for (const auto& [name, value] : values) scene.parameters.push_back({name, exact(value)});
  return scene;
}

inline Scene de_jong(const char* formula = "x' = sin(a y) - cos(b x); y' = sin(c x) - cos(d y)",
                     const char* start = "") {
  return within({.cloud = CloudKind::attractor, .formula = formula, .start = start, .points = 300, .iterations = 1000},
                -2.5, 2.5, -2.5, 2.5, {{"a", 1.4}, {"b", -2.3}, {"c", 2.4}, {"d", -2.1}});
}

inline CloudLayer& cloud_in(Scene& scene) { return *scene.layers.front().as<CloudLayer>(); }

inline double total(const std::vector<double>& counts) { return std::reduce(counts.begin(), counts.end()); }

}  // namespace fieldscope::cloud_test
