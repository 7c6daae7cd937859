#include "app/ui/layers/field_controls.h"

#include "app/ui/key_rows.h"
#include "app/ui/layers/plot_controls.h"

namespace fieldscope {
namespace {

void draw_colour_map(FieldLayer& field, Inspection& inspection) {
  row("Palette");
  palette_picker(field.palette, false);
  draw_range_row(field.range, inspection.status, inspection.boxes);
  row("Lines");
  if (toggle("Contours", field.contours, full_width())) field.contours = !field.contours;
  tooltip("Lines at round values; for a complex field, of its modulus and argument");
}

}  // namespace

void LayerControls<FieldLayer>::inspect(FieldLayer& layer, Inspection& inspection) {
  CardDrafts& drafts = inspection.drafts;
  FormulaBox& box = drafts.formula;
  bool is_plot = box.draw("formula", layer.formula, formula_hint) && box.kind() == FormulaKind::relation;
  box.draw_feedback();
  if (box.kind() == FormulaKind::real || inspection.status.range) draw_colour_map(layer, inspection);
  // To a plot, a bare expression means `= 0`.
  if (box.can_be_plot_or_field() && ImGui::Button("Plot where it is zero", {full_width(), 0})) is_plot = true;
  if (!is_plot) return;
  drafts.field = layer;
  drafts.plot.formula = layer.formula;
  inspection.replacement = drafts.plot;
}

}  // namespace fieldscope
