#include "app/ui/colour_formula_rows.h"

#include <algorithm>
#include <cctype>

#include "app/ui/widgets.h"
#include "core/scene/colour_presets.h"

namespace fieldscope {
namespace {

std::string label_of(const ColourPreset& preset) {
  return char(std::toupper(preset.name[0])) + std::string(preset.name + 1);
}

void draw_formula_row(const char* label, std::span<const ColourPreset> presets, std::string& formula, FormulaBox& box) {
  constexpr const char* plain = "No formula";
  ImGui::PushID(label);
  row(label,
      "A formula for the place on the palette, in count, level, z, c, distance, period and multiplier, and in mean, "
      "least and most over the orbit");
  const auto chosen = std::ranges::find(presets, own_text(formula), &ColourPreset::formula);
  const std::string shown = formula.empty() ? plain : chosen == presets.end() ? "Your formula" : label_of(*chosen);
  ImGui::SetNextItemWidth(full_width());
  if (ImGui::BeginCombo("##preset", shown.c_str(), ImGuiComboFlags_HeightLargest)) {
    if (ImGui::Selectable(plain, formula.empty())) formula.clear();
    for (const ColourPreset& preset : presets) {
      if (ImGui::Selectable(label_of(preset).c_str(), formula == preset.formula)) formula = preset.formula;
      tooltip(preset.help);
    }
    ImGui::EndCombo();
  }
  if (!formula.empty() || box.is_open()) {
    box.draw("formula", formula, presets.front().formula);
    box.draw_problems();
  }
  ImGui::PopID();
}

}  // namespace

void ColourFormulaRows::draw(FractalColouring& colouring) {
  draw_formula_row("Outside", outside_presets, colouring.outside, outside_);
  draw_formula_row("Inside", inside_presets, colouring.inside, inside_);
}

}  // namespace fieldscope
