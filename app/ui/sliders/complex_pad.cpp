#include "app/ui/sliders/complex_pad.h"

#include <algorithm>
#include <cmath>

#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

PadMove draw_square(glm::dvec2 value, double low, double high) {
  const ImVec2 from = ImGui::GetCursorScreenPos();
  const float side = complex_pad_height(), radius = px(5);
  const ImVec2 to(from.x + side, from.y + side);
  const glm::dvec2 origin(from.x + radius, to.y - radius), reach(side - 2 * radius, 2 * radius - side);
  const auto place_of = [&](glm::dvec2 point) {
    return to_gui(origin + reach * glm::clamp((point - low) / (high - low), 0.0, 1.0));
  };

  ImGui::InvisibleButton("square", {side, side});
  PadMove move;
  if (const auto hand = dragged_knob(place_of(value), radius)) {
    const glm::dvec2 share = glm::clamp((from_gui(*hand) - origin) / reach, 0.0, 1.0);
    value = {tidy_value(share.x, low, high), tidy_value(share.y, low, high)};
    move = {value.x, value.y};
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(from, to, look().well, px(4));
  if (low < 0 && high > 0) {
    const ImVec2 zero = to_gui(glm::floor(from_gui(place_of({0, 0}))));
    draw.AddRectFilled({from.x, zero.y}, {to.x, zero.y + px(1)}, look().hover);
    draw.AddRectFilled({zero.x, from.y}, {zero.x + px(1), to.y}, look().hover);
  }
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw.AddCircleFilled(place_of(value), is_lit ? radius + px(1) : radius, look().accent);
  tooltip("Drag both parts at once. Hold Shift to drag finely.");
  return move;
}

}  // namespace

float complex_pad_height() { return px(76); }

PadMove complex_pad(glm::dvec2 value, double low, double high, const std::string& caption) {
  PadMove move = draw_square(value, low, high);
  ImGui::SameLine(0, px(10));
  ImGui::BeginGroup();
  const float left = ImGui::GetCursorPosX();
  const auto draw_part = [&](const char* name, double part, std::optional<double>& moved) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(24));
    if (const auto dragged = slider(name, part, low, high, full_width())) moved = dragged;
    tooltip("Hold Shift to drag finely");
  };
  draw_part("re", value.x, move.re);
  draw_part("im", value.y, move.im);
  {
    const ScopedFont font(nullptr, Look::small_size);
    ImGui::TextDisabled("%s", caption.c_str());
  }
  ImGui::EndGroup();
  return move;
}

}  // namespace fieldscope
