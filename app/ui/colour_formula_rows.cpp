#include "app/ui/colour_formula_rows.h"

#include <algorithm>
#include <cctype>

#include "app/ui/widgets.h"
#include "core/scene/colour_presets.h"

namespace fieldscope {
namespace {

std::string capitalised(const char* name) { return char(std::toupper(name[0])) + std::string(name + 1); }

std::string name_of(const std::string& formula, std::span<const ColourPreset> presets) {
  const auto found = std::ranges::find(presets, own_text(formula), &ColourPreset::formula);
  return found == presets.end() ? "Your formula" : capitalised(found->name);
}

void draw_formula_row(const char* label, std::span<const ColourPreset> presets, std::string& formula, FormulaBox& box) {
  constexpr const char* plain = "No formula";
  ImGui::PushID(label);
  row(label,
      "A formula for the place on the palette, in count, level, z, c, distance, period and multiplier, and in mean, "
      "least and most over the orbit");
  if (begin_choices("##preset", formula.empty() ? plain : name_of(formula, presets).c_str())) {
    if (ImGui::Selectable(plain, formula.empty())) formula.clear();
    for (const ColourPreset& preset : presets) {
      if (ImGui::Selectable(capitalised(preset.name).c_str(), formula == preset.formula)) formula = preset.formula;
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

std::string colouring_name(const FractalColouring& colouring) {
  if (!colouring.outside.empty()) return name_of(colouring.outside, outside_presets);
  if (!colouring.inside.empty()) return name_of(colouring.inside, inside_presets) + " inside";
  return capitalised(shade_choices[size_t(colouring.shade)].name);
}

void ColourFormulaRows::draw(FractalColouring& colouring) {
  draw_formula_row("Outside", outside_presets, colouring.outside, outside_);
  draw_formula_row("Inside", inside_presets, colouring.inside, inside_);
}

}  // namespace fieldscope
