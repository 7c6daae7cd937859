#include "app/ui/key_rows.h"

#include "app/common/typed_values.h"

namespace fieldscope {

std::optional<double> key_slider(const char* id, double value, const Limits& limits, float width) {
  const SliderRange range = limits.slider.value_or(SliderRange{limits.lowest, limits.highest});
  return (range.is_logarithmic ? log_slider : slider)(id, value, range.low, range.high, width);
}

double slider_and_box(double value, const Limits& limits, ExactBoxes& boxes) {
  value = key_slider("slider", value, limits, width_before(number_width())).value_or(value);
  ImGui::SameLine();
  boxes.draw("box", number_text(value, 7), number_width(),
             [&](const std::string& text) { value = evaluate_number(text, limits.lowest, limits.highest); });
  return value;
}

void draw_line_style_row(LineStyle& style) {
  row("Style");
  style = LineStyle(segments(std::array{"Solid", "Dashed", "Dotted"}, int(style)).value_or(int(style)));
}

void draw_range_row(std::optional<FieldLayer::Range>& range, const LayerStatus& status, ExactBoxes& boxes) {
  const FieldLayer::Range in_use = range.value_or(status.range.value_or(FieldLayer::Range{-1, 1}));
  row("Range", "The values at the ends of the palette");
  if (toggle("Auto", !range, 0)) {
    range = range || !(in_use.low < in_use.high) ? std::nullopt : std::optional(in_use);
  }
  tooltip("Fit the range to what is in view");
  ImGui::SameLine();
  if (const auto typed = boxes.draw_range(in_use, !range)) range = typed;
}

}  // namespace fieldscope
