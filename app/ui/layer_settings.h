// The rows of controls on each kind of layer's card.
#pragma once

#include "app/ui/exact_boxes.h"
#include "app/ui/formula_box.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

void draw_fractal_settings(FractalLayer& fractal, const LayerStatus& status, FormulaBox& map, FormulaBox& start,
                           ExactBoxes& boxes);
void draw_plot_settings(PlotLayer& plot, ExactBoxes& boxes);
// For a real field; a complex one has none.
void draw_field_settings(FieldLayer& field, const LayerStatus& status, ExactBoxes& boxes);

}  // namespace fieldscope
