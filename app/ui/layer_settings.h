// The rows of controls on each kind of layer's card.
#pragma once

#include "app/ui/exact_boxes.h"
#include "app/ui/formula_box.h"
#include "app/ui/widgets.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

struct SliderLimits {
  double low, high;
};

// A slider over `usual`, and a box that takes anything in `allowed`.
double number_row(const char* label, const char* help, double value, decltype(slider) drag, SliderLimits usual,
                  SliderLimits allowed, ExactBoxes& boxes);
void draw_range_row(std::optional<FieldLayer::Range>& range, const LayerStatus& status, ExactBoxes& boxes);

void draw_fractal_settings(FractalLayer& fractal, const LayerStatus& status, FormulaBox& map, FormulaBox& start,
                           ExactBoxes& boxes);
void draw_plot_settings(PlotLayer& plot, ExactBoxes& boxes);
// For a real field; a complex one has none.
void draw_field_settings(FieldLayer& field, const LayerStatus& status, ExactBoxes& boxes);

}  // namespace fieldscope
