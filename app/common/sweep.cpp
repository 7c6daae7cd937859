#include "app/common/sweep.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

bool is_julia_set(const Layer& layer) {
  const auto* fractal = std::get_if<FractalLayer>(&layer.content);
  return layer.visible && fractal != nullptr && fractal->plane == Plane::julia;
}

Scene with_value(Scene scene, const std::string& name, std::string_view value) {
  const int digits = digits_for_span(scene.view.span);
  if (name == "c" && std::ranges::any_of(scene.layers, is_julia_set)) {
    for (Layer& layer : scene.layers) {
      if (is_julia_set(layer)) std::get<FractalLayer>(layer.content).c = evaluate_complex(value, digits);
    }
  } else {
    set_value(parameter_named(scene, name), evaluate_decimal(value, digits));
  }
  return scene;
}

}  // namespace

std::vector<std::string> sweepable_names(const Scene& scene) {
  std::vector<std::string> names;
  if (std::ranges::any_of(scene.layers, is_julia_set)) names.emplace_back("c");
  for (const std::string& name : parameters_in_use(scene)) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

std::vector<Scene> sweep_ends(const Scene& scene, const std::string& name, std::string_view from, std::string_view to) {
  const std::vector<std::string> names = sweepable_names(scene);
  if (std::ranges::count(names, name) == 0) {
    throw BadInput("the scene has no " + quoted_excerpt(name) + " to sweep" + (names.empty() ? "" : "; it has ") +
                   listed(names));
  }
  return {with_value(scene, name, from), with_value(scene, name, to)};
}

}  // namespace fieldscope
