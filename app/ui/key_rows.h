// Rows of controls for a scene's numbers, whose limits and sliders come from the description of their keys.
#pragma once

#include <cmath>

#include "app/ui/exact_boxes.h"
#include "app/ui/widgets.h"
#include "core/files/scene_fields.h"

namespace fieldscope {

// Of one of the owner's own members, which must have a slider.
template <class Owner>
Limits limits_of(Owner& owner, const void* member) {
  Limits found;
  auto look_at = [&]<class... Rule>(const char* /*key*/, auto& value, const Rule&... rule) {
    if constexpr ((std::is_same_v<Rule, Limits> || ...)) {
      if (&value == member) found = Limits(rule...);
    }
  };
  describe(look_at, owner);
  return found;
}

// Returns the value dragged to.
std::optional<double> key_slider(const char* id, double value, const Limits& limits, float width);
// That slider, and a box that takes anything within the limits. They fill the rest of the row.
double slider_and_box(double value, const Limits& limits, ExactBoxes& boxes);

template <class Number>
void key_row(const char* label, const char* help, auto& owner, Number& member, ExactBoxes& boxes) {
  ImGui::PushID(label);
  row(label, help);
  const double value = slider_and_box(member, limits_of(owner, &member), boxes);
  member = static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value);
  ImGui::PopID();
}

void draw_line_style_row(LineStyle& style);
void draw_range_row(std::optional<FieldLayer::Range>& range, const LayerStatus& status, ExactBoxes& boxes);

}  // namespace fieldscope
