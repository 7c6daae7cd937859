#include "app/ui/parameters_panel.h"

#include <cmath>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

constexpr double seconds_a_sweep = 5;

}  // namespace

void ParametersPanel::match_formulas(Scene& scene) {
  std::vector<std::string> formulas;
  for (const Layer& layer : scene.layers) {
    for (const LayerFormula& formula : formulas_of(layer)) formulas.emplace_back(formula.text);
  }
  if (formulas == formulas_) return;
  formulas_ = formulas;

  const std::vector<std::string> names = parameters_in_use(scene);
  for (const Parameter& parameter : scene.parameters) parameter_named(retired_, parameter.name) = parameter;
  scene.parameters.clear();
  for (const std::string& name : names) scene.parameters.push_back(parameter_named(retired_, name));
  std::erase_if(phases_, [&](const auto& entry) { return std::ranges::find(names, entry.first) == names.end(); });
}

void ParametersPanel::update(Scene& scene, double seconds) {
  match_formulas(scene);
  for (auto& [name, phase] : phases_) {
    Parameter& parameter = parameter_named(scene, name);
    phase = std::fmod(phase + seconds / seconds_a_sweep, 2);
    const double value = std::lerp(parameter.low, parameter.high, 1 - std::abs(1 - phase));
    // Enough digits for ten thousand steps along the range.
    const double digits = 5 + std::log10(std::abs(value) / (parameter.high - parameter.low));
    parameter.value = Decimal::parse(number_text(value, static_cast<int>(std::ceil(clamped(digits, 1.0, 17.0)))));
  }
}

void ParametersPanel::draw(Scene& scene) {
  if (scene.parameters.empty()) return;
  heading("PARAMETERS");
  begin_card("parameters");
  for (Parameter& parameter : scene.parameters) {
    ImGui::PushID(parameter.name.c_str());
    draw_row(parameter);
    ImGui::PopID();
  }
  end_card();
}

void ParametersPanel::draw_row(Parameter& parameter) {
  const std::string& name = parameter.name;
  const double value = parameter.value.to_double();
  if (phases_.contains(name)) {
    if (icon_button(Icon::pause, "Pause")) phases_.erase(name);
  } else if (icon_button(Icon::play, "Play back and forth")) {
    phases_[name] = clamped((value - parameter.low) / (parameter.high - parameter.low), 0.0, 1.0);
  }
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(name.c_str());
  ImGui::SameLine(0, greater(px(22) - ImGui::GetItemRectSize().x, px(6)));

  const auto set = [&](const std::string& text) {
    set_value(parameter, evaluate_decimal(text));
    phases_.erase(name);
  };
  const float width = width_before(ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x + number_width());
  if (const auto dragged = slider("slider", value, parameter.low, parameter.high, width))
    set(number_text(*dragged, 15));
  tooltip("Hold Shift to drag finely");
  ImGui::SameLine();
  if (icon_button(Icon::range, "Edit the slider's range") && ranges_shown_.erase(name) == 0) ranges_shown_.insert(name);
  ImGui::SameLine();
  boxes_.draw("value", parameter.value.text(), number_width(), set);

  if (!ranges_shown_.contains(name)) return;
  row("Range");
  if (const auto typed = boxes_.draw_range({parameter.low, parameter.high})) {
    parameter.low = typed->low;
    parameter.high = typed->high;
  }
}

}  // namespace fieldscope
