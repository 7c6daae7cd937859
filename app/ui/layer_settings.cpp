#include "app/ui/layer_settings.h"

#include <algorithm>
#include "app/common/typed_values.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"

namespace fieldscope {
namespace {

using Text = const std::string&;

void draw_constant(DecimalComplex& c, ExactBoxes& boxes) {
  row("c", "The map's constant, with any number of digits");
  boxes.draw("c", c.text(), full_width(), [&](Text text) {
    refuse_if_doubtful(doubt_about_comma(text, fractal_radius));
    c = evaluate_complex(text);
  });
  for (const auto& [label, part] : {std::pair("Real", &c.re), std::pair("Imaginary", &c.im)}) {
    row(label, "Hold Shift to drag finely");
    if (const auto value = slider(label, part->to_double(), -2, 2, full_width())) {
      *part = Decimal::parse(number_text(*value));
    }
  }
}

void draw_iterations(std::optional<std::uint32_t>& limit, const LayerStatus& status, ExactBoxes& boxes) {
  const std::uint32_t in_use = limit.value_or(std::max(status.iterations.value_or(1000), 1U));
  const float auto_width = px(44);
  row("Iterations", "How long an orbit is followed before it counts as trapped");
  const float slider_width = width_before(number_width() + ImGui::GetStyle().ItemSpacing.x + auto_width);
  if (const auto value = log_slider("iterations slider", in_use, 1, 1e7, slider_width)) {
    limit = static_cast<std::uint32_t>(*value);
  }
  ImGui::SameLine();
  if (toggle("Auto", !limit, auto_width)) limit = limit ? std::nullopt : std::optional(in_use);
  tooltip("Choose the limit to suit the view");
  ImGui::SameLine();
  const auto accept = [&](Text text) {
    limit = trimmed(text).empty() ? std::nullopt : std::optional(evaluate_count(text, 1, FractalLayer::max_iterations));
  };
  boxes.draw("iterations", limit ? std::to_string(*limit) : "", number_width(), accept, std::to_string(in_use));
}

}  // namespace

double number_row(const char* label, const char* help, double value, decltype(slider) drag, SliderLimits usual,
                  SliderLimits allowed, ExactBoxes& boxes) {
  ImGui::PushID(label);
  row(label, help);
  value = drag("slider", value, usual.low, usual.high, width_before(number_width())).value_or(value);
  ImGui::SameLine();
  boxes.draw("box", number_text(value, 7), number_width(),
             [&](Text text) { value = evaluate_number(text, allowed.low, allowed.high); });
  ImGui::PopID();
  return value;
}

void draw_fractal_settings(FractalLayer& fractal, const LayerStatus& status, FormulaBox& map, FormulaBox& start,
                           ExactBoxes& boxes) {
  row("Map", "The next z, from z, c and the previous z, zprev. Any other letter becomes a slider.");
  map.draw("map", fractal.formula);
  map.draw_feedback();
  if (fractal.plane == Plane::julia) {
    draw_constant(fractal.c, boxes);
  } else {
    row("Start", "The first z, which may depend on c. A critical point of the map gives the classic picture.");
    start.draw("start", fractal.start);
    start.draw_feedback();
  }
  draw_iterations(fractal.iterations, status, boxes);
  fractal.bailout = number_row("Bailout", "An orbit has escaped once |z| is above this", fractal.bailout, log_slider,
                               {2, 1e6}, {FractalLayer::min_bailout, FractalLayer::max_bailout}, boxes);
}

void draw_plot_settings(PlotLayer& plot, ExactBoxes& boxes) {
  plot.line_width = static_cast<float>(number_row("Line", "The line's width in pixels", plot.line_width, slider, {1, 8},
                                                  {PlotLayer::min_line_width, PlotLayer::max_line_width}, boxes));
}

void draw_range_row(std::optional<FieldLayer::Range>& range, const LayerStatus& status, ExactBoxes& boxes) {
  const FieldLayer::Range in_use = range.value_or(status.range.value_or(FieldLayer::Range{-1, 1}));
  row("Range", "The values at the ends of the palette");
  if (toggle("Auto", !range, px(44))) {
    range = range || !(in_use.low < in_use.high) ? std::nullopt : std::optional(in_use);
  }
  tooltip("Fit the range to what is in view");
  ImGui::SameLine();
  if (const auto typed = boxes.draw_range(in_use, !range)) range = typed;
}

void draw_field_settings(FieldLayer& field, const LayerStatus& status, ExactBoxes& boxes) {
  row("Palette");
  palette_picker(field.palette, false);

  draw_range_row(field.range, status, boxes);

  row("Lines");
  if (toggle("Contours", field.contours, full_width())) field.contours = !field.contours;
  tooltip("Lines at round values; for a complex field, of its modulus and argument");
}

}  // namespace fieldscope
