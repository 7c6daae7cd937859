#include "app/teach/step_sliders.h"

#include <algorithm>

#include "app/ui/typeset_text.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

using Kind = LessonSlider::Kind;

bool pick(LessonStep& step, const LessonSlider& slider, bool shows_path) {
  bool is_on = std::ranges::count(step.sliders, slider) > 0;
  ImGui::PushID(slider.name.c_str());
  ImGui::PushID(static_cast<int>(slider.kind));
  const bool has_changed = ImGui::Checkbox("##slider", &is_on);
  ImGui::PopID();
  ImGui::PopID();
  ImGui::SameLine();
  switch (slider.kind) {
    case Kind::c:
    case Kind::parameter: name_item(slider.name, look().text); break;
    case Kind::iterations: ImGui::TextUnformatted("Iterations"); break;
    case Kind::formula: ImGui::TextUnformatted("Formula"); break;
    case Kind::budget: ImGui::TextUnformatted("Launch budget"); break;
    case Kind::key: ImGui::TextUnformatted((shows_path ? slider.name : short_name_of_key(slider.name)).c_str()); break;
  }
  if (has_changed && is_on) step.sliders.push_back(slider);
  if (has_changed && !is_on) std::erase(step.sliders, slider);
  return has_changed;
}

}  // namespace

std::string short_name_of_key(const std::string& path) { return replaced(path.substr(path.rfind('.') + 1), "_", " "); }

bool pick_sliders(LessonStep& step) {
  const std::vector<LessonSlider> offered = sliders_for(step.scene);
  const auto is_rare = [](const LessonSlider& slider) {
    return slider.kind == Kind::key || slider.kind == Kind::budget;
  };
  bool has_changed = false;
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, px(1));
  for (const LessonSlider& slider : offered) {
    if (!is_rare(slider) || std::ranges::count(step.sliders, slider) > 0) has_changed |= pick(step, slider, false);
  }
  if (ImGui::Button("Others…")) ImGui::OpenPopup("others");
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, px(320)});
  if (ImGui::BeginPopup("others")) {
    for (const LessonSlider& slider : offered) {
      if (is_rare(slider)) has_changed |= pick(step, slider, true);
    }
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return has_changed;
}

}  // namespace fieldscope
