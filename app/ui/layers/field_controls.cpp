#include "app/ui/layers/field_controls.h"

#include "app/ui/key_rows.h"
#include "app/ui/palette_chooser.h"
#include "core/formula/shared_formula.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

void draw_colour_map(FieldLayer& field, Inspection& inspection) {
  row("Palette");
  choose_palette(field.palette);
  draw_range_row(field.range, inspection.status, inspection.boxes);
}

void draw_contours_row(FieldLayer& field) {
  row("Lines");
  if (toggle("Contours", field.contours, full_width())) field.contours = !field.contours;
  tooltip("Lines at round values; for a complex field, of its modulus and argument");
}

}  // namespace

std::vector<Light> LayerControls<FieldLayer>::swatch(const FieldLayer& layer) {
  return sample_palette(find_palette(layer.palette), swatch_colours);
}

void LayerControls<FieldLayer>::inspect(FieldLayer& layer, Inspection& inspection) {
  if (layer.formula.empty()) return note("Type a function of x and y, or of z, in the layer's row.", look().dim);
  if (inspection.status.range || shared_formula(layer.formula, Dialect::field)->kind == FormulaKind::real) {
    draw_colour_map(layer, inspection);
  }
  draw_contours_row(layer);
  // To a plot, a bare expression means `= 0`.
  if (!is_real_expression(layer.formula) || !ImGui::Button("Plot where it is zero", {full_width(), 0})) return;
  become_plot(layer.formula, inspection);
}

}  // namespace fieldscope
