#include "app/common/scene_formulas.h"

#include <algorithm>
#include <functional>

#include "app/common/typed_values.h"
#include "core/formula/formula.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

void for_each_formula(const Scene& scene, const std::function<void(const Formula&, const std::string& text)>& visit) {
  const auto parse = [&](const std::string& text, Dialect dialect) {
    try {
      visit(parse_formula(text, dialect), text);
    } catch (const FormulaError& error) {
      throw BadInput(explain(error, text));
    }
  };
  for (const Layer& layer : scene.layers) {
    if (formula_of(layer).empty()) continue;
    if (const auto* fractal = std::get_if<FractalLayer>(&layer.content)) {
      parse(fractal->formula, Dialect::map);
      if (fractal->plane == Plane::mandelbrot) parse(fractal->start, Dialect::map);
    } else if (const auto* plot = std::get_if<PlotLayer>(&layer.content)) {
      parse(plot->formula, Dialect::relation);
    } else if (const auto* field = std::get_if<FieldLayer>(&layer.content)) {
      parse(field->formula, Dialect::field);
    }
  }
}

}  // namespace

const std::string& formula_of(const Layer& layer) {
  static const std::string whole_image = "image(x, -y)";
  return std::visit(
      []<class Content>(const Content& content) -> const std::string& {
        if constexpr (std::is_same_v<Content, ImageLayer>) {
          return whole_image;
        } else {
          return content.formula;
        }
      },
      layer.content);
}

Scene without_blank_layers(Scene scene) {
  for (Layer& layer : scene.layers) layer.visible = layer.visible && !formula_of(layer).empty();
  return scene;
}

std::vector<std::string> parameters_in_use(const Scene& scene) {
  std::vector<std::string> names;
  for_each_formula(scene, [&](const Formula& formula, const std::string&) {
    for (const std::string& name : formula.graph.parameters()) {
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
  });
  return names;
}

std::vector<std::string> doubts_about_formulas(const Scene& scene) {
  std::vector<std::string> doubts;
  for_each_formula(scene, [&](const Formula& formula, const std::string& text) {
    for (const FormulaDoubt& doubt : formula.doubts) doubts.push_back(explain(doubt, text));
  });
  return doubts;
}

Scene with_dropped_image(Scene scene, SceneImage image) {
  const auto samples_image = [](const Layer& layer) {
    if (formula_of(layer).empty()) return false;
    if (const auto* field = std::get_if<FieldLayer>(&layer.content)) {
      const Formula formula = parse_formula(field->formula, Dialect::field);
      return layer.visible && formula.graph.uses(formula.root, Op::image);
    }
    const auto* fractal = std::get_if<FractalLayer>(&layer.content);
    return layer.visible && fractal != nullptr && fractal->colouring.shade == Shade::trap &&
           fractal->colouring.trap.shape == TrapShape::image;
  };
  image.interpolation = scene.image.interpolation;
  scene.image = std::move(image);
  if (std::ranges::any_of(scene.layers, samples_image)) return scene;
  Scene shown{.layers = {{ImageLayer()}},
              .theme = scene.theme,
              .image = scene.image,
              .spectrum = scene.spectrum,
              .profile = scene.profile};
  shown.view = home_view(shown);
  return shown;
}

Parameter& parameter_named(Scene& scene, const std::string& name) {
  const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
  return found != scene.parameters.end() ? *found : scene.parameters.emplace_back(Parameter{.name = name});
}

void set_value(Parameter& parameter, const Decimal& value) {
  const double number = read_number(value.text());
  parameter.value = value;
  parameter.low = std::min(parameter.low, number);
  parameter.high = std::max(parameter.high, number);
}

}  // namespace fieldscope
