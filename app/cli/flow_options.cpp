#include "app/cli/flow_options.h"

#include "app/common/typed_values.h"
#include "core/base/error.h"
#include "core/scene/layers.h"

namespace fieldscope {

OptionGroup FlowOptions::group() {
  const auto flag = [this](bool FlowLayer::* member) {
    return [=, this](const std::string& text) {
      changes_.emplace_back([member, is_on = text == "on"](FlowLayer& flow) { flow.*member = is_on; });
    };
  };
  const auto count = [this](u32 FlowLayer::* member, u32 most) {
    return [=, this](const std::string& text) {
      changes_.emplace_back([member, value = evaluate_count(text, 0, most)](FlowLayer& flow) { flow.*member = value; });
    };
  };
  return {"Slope fields and flows",
          {{"--arrows,!--no-arrows", "", "The field's arrows or slopes (default on)", flag(&FlowLayer::arrows)},
           {"--nullclines,!--no-nullclines", "", "Where x' = 0, and where y' = 0", flag(&FlowLayer::nullclines)},
           {"--equilibria,!--no-equilibria", "", "Mark and name a flow's equilibria", flag(&FlowLayer::equilibria)},
           {"--solutions", "N", "So many thin solutions, spread over the picture",
            count(&FlowLayer::solutions, FlowLayer::max_solutions)},
           {"--particles", "N", "So many particles, which stream along the flow",
            count(&FlowLayer::particles, FlowLayer::max_particles)}}};
}

void FlowOptions::apply(Scene& scene) const {
  const std::vector<FlowLayer*> flows = layers_of<FlowLayer>(scene);
  if (!changes_.empty() && flows.empty())
    throw BadInput("--solutions and the other options of flows need one, such as --plot \"x' = y; y' = -x\"");
  for (FlowLayer* flow : flows) {
    for (const auto& change : changes_) change(*flow);
  }
}

}  // namespace fieldscope
