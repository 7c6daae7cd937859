#include "app/ui/sliders/sliders_panel.h"

#include <algorithm>
#include <cmath>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/sliders/complex_pad.h"
#include "app/ui/sliders/slider_options.h"
#include "app/ui/sliders/slider_steps.h"
#include "app/ui/typeset_text.h"
#include "app/ui/widgets.h"
#include "core/layers/shared_definitions.h"
#include "core/scene/linked_layers.h"
#include "core/scene/presets.h"
#include "core/timeline/keyframes.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

constexpr double seconds_a_sweep = 5;
constexpr float value_width = 62, widest_name = 64;

bool shows_julia_set(const Scene& scene) { return mode_of(scene) == Mode::julia; }

// Half a step past each end, so that the ends are shown for as long as the stops between.
Timeline sweep_of(const Parameter& parameter) {
  const auto key = [](double time, double value) {
    return Keyframe{time, DecimalComplex{Decimal::from_double(value), {}}, Easing::linear};
  };
  return {
      .tracks = {{.keys = {key(0, parameter.low - parameter.step / 2), key(1, parameter.high + parameter.step / 2)}}},
      .repeat = parameter.playback == Playback::loop ? Repetition::loop : Repetition::bounce};
}

// A complex value makes the parameter complex.
void set_typed(Parameter& parameter, Text text, const Scene& scene) {
  if (!parameter.imaginary && !may_be_complex(scene, parameter.name))
    return set_value(parameter, evaluate_decimal(text));
  Parameter changed = parameter;  // Either part may be refused.
  set_value(changed, evaluate_parameter(text));
  parameter = changed;
}

}  // namespace

void SlidersPanel::match_formulas(Scene& scene) {
  std::vector<std::string> formulas;
  for (const Layer& layer : scene.layers) {
    for (const LayerFormula& formula : formulas_of(layer)) formulas.emplace_back(formula.text);
  }
  if (formulas == formulas_) return;
  formulas_ = formulas;

  follow_links(scene);
  share_definitions(scene);
  const std::vector<std::string> names = parameters_in_use(scene);
  for (const Parameter& parameter : scene.parameters) parameter_named(retired_, parameter.name) = parameter;
  scene.parameters.clear();
  for (const std::string& name : names) {
    Parameter& parameter = parameter_named(scene, name);
    const auto known = std::ranges::find(retired_.parameters, name, &Parameter::name);
    if (known != retired_.parameters.end()) parameter = *known;
  }
  std::erase_if(phases_, [&](const auto& entry) { return std::ranges::find(names, entry.first) == names.end(); });
}

void SlidersPanel::update(Scene& scene, double seconds) {
  match_formulas(scene);
  for (auto& [name, phase] : phases_) {
    Parameter& parameter = parameter_named(scene, name);
    phase += parameter.speed * seconds / seconds_a_sweep;
    const Timeline sweep = sweep_of(parameter);
    const KeyValue reached = value_at(sweep.tracks[0], sweep, time_after(sweep, phase));
    const double value =
        stepped(parameter, clamped(std::get<DecimalComplex>(reached).re.to_double(), parameter.low, parameter.high));
    // Enough digits for ten thousand steps along the range.
    const double digits = parameter.step > 0 ? 15 : 5 + std::log10(std::abs(value) / (parameter.high - parameter.low));
    parameter.value = Decimal::parse(number_text(value, static_cast<int>(std::ceil(clamped(digits, 1.0, 17.0)))));
  }
}

float SlidersPanel::height(const Scene& scene) {
  const auto is_complex = [](const Parameter& parameter) { return parameter.imaginary.has_value(); };
  const int constants = shows_julia_set(scene) ? 1 : 0;
  const auto rows = float(std::ssize(scene.parameters) + constants);
  const auto pads = float(std::ranges::count_if(scene.parameters, is_complex) + constants);
  return rows * ImGui::GetFrameHeightWithSpacing() + pads * (complex_pad_height() + ImGui::GetStyle().ItemSpacing.y);
}

void SlidersPanel::draw(Workspace& workspace) {
  Scene& scene = workspace.scene;
  if (shows_julia_set(scene)) {
    constant_.draw(drawn_fractal(scene)->c, log2_span(home_view(scene)) - log2_span(scene.view), boxes_);
  }
  float name_width = px(12);
  for (const Parameter& parameter : scene.parameters) {
    name_width = std::clamp(typeset_width(parameter.name), name_width, px(widest_name));
  }
  for (Parameter& parameter : scene.parameters) {
    ImGui::PushID(parameter.name.c_str());
    draw_row(parameter, scene, name_width);
    ImGui::PopID();
  }
}

void SlidersPanel::draw_play_button(const Parameter& parameter) {
  if (phases_.contains(parameter.name)) {
    if (icon_button(Icon::pause, "Pause")) phases_.erase(parameter.name);
  } else if (icon_button(Icon::play, parameter.imaginary ? "Play its real part" : "Play")) {
    const double share = (parameter.value.to_double() - parameter.low + parameter.step / 2) /
                         (parameter.high - parameter.low + parameter.step);
    phases_[parameter.name] = clamped(share, 0.0, 1.0);
  }
}

void SlidersPanel::drag(const Parameter& parameter, Decimal& part, std::optional<double> to) {
  if (!to) return;
  part = Decimal::parse(number_text(stepped(parameter, *to), 15));
  phases_.erase(parameter.name);
}

void SlidersPanel::draw_row(Parameter& parameter, const Scene& scene, float name_width) {
  const float gap = px(4), side = ImGui::GetFrameHeight();
  draw_play_button(parameter);
  ImGui::SameLine(0, px(2));
  ImGui::Dummy({name_width, side});
  const ImVec2 name_corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y);
  if (typeset_width(parameter.name) <= name_width) {
    draw_name(name_corner, parameter.name, look().text);
  } else {
    draw_cut_text(name_corner, ImGui::GetItemRectMax(), parameter.name, look().text);
  }
  if (name_width == px(widest_name)) tooltip(parameter.name);
  ImGui::SameLine(0, gap);
  if (!parameter.imaginary) {
    const float width = width_before(px(value_width) + side);
    drag(parameter, parameter.value,
         slider("slider", parameter.value.to_double(), parameter.low, parameter.high, width));
    tooltip("From " + number_text(parameter.low) + " to " + number_text(parameter.high) +
            ". Hold Shift to drag finely.");
    ImGui::SameLine();
  }
  const std::string value =
      parameter.imaginary ? DecimalComplex{parameter.value, *parameter.imaginary}.text() : parameter.value.text();
  boxes_.draw("value", value, full_width() - side, [&](Text text) {
    set_typed(parameter, text, scene);
    phases_.erase(parameter.name);
  });
  ImGui::SameLine(0, 0);
  draw_slider_options(parameter, scene, boxes_);
  if (!parameter.imaginary) return;
  const PadMove move =
      complex_pad({parameter.value.to_double(), parameter.imaginary->to_double()}, parameter.low, parameter.high,
                  "From " + number_text(parameter.low, 6) + " to " + number_text(parameter.high, 6));
  drag(parameter, parameter.value, move.re);
  drag(parameter, *parameter.imaginary, move.im);
  if (!may_be_complex(scene, parameter.name)) note("Plots and fields use only its real part.", look().warning);
}

}  // namespace fieldscope
