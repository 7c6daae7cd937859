#include "app/ui/layers/plot_controls.h"

#include "app/ui/key_rows.h"

namespace fieldscope {

void LayerControls<PlotLayer>::inspect(PlotLayer& layer, Inspection& inspection) {
  if (layer.formula.empty())
    return note("Type an equation, an inequality or a function of x in the layer's row.", look().dim);
  key_row("Line", "The line's width in pixels", layer, layer.line_width, inspection.boxes);
  draw_line_style_row(layer.line_style);
  TypedRow& typed = inspection.drafts.row;
  if (!is_real_expression(typed.text) || !ImGui::Button("Show as a field", {full_width(), 0})) return;
  become_field(inspection);
}

}  // namespace fieldscope
