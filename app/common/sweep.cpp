#include "app/common/sweep.h"

#include <algorithm>
#include <format>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/files/tracks.h"
#include "core/scene/linked_layers.h"

namespace fieldscope {
namespace {

// Of the c of each Julia set that is shown, or of the one that it is linked to.
std::vector<std::string> paths_of_c(const Scene& scene) {
  std::vector<std::string> paths;
  std::string path;
  for (size_t index = 0; index < scene.layers.size(); ++index) {
    const Layer& layer = scene.layers[index];
    const auto* fractal = layer.as<FractalLayer>();
    if (fractal == nullptr) continue;
    const FractalLayer& source = source_of(scene, *fractal);
    if (&source == fractal) path = std::format("layer.{}.c", index + 1);
    if (layer.visible && source.plane == Plane::julia && std::ranges::count(paths, path) == 0) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> short_names(const Scene& scene) {
  std::vector<std::string> names;
  if (!paths_of_c(scene).empty()) names.emplace_back("c");
  for (const std::string& name : parameters_in_use(scene)) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

// Those that the name stands for, if it is not a parameter's.
std::vector<SceneNumber> numbers_named(Scene& scene, const std::string& name) {
  std::vector<SceneNumber> numbers;
  for (const std::string& path : name == "c" ? paths_of_c(scene) : std::vector{name}) {
    if (std::optional<SceneNumber> number = find_number(scene, path)) numbers.push_back(*std::move(number));
  }
  return numbers;
}

// A video keeps the speed that it starts with.
bool is_cycle_speed(const SceneNumber& number) { return number.path.ends_with(".cycle_speed"); }

Scene with_value(Scene scene, const std::string& name, std::string_view value) {
  const int digits = digits_for_span(scene.view.span);
  const std::vector<SceneNumber> numbers = numbers_named(scene, name);
  if (numbers.empty()) {
    set_value(parameter_named(scene, name), evaluate_parameter(value, digits));
    check_complex_parameters(scene);
    return scene;
  }
  for (const SceneNumber& number : numbers) {
    if (is_cycle_speed(number)) throw BadInput("the colours keep one speed throughout a video; sweep their offset");
    number.set(number.is_complex() ? evaluate_complex(value, digits) : DecimalComplex{evaluate_decimal(value, digits)});
  }
  check_whole_scene(scene);
  return scene;
}

}  // namespace

std::vector<std::string> sweepable_names(const Scene& scene) {
  std::vector<std::string> names = short_names(scene);
  const std::vector<std::string> known_as_c = paths_of_c(scene);
  Scene numbered = scene;
  for (const SceneNumber& number : numbers_of(numbered)) {
    const bool is_known = std::ranges::count(known_as_c, number.path) > 0;
    if (number.limits.slider && !is_known && !is_cycle_speed(number)) names.push_back(number.path);
  }
  return names;
}

std::pair<std::string, std::string> usual_sweep(Scene scene, const std::string& name) {
  const auto text = [](double value) { return std::format("{:.12g}", value); };
  const std::vector<SceneNumber> numbers = numbers_named(scene, name);
  if (numbers.empty()) return {text(parameter_named(scene, name).low), text(parameter_named(scene, name).high)};
  const SceneNumber& number = numbers.back();
  if (number.is_complex()) {
    const DecimalComplex from = number.get().value_or(DecimalComplex());
    const Decimal higher = Decimal::parse(std::format("{:.6g}", from.im.to_double() + 0.05));
    return {from.text(), DecimalComplex{from.re, higher}.text()};
  }
  const SliderRange range = number.limits.slider.value_or(SliderRange{0, 1});
  return {text(range.low), text(range.high)};
}

std::vector<Scene> sweep_ends(const Scene& scene, const std::string& name, std::string_view from, std::string_view to) {
  const std::vector<std::string> names = short_names(scene);
  Scene numbered = scene;
  if (std::ranges::count(names, name) == 0 && !find_number(numbered, name)) {
    throw BadInput("the scene has no " + quoted_excerpt(name) + " to sweep; it has " + listed(sweepable_names(scene)));
  }
  // If either end is complex, both are.
  const Scene last = with_value(with_value(scene, name, from), name, to);
  return {with_value(last, name, from), last};
}

}  // namespace fieldscope
