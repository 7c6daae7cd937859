#include "app/cli/cloud_options.h"

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layers/cloud.h"

namespace fieldscope {

std::vector<u64> read_iteration_limits(const std::string& text) {
  const auto read_one = [](std::string_view part) {
    return u64(evaluate_count(part, 1, FractalLayer::max_iterations));
  };
  const auto parts = split(text, ',');
  // In "1,000,000" the commas group digits.
  const auto is_group = [](std::string_view part) { return trimmed(part).starts_with('0'); };
  if (parts.size() != 3 || text.find('(') != std::string::npos || std::ranges::any_of(parts, is_group))
    return {read_one(text)};
  return {read_one(parts[0]), read_one(parts[1]), read_one(parts[2])};
}

OptionGroup CloudOptions::group() {
  using Text = const std::string&;
  const auto set = [this](auto member, auto value) {
    changes_.emplace_back([=](CloudLayer& cloud) { cloud.*member = value; });
  };
  const auto only_for = [this](const std::vector<CloudKind>& kinds, const char* refusal) {
    changes_.emplace_back([=](CloudLayer& cloud) {
      if (std::ranges::count(kinds, cloud.cloud) == 0) throw BadInput(refusal);
    });
  };
  return {"Orbit clouds",
          {{"--cloud", "KIND", "Count the visits of the map's orbits: escaping (a Buddhabrot), attractor or diagram",
            [this](Text text) { kind_ = CloudKind(index_of_name(text, names_of(CloudKind()))); }},
           {"--points", "N", "The orbits to start (default automatic)",
            [=](Text text) { set(&CloudLayer::points, u64(evaluate_count(text, 1, CloudLayer::max_points))); }},
           {"--settle", "N", "The steps before an orbit counts (default 200 for an attractor, 2000 for a diagram)",
            [=](Text text) {
              only_for({CloudKind::attractor, CloudKind::diagram}, "--settle needs --cloud attractor or diagram");
              set(&CloudLayer::settle, u64(evaluate_count(text, 0, CloudLayer::max_iterations)));
            }},
           {"--spread", "R", "How far from the start an attractor's orbits begin (default 0.001)",
            [=](Text text) {
              only_for({CloudKind::attractor}, "--spread needs --cloud attractor");
              set(&CloudLayer::spread, evaluate_number(text, 0, 1e6));
            }},
           {"--sampling", "HOW", "Of c, for escaping orbits: uniform, importance, or auto, which goes by the zoom",
            [=](Text text) {
              only_for({CloudKind::escaping}, "--sampling needs --cloud escaping");
              set(&CloudLayer::sampling, CloudSampling(index_of_name(text, names_of(CloudSampling()))));
            }},
           {"--exposure", "STOPS", "Brightens a cloud by so many doublings (default 0)",
            [=](Text text) {
              set(&CloudLayer::exposure, evaluate_number(text, -CloudLayer::max_exposure, CloudLayer::max_exposure));
            }},
           {"--contrast", "K", "Below 1 it lifts a cloud's thin parts, and above 1 it hides them (default 1)",
            [=](Text text) {
              set(&CloudLayer::contrast, evaluate_number(text, CloudLayer::min_contrast, CloudLayer::max_contrast));
            }},
           {"--inverted,!--no-inverted", "", "Run a cloud's palette backward, as ink on paper",
            [=](Text text) { set(&CloudLayer::inverted, text == "on"); }}}};
}

void CloudOptions::make_cloud(Scene& scene) const {
  if (!kind_) return;
  if (auto* cloud = find_layer<CloudLayer>(scene)) {
    cloud->cloud = *kind_;
    return;
  }
  CloudLayer cloud{.cloud = *kind_};
  const auto place =
      std::ranges::find_if(scene.layers, [](Layer& layer) { return layer.as<FractalLayer>() != nullptr; });
  if (place == scene.layers.end()) {
    const Layer* ground = backdrop(scene);
    scene.layers.insert(scene.layers.begin() + (ground == nullptr ? 0 : ground - scene.layers.data() + 1), {cloud});
    return;
  }
  const FractalLayer& fractal = *place->as<FractalLayer>();
  cloud.formula = fractal.formula;
  cloud.start = fractal.start == FractalLayer().start ? "" : fractal.start;
  cloud.turns = fractal.turns;
  cloud.until = fractal.until;
  place->content = cloud;
}

void CloudOptions::apply(Scene& scene) const {
  if (changes_.empty()) return;
  auto* cloud = find_layer<CloudLayer>(scene);
  if (cloud == nullptr) throw BadInput("--points and the other options of clouds need one, such as --cloud escaping");
  for (const auto& change : changes_) change(*cloud);
}

void CloudOptions::apply_map(CloudLayer& cloud, const MapArguments& arguments) {
  const auto& [maps, start, until, iterations, bailout] = arguments;
  if (!maps.empty()) {
    cloud.formula = maps.front();
    cloud.turns.assign(maps.begin() + 1, maps.end());
  }
  cloud.start = start ? std::string(trimmed(*start)) : cloud.start;
  if (bailout) cloud.bailout = bailout;
  cloud.until = until.value_or(bailout ? "" : cloud.until);
  if (iterations.empty()) return;
  const bool has_three = iterations.size() == 3;
  if (has_three && cloud.cloud != CloudKind::escaping)
    throw BadInput("--iterations: three limits need --cloud escaping");
  if (std::ranges::max(iterations) > CloudLayer::max_iterations)
    throw BadInput("--iterations: a cloud may have at most " + std::to_string(CloudLayer::max_iterations));
  cloud.iterations = iterations[0];
  cloud.green = has_three ? std::optional(iterations[1]) : std::nullopt;
  cloud.blue = has_three ? std::optional(iterations[2]) : std::nullopt;
}

}  // namespace fieldscope
