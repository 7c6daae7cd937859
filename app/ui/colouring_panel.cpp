#include "app/ui/colouring_panel.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/key_rows.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

using Text = const std::string&;
using Stops = std::vector<GradientStop>;

constexpr float stop_radius = 6;
constexpr double usual_cycle_speed = 0.1;

std::string label_of(const Choice& choice) { return char(std::toupper(choice.name[0])) + std::string(choice.name + 1); }

template <class Enum>
void choose(Enum& value, std::span<const Choice> choices) {
  // Each button has its label's width, and an equal share of what is left.
  float padding = shared_width(int(choices.size()));
  for (const Choice& choice : choices)
    padding -= ImGui::CalcTextSize(label_of(choice).c_str()).x / float(choices.size());
  for (size_t index = 0; index < choices.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    const auto offered = static_cast<Enum>(index);
    const std::string label = label_of(choices[index]);
    const float width = std::floor(ImGui::CalcTextSize(label.c_str()).x + padding);
    if (toggle(label.c_str(), value == offered, width)) value = offered;
    tooltip(choices[index].help);
  }
}

void draw_trap(OrbitTrap& trap, bool has_image, ExactBoxes& boxes) {
  ImGui::PushID("trap");
  row("Shape");
  choose(trap.shape, std::span(trap_choices).first(std::size(trap_choices) - (has_image ? 0 : 1)));
  key_row("Trap x", "The trap's centre", trap, trap.x, boxes);
  key_row("Trap y", "The trap's centre", trap, trap.y, boxes);
  if (trap.shape == TrapShape::circle || trap.shape == TrapShape::image) {
    key_row("Radius", "Of the circle; half the height of the image", trap, trap.radius, boxes);
  }
  ImGui::PopID();
}

void draw_effects(FractalColouring& colouring, ExactBoxes& boxes) {
  const float third = shared_width(3);
  const auto effect = [&](const char* label, bool& on, const char* help) {
    if (toggle(label, on, third)) on = !on;
    tooltip(help);
  };
  effect("Filaments", colouring.filaments, "Draw the set's edge crisply, by its estimated distance");
  ImGui::SameLine();
  effect("Relief", colouring.relief, "Light the picture as a landscape");
  ImGui::SameLine();
  effect("Periods", colouring.interior_by_period, "Colour the interior by the period of its cycle");
  if (!colouring.relief) return;
  key_row("Light", "Where it comes from, in degrees anticlockwise from the right", colouring, colouring.light_degrees,
          boxes);
}

void draw_cycling(FractalColouring& colouring, ExactBoxes& boxes) {
  double& speed = colouring.cycle_speed;
  row("Cycle", "Turns of the palette a second, in the window and in videos");
  if (icon_button(speed == 0 ? Icon::play : Icon::pause, speed == 0 ? "Cycle the colours" : "Stop cycling"))
    speed = speed == 0 ? usual_cycle_speed : 0;
  ImGui::SameLine();
  ImGui::PushID("speed");
  speed = slider_and_box(speed, limits_of(colouring, &speed), boxes);
  ImGui::PopID();
}

// A click on the bar picks the stop under it, or else adds one. A drag moves it.
void edit_stops(const FractalColouring& colouring, Stops& stops, int& selected) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float radius = px(stop_radius);
  const float left = corner.x + radius;
  const float length = std::max(full_width() - 2 * radius, 1.0F);
  const float bottom = corner.y + px(20);
  const auto x_of = [&](const GradientStop& stop) { return left + length * float(stop.position); };
  const std::vector<Light> colours = sample_colouring(colouring, 97);

  ImGui::InvisibleButton("stops", {length + 2 * radius, px(20) + radius + px(3)});
  tooltip("One turn of the palette. Click to add a stop, and drag one to move it.");
  const ImGuiIO& io = ImGui::GetIO();
  const double pointed = std::round(std::clamp((io.MousePos.x - left) / length, 0.0F, 1.0F) * 1000) / 1000.0;
  if (ImGui::IsItemActivated()) {
    const auto gap = [&](const GradientStop& stop) { return std::abs(x_of(stop) - io.MousePos.x); };
    selected = int(std::ranges::min_element(stops, {}, gap) - stops.begin());
    if (gap(stops[selected]) > radius && stops.size() < FractalColouring::max_gradient_stops) {
      selected = int(stops.size());
      stops.push_back({pointed, to_rgba(colours[size_t(pointed * double(colours.size())) % colours.size()])});
    }
  } else if (is_dragged() && io.MouseDelta.x != 0) {
    stops[selected].position = pointed;
  }

  draw_gradient(colours, {left, corner.y}, {left + length, bottom});
  const auto draw_stop = [&](const GradientStop& stop, float rim, ImU32 rim_colour) {
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), bottom}, radius + rim, rim_colour);
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), bottom}, radius - px(1), packed(stop.colour));
  };
  // An imported palette may have hundreds, which would hide each other.
  if (float(stops.size()) * radius < length) {
    for (const GradientStop& stop : stops) draw_stop(stop, 0, look().dim);
  }
  draw_stop(stops[selected], px(2), look().accent);
}

// Shows a named palette's own stops, and makes them a gradient at the first change.
void draw_gradient_editor(FractalColouring& colouring, ExactBoxes& boxes) {
  const Stops before = colouring.gradient.empty() ? gradient_of(find_palette(colouring.palette)) : colouring.gradient;
  Stops stops = before;
  const ImGuiID key = ImGui::GetID("selected stop");
  int selected = std::min(ImGui::GetStateStorage()->GetInt(key), int(stops.size()) - 1);
  edit_stops(colouring, stops, selected);
  ImGui::GetStateStorage()->SetInt(key, selected);

  GradientStop& stop = stops[selected];
  row("Stop", "The colour of the chosen stop, and its place from 0 to 1");
  colour_picker(stop.colour);
  ImGui::SameLine();
  boxes.draw("place", number_text(stop.position, 4), px(56),
             [&](Text text) { stop.position = evaluate_number(text, 0, 1); });
  ImGui::SameLine();
  if (icon_button(Icon::remove, "Delete this stop", stops.size() > 2)) stops.erase(stops.begin() + selected);
  align_right(number_width());
  if (toggle("Reverse", false, number_width())) {
    for (GradientStop& each : stops) each.position = std::round((1 - each.position) * 1e6) / 1e6;
  }
  tooltip("Run through the colours the other way");
  if (stops != before) colouring.gradient = stops;
}

}  // namespace

void draw_colouring_panel(FractalColouring& colouring, bool has_image, ExactBoxes& boxes) {
  row("Palette", "Those with a dot suit colour-blind eyes");
  std::string picked = colouring.gradient.empty() ? colouring.palette : "";
  palette_picker(picked, true);
  if (!picked.empty()) {
    colouring.palette = picked;
    colouring.gradient.clear();
  }
  if (!folding_heading("COLOURING", false)) return;

  choose(colouring.shade, shade_choices);
  if (colouring.shade == Shade::trap) draw_trap(colouring.trap, has_image, boxes);
  if (colouring.shade == Shade::stripes) {
    key_row("Stripes", "How many there are round each feature", colouring, colouring.stripe_density, boxes);
  }
  draw_effects(colouring, boxes);
  key_row("Density", "How often the palette repeats", colouring, colouring.density, boxes);
  key_row("Offset", "Shifts the colours along the palette", colouring, colouring.offset, boxes);
  draw_cycling(colouring, boxes);
  draw_gradient_editor(colouring, boxes);
}

}  // namespace fieldscope
