#include "app/common/scene_formulas.h"

#include <algorithm>
#include <functional>

#include "app/common/typed_values.h"
#include "core/base/text.h"
#include "core/formula/shared_formula.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

void for_each_formula(const Scene& scene, const std::function<void(const Formula&, std::string_view text)>& visit) {
  for (const Layer& layer : scene.layers) {
    if (formula_of(layer).empty()) continue;
    for (const auto& [text, dialect, start] : formulas_of(layer)) {
      try {
        visit(*shared_formula(text, dialect, start), text);
      } catch (const FormulaError& error) {
        throw BadInput(explain(error, text));
      }
    }
  }
}

}  // namespace

Scene without_blank_layers(Scene scene) {
  for (Layer& layer : scene.layers) layer.visible = layer.visible && !formula_of(layer).empty();
  return scene;
}

std::vector<std::string> parameters_in_use(const Scene& scene) {
  std::vector<std::string> names;
  for_each_formula(scene, [&](const Formula& formula, std::string_view) {
    for (const std::string& name : formula.graph.parameters()) {
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
  });
  return names;
}

std::vector<std::string> doubts_about_formulas(const Scene& scene) {
  std::vector<std::string> doubts;
  for_each_formula(scene, [&](const Formula& formula, std::string_view text) {
    for (const FormulaDoubt& doubt : formula.doubts) doubts.push_back(explain(doubt, text));
  });
  return doubts;
}

Scene with_dropped_image(Scene scene, SceneImage image) {
  const auto is_sampling = [](const Layer& layer) { return layer.visible && samples_image(layer); };
  image.interpolation = scene.image.interpolation;
  scene.image = std::move(image);
  if (std::ranges::any_of(scene.layers, is_sampling)) return scene;
  Scene shown{.layers = {{ImageLayer()}},
              .theme = scene.theme,
              .image = scene.image,
              .spectrum = scene.spectrum,
              .profile = scene.profile};
  shown.view = home_view(shown);
  return shown;
}

namespace {

bool counts_terms(const Scene& scene, const std::string& name) {
  bool is_bound = false;
  for_each_formula(scene, [&](const Formula& formula, std::string_view /*text*/) {
    const Graph& graph = formula.graph;
    for (NodeId id = 0; id < std::ssize(graph); ++id) {
      if (graph[id].op != Op::sum && graph[id].op != Op::product) continue;
      for (const NodeId part : graph.reachable({&graph[id].b, 1}))
        is_bound = is_bound || (graph[part].op == Op::parameter && graph.parameters()[graph[part].integer] == name);
    }
  });
  return is_bound;
}

}  // namespace

Parameter& parameter_named(Scene& scene, const std::string& name) {
  const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
  if (found != scene.parameters.end()) return *found;
  return scene.parameters.emplace_back(
      counts_terms(scene, name) ? Parameter{.name = name, .low = 0, .high = 30, .step = 1} : Parameter{.name = name});
}

void set_value(Parameter& parameter, const Decimal& value) {
  const double number = read_number(value.text());
  parameter.value = value;
  parameter.low = std::min(parameter.low, number);
  parameter.high = std::max(parameter.high, number);
}

void set_value(Parameter& parameter, const DecimalComplex& value) {
  if (parameter.imaginary || value.im.sign() != 0) {
    set_value(parameter, value.im);
    parameter.imaginary = value.im;
  }
  set_value(parameter, value.re);
}

bool may_be_complex(const Scene& scene, const std::string& parameter) {
  Scene real{.layers = scene.layers};
  std::erase_if(real.layers, [](const Layer& layer) { return is_iterated(formulas_of(layer).front().dialect); });
  return std::ranges::count(parameters_in_use(real), parameter) == 0;
}

void check_complex_parameters(const Scene& scene) {
  for (const Parameter& parameter : scene.parameters) {
    if (parameter.imaginary.value_or(Decimal()).sign() == 0 || may_be_complex(scene, parameter.name)) continue;
    throw BadInput("only a map's parameters may be complex, and a plot or field uses " +
                   quoted_excerpt(parameter.name));
  }
}

}  // namespace fieldscope
