#include "app/ui/layers/plot_controls.h"

#include "app/ui/key_rows.h"

namespace fieldscope {

void LayerControls<PlotLayer>::inspect(PlotLayer& layer, Inspection& inspection) {
  CardDrafts& drafts = inspection.drafts;
  FormulaBox& box = drafts.formula;
  bool is_field = box.draw("formula", layer.formula, formula_hint) && box.kind() != FormulaKind::relation;
  box.draw_feedback();
  if (!layer.formula.empty()) key_row("Line", "The line's width in pixels", layer, layer.line_width, inspection.boxes);
  if (box.can_be_plot_or_field() && ImGui::Button("Show as a field", {full_width(), 0})) is_field = true;
  if (!is_field) return;
  drafts.plot = layer;
  drafts.field.formula = layer.formula;
  inspection.replacement = drafts.field;
}

}  // namespace fieldscope
