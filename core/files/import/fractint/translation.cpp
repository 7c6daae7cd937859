#include "core/files/import/fractint/translation.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/escape/iterated_map.h"
#include "core/files/import/common.h"
#include "core/files/import/fractint/frame.h"
#include "core/files/import/fractint/functions.h"
#include "core/files/import/fractint/index_rules.h"
#include "core/files/import/fractint/program_text.h"
#include "core/files/import/fractint/types.h"
#include "core/math/typed_numbers.h"

namespace fieldscope::fractint {
namespace {

// The same numbers for every picture, where Fractint has new ones each time.
constexpr const char* random_start =
    "rand = sin(real(scrnpix)*12.9898 + imag(scrnpix)*78.233)*(43758.5453,22578.1459), rand = rand - floor(rand),";
constexpr const char* random_step = "rand = rand*(97.13,41.57), rand = rand - floor(rand)";

// What `formula` shares with the built-in types.
constexpr Type formula_type{.name = "formula", .start = Type::Start::own};

Arguments arguments_of(const Settings& settings, const Type& type) {
  Arguments arguments;
  std::vector<Decimal> numbers = settings.numbers("params", 1, 2 * size_t{parameter_count});
  if (numbers.empty()) {
    for (const std::string_view number : split(type.params, '/')) numbers.push_back(Decimal::parse(number));
  }
  for (size_t k = 0; k < numbers.size(); ++k) {
    settings.at_key("params", [&] { return read_number(numbers[k].text()); });
    (k % 2 == 0 ? arguments.parameters[k / 2].re : arguments.parameters[k / 2].im) = numbers[k];
  }
  const std::vector<std::string> names = settings.words("function");
  if (names.size() > arguments.functions.size()) settings.refuse("function", "it may have at most 4 names");
  for (size_t k = 0; k < names.size(); ++k) {
    if (names[k].empty()) continue;
    if (!is_function(names[k]) || names[k].starts_with("fn") || names[k].size() == 1) {
      settings.refuse("function", quoted_excerpt(names[k]) + " is not one of Fractint's functions");
    }
    arguments.functions[k] = names[k];
  }
  return arguments;
}

bool reads(const Code& code, const std::string& name) {
  const auto is_load = [&](const Step& step) { return step.kind == Step::Kind::load && step.name == name; };
  return std::ranges::any_of(code.init, is_load) || std::ranges::any_of(code.loop, is_load);
}

Code after(const std::string& init, const std::string& loop, const Code& code) {
  Code whole = read_code(init + ":" + loop);
  whole.init.insert(whole.init.end(), code.init.begin(), code.init.end());
  whole.loop.insert(whole.loop.end(), code.loop.begin(), code.loop.end());
  return whole;
}

// A parameter that chooses between branches of the loop becomes a number, so that only one of them is run.
Dataflow trace_chosen_branches(const Code& code, Arguments arguments) {
  for (;;) {
    Dataflow flow = trace(code, arguments);
    if (flow.deciding == 0) return flow;
    arguments.fixed |= flow.deciding;
  }
}

Parameter slider_for(int number, const DecimalComplex& value) {
  const double reach = std::max(std::ceil(1.5 * larger_part(rounded(value))), 2.0);
  return {
      .name = std::format("p{}", number + 1), .value = value.re, .low = -reach, .high = reach, .imaginary = value.im};
}

struct Recipe {
  Code code;
  Arguments arguments;
  bool is_julia = false;
};

// Throws BadInput if the program is past the limits.
std::set<std::string> set_program(const Recipe& recipe, FractalLayer& layer, std::vector<Parameter>& parameters) {
  const Dataflow flow = trace_chosen_branches(recipe.code, recipe.arguments);
  const bool is_julia = recipe.is_julia && flow.graph[flow.state[0].first].is(Variable::pixel);
  layer.plane = is_julia ? Plane::julia : Plane::mandelbrot;
  if (is_julia) layer.c = recipe.arguments.parameters[0];
  write_program(flow, layer);

  parameters.clear();
  const std::vector<NodeId> nodes = flow.graph.reachable(flow.roots());
  for (int k = is_julia ? 1 : 0; k < parameter_count; ++k) {
    if (std::ranges::none_of(nodes, [&](NodeId id) { return flow.graph[id].is(parameter_variable(k)); })) continue;
    parameters.push_back(slider_for(k, recipe.arguments.parameters[k]));
  }
  [[maybe_unused]] const IteratedMap within_limits(layer, parameters);
  return flow.unset;
}

}  // namespace

Scene translate(const Settings& settings, const Code* formula, Size picture, Warnings& warnings) {
  if (settings.word("3d").starts_with('y') || settings.word("3d") == "overlay") {
    settings.refuse("3d", "the entry turns another picture into a landscape, which Fieldscope does not do");
  }
  const std::string type_name = settings.has("type") ? settings.word("type") : "mandel";
  const Type& type =
      formula != nullptr ? formula_type : *settings.at_key("type", [&] { return &find_type(type_name); });
  const Decimal bailout = bailout_of(settings, usual_bailout(type, settings));
  std::vector<std::string> lost = settings.losses();

  Scene scene{.view = view_of(settings, type.corners, picture)};
  FractalLayer layer{.skips_first_test = true};
  layer.colouring.shade = Shade::indexed;
  layer.colouring.indexing = indexing_of(settings, bailout.to_double(), lost);
  IndexRules& rules = layer.colouring.indexing.rules;

  Recipe recipe{.arguments = arguments_of(settings, type), .is_julia = type.start == Type::Start::julia};
  std::string predefined = view_statements(settings, scene.view, picture);
  if (formula != nullptr) {
    const bool is_random = reads(*formula, "rand");
    if (is_random) lost.emplace_back("Fractint's own random numbers");
    predefined += std::format("maxit = {}, ismand = {:d}, ", rules.top_count, settings.truth("ismand").value_or(true));
    recipe.code = after(predefined + (is_random ? random_start : ""), is_random ? random_step : "0", *formula);
  } else {
    const TypeFormula text = formula_of(type, settings, recipe.arguments, rules);
    recipe.code = read_code(std::format("{} bailout = {}, {}: {}", predefined, bailout.text(), text.init, text.loop));
  }
  layer.iterations = u32(rules.top_count - 1 - rules.count_shift);

  std::set<std::string> unset;
  try {
    unset = set_program(recipe, layer, scene.parameters);
  } catch (const BadInput&) {
    // It may fit without its sliders.
    recipe.arguments.fixed = all_parameters;
    recipe.arguments.folds = true;
    unset = settings.at_key(formula != nullptr ? "formulaname" : "type",
                            [&] { return set_program(recipe, layer, scene.parameters); });
  }
  if (formula != nullptr && !unset.empty()) {
    warnings.push_back("each pixel starts with 0 in " + listed(unset) +
                       ", where Fractint keeps what the last one left");
  }
  warn_of_losses(lost, warnings);
  scene.layers = {{layer}};
  return scene;
}

}  // namespace fieldscope::fractint
