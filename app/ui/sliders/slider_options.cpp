#include "app/ui/sliders/slider_options.h"

#include <algorithm>
#include <array>

#include "app/common/scene_formulas.h"
#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/key_rows.h"
#include "app/ui/sliders/slider_steps.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

constexpr float popup_width = 290;

void set_step(Parameter& parameter, double step) {
  parameter.step = step;
  if (step == 0) return;
  const auto snap = [&](Decimal& part) {
    part = Decimal::parse(number_text(stepped(parameter, part.to_double()), 15));
  };
  snap(parameter.value);
  if (parameter.imaginary) snap(*parameter.imaginary);
}

void draw_step(Parameter& parameter, ExactBoxes& boxes) {
  constexpr const char* whole = "Whole numbers";
  row("Step", "The slider stops at multiples of this");
  const auto accept = [&](const std::string& text) {
    set_step(parameter, trimmed(text).empty() ? 0 : evaluate_number(text, 0, parameter.high - parameter.low));
  };
  boxes.draw("step", parameter.step > 0 ? number_text(parameter.step) : "", width_before(toggle_width(whole)), accept,
             "none");
  ImGui::SameLine();
  if (toggle(whole, parameter.step == 1, 0)) set_step(parameter, parameter.step == 1 ? 0 : 1);
}

void draw_complex_switch(Parameter& parameter, const Scene& scene) {
  const bool is_possible = parameter.imaginary || may_be_complex(scene, parameter.name);
  row("Kind");
  ImGui::BeginDisabled(!is_possible);
  if (toggle("Complex", parameter.imaginary.has_value(), 0)) {
    parameter.imaginary = parameter.imaginary ? std::nullopt : std::optional(Decimal());
  }
  ImGui::EndDisabled();
  tooltip(is_possible ? "Give it an imaginary part, and a square to drag it in"
                      : "Only a fractal's letters can be complex");
}

}  // namespace

void draw_slider_options(Parameter& parameter, const Scene& scene, ExactBoxes& boxes) {
  if (icon_button(Icon::options, "Range, step and speed")) ImGui::OpenPopup("options");
  if (!ImGui::IsPopupOpen("options")) return;
  const ImVec2 whole = ImGui::GetIO().DisplaySize,
               size(px(popup_width), 5 * ImGui::GetFrameHeightWithSpacing() + px(15));
  ImGui::SetNextWindowPos({std::min(ImGui::GetItemRectMax().x + px(4), whole.x - size.x),
                           std::min(ImGui::GetItemRectMin().y, whole.y - size.y)});
  ImGui::SetNextWindowSize({size.x, 0});
  if (!ImGui::BeginPopup("options")) return;
  row("Range");
  if (const auto typed = boxes.draw_range({parameter.low, parameter.high})) {
    parameter.low = typed->low;
    parameter.high = typed->high;
  }
  draw_step(parameter, boxes);
  row("Play");
  const auto chosen = segments(std::array{"Bounce", "Loop"}, int(parameter.playback),
                               std::array{"Back and forth", "From low to high, and again"});
  if (chosen) parameter.playback = Playback(*chosen);
  row("Speed", "At 1, the range is crossed in five seconds");
  Limits speeds = limits_of(parameter, &parameter.speed);
  speeds.slider = logarithmic_slider(0.05, 20);
  parameter.speed = slider_and_box(parameter.speed, speeds, boxes);
  draw_complex_switch(parameter, scene);
  ImGui::EndPopup();
}

}  // namespace fieldscope
