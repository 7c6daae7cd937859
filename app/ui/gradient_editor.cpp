#include "app/ui/gradient_editor.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/common/typed_values.h"
#include "app/ui/icons.h"
#include "app/ui/palette_chooser.h"
#include "app/ui/widgets.h"
#include "core/render/palette.h"

namespace fieldscope {
namespace {

constexpr ImVec2 editor_size{760, 308};
constexpr float bar_height = 44, stop_radius = 8, picker_width = 190, buttons_width = 150, box_width = 90,
                kept_width = 104;
constexpr int bar_colours = 256;

// `draw` shows the colour as three shares, and returns whether it has changed them.
void edit_colour(Rgba& colour, float width, const auto& draw) {
  std::array mixed{float(colour.r) / 255, float(colour.g) / 255, float(colour.b) / 255};
  const auto level = [&](int channel) { return static_cast<u8>(std::lround(mixed[channel] * 255)); };
  ImGui::SetNextItemWidth(width);
  if (draw(mixed.data())) colour = {level(0), level(1), level(2), colour.a};
}

// A chequerboard shows through where the gradient is not opaque.
void draw_transparency(std::span<const float> opacities, ImVec2 from, ImVec2 to) {
  constexpr int rows = 4, entries_a_square = 4;
  const float width = (to.x - from.x) / float(opacities.size()), height = (to.y - from.y) / rows;
  for (int at = 0; at < std::ssize(opacities); ++at) {
    for (int row = 0; row < rows && opacities[at] < 1; ++row) {
      const float grey = (at / entries_a_square + row) % 2 == 0 ? 0.75F : 0.5F;
      ImGui::GetWindowDrawList()->AddRectFilled({from.x + float(at) * width, from.y + float(row) * height},
                                                {from.x + float(at + 1) * width, from.y + float(row + 1) * height},
                                                ImGui::GetColorU32({grey, grey, grey, 1 - opacities[at]}));
    }
  }
}

void label_before_box(const char* label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(px(buttons_width) - px(box_width));
}

bool wide_button(const char* label, const char* help) {
  const bool is_clicked = ImGui::Button(label, {px(buttons_width), 0});
  tooltip(help);
  return is_clicked;
}

}  // namespace

// A click picks the stop under it, or else adds one. A drag moves it.
void GradientEditor::draw_bar(const FractalColouring& colouring, Stops& stops) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float radius = px(stop_radius), left = corner.x + radius, bottom = corner.y + px(bar_height);
  const float length = std::max(full_width() - 2 * radius, 1.0F);
  const auto x_of = [&](const GradientStop& stop) { return left + length * float(stop.position); };
  std::vector<Light> colours = sample_colouring(colouring, bar_colours);
  colours.push_back(colours.front());
  const std::vector<float> opacities = sample_opacities(colouring, bar_colours);

  ImGui::InvisibleButton("stops", {length + 2 * radius, px(bar_height) + radius + px(8)});
  const ImGuiIO& io = ImGui::GetIO();
  const double pointed = std::round(std::clamp((io.MousePos.x - left) / length, 0.0F, 1.0F) * 1000) / 1000.0;
  if (ImGui::IsItemActivated()) {
    const auto gap = [&](const GradientStop& stop) { return std::abs(x_of(stop) - io.MousePos.x); };
    selected_ = std::ranges::min_element(stops, {}, gap) - stops.begin();
    if (gap(stops[selected_]) > radius && stops.size() < FractalColouring::max_gradient_stops) {
      selected_ = stops.size();
      const auto at = static_cast<size_t>(std::lround(pointed * bar_colours)) % bar_colours;
      stops.push_back({pointed, to_rgba(colours[at])});
      stops.back().colour.a = static_cast<u8>(std::lround(opacities[at] * 255));
    }
  } else if (is_dragged() && io.MouseDelta.x != 0) {
    stops[selected_].position = pointed;
  }

  draw_gradient(colours, {left, corner.y}, {left + length, bottom});
  draw_transparency(opacities, {left, corner.y}, {left + length, bottom});
  const auto draw_mark = [&](const GradientStop& stop, float rim, ImU32 rim_colour) {
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), bottom}, radius + rim, rim_colour);
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(stop), bottom}, radius - px(1.5F), packed(stop.colour));
  };
  // An imported palette may have hundreds, which would hide each other.
  if (float(stops.size()) * radius < length) {
    for (const GradientStop& stop : stops) draw_mark(stop, 0, look().dim);
  }
  draw_mark(stops[selected_], px(2), look().accent);
}

void GradientEditor::draw_stop(Stops& stops, ExactBoxes& boxes) {
  GradientStop& stop = stops[selected_];
  constexpr ImGuiColorEditFlags plain =
      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions;
  // The picker is a square, with a bar of hues beside it.
  edit_colour(stop.colour, std::min(px(picker_width), ImGui::GetContentRegionAvail().y + ImGui::GetFrameHeight()),
              [](float* mixed) { return ImGui::ColorPicker3("##mix", mixed, plain | ImGuiColorEditFlags_NoInputs); });
  ImGui::SameLine(0, px(14));
  ImGui::BeginGroup();
  label_before_box("Colour");
  edit_colour(stop.colour, px(box_width),
              [](float* mixed) { return ImGui::ColorEdit3("##hex", mixed, plain | ImGuiColorEditFlags_DisplayHex); });
  label_before_box("Place");
  boxes.draw("place", number_text(stop.position, 4), px(box_width),
             [&](const std::string& text) { stop.position = evaluate_number(text, 0, 1); });
  label_before_box("Opacity");
  if (const auto dragged = slider("opacity", stop.colour.a / 255.0, 0, 1, px(box_width)))
    stop.colour.a = static_cast<u8>(std::lround(*dragged * 255));
  ImGui::BeginDisabled(stops.size() <= 2);
  if (wide_button("Delete the stop", "A gradient keeps at least two"))
    stops.erase(stops.begin() + std::ptrdiff_t(selected_));
  ImGui::EndDisabled();
  ImGui::Spacing();
  if (wide_button("Reverse", "Run through the colours the other way")) {
    for (GradientStop& each : stops) each.position = std::round((1 - each.position) * 1e6) / 1e6;
  }
  if (wide_button("Space evenly", "Keep the stops' order, and give them equal gaps")) {
    const GradientStop marked = stops[selected_];
    std::ranges::stable_sort(stops, {}, &GradientStop::position);
    selected_ = std::ranges::find(stops, marked) - stops.begin();
    for (size_t index = 0; index < stops.size(); ++index) stops[index].position = double(index) / double(stops.size());
  }
  ImGui::EndGroup();
}

void GradientEditor::draw_library(Stops& stops, GradientLibrary& library) {
  ImGui::SetNextItemWidth(width_before(px(56)));
  const bool is_entered =
      ImGui::InputTextWithHint("##name", "Name this gradient", &name_, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (primary_button("Keep", px(56)) || is_entered) library.add(std::exchange(name_, ""), stops);
  tooltip("Add it to your own gradients, which every fractal's list of palettes then offers");

  const auto kept = std::ranges::find(library.entries(), stops, &GradientLibrary::Entry::stops);
  const bool can_remove = kept != library.entries().end() && kept->has_file_to_itself;
  const std::optional<std::string> removed = library.removed();
  ImGui::BeginChild("kept", {0, can_remove || removed ? -ImGui::GetFrameHeightWithSpacing() : 0});
  if (!library.problem().empty()) note(library.problem(), look().error);
  if (library.entries().empty()) note("The gradients that you keep are listed here.", look().dim);
  const int columns = std::max(int(full_width() / px(kept_width)), 1);
  const float width = shared_width(columns);
  int count = 0;
  for (const GradientLibrary::Entry& entry : library.entries()) {
    if (count++ % columns != 0) ImGui::SameLine();
    if (named_swatch(entry.name, entry.swatch, entry.stops == stops, width)) stops = entry.stops;
  }
  ImGui::EndChild();
  if (can_remove) {
    if (ImGui::Button("Remove")) library.remove(*kept);
    tooltip("Take the marked gradient off this list");
    ImGui::SameLine();
  }
  if (removed) {
    if (ImGui::Button("Put back")) library.restore();
    tooltip(*removed);
  }
}

void GradientEditor::draw(FractalColouring& colouring, GradientLibrary& library, ExactBoxes& boxes) {
  if (ImGui::Button("Edit the gradient…", {full_width(), 0})) ImGui::OpenPopup("gradient");
  if (!ImGui::IsPopupOpen("gradient")) return;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({std::round(whole.x / 2), whole.y - px(36)}, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSize(
      {std::min(px(editor_size.x), whole.x - px(16)), std::min(px(editor_size.y), whole.y - px(44))});
  if (!ImGui::BeginPopup("gradient", ImGuiWindowFlags_NoMove)) return;
  if (ImGui::IsWindowAppearing()) library.refresh();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted("Gradient");
  ImGui::SameLine(0, px(12));
  ImGui::TextDisabled("Click the bar to add a stop, and drag one to move it.");
  align_right(ImGui::GetFrameHeight());
  if (icon_button(Icon::remove, "Close (Esc)")) ImGui::CloseCurrentPopup();

  const Stops before = colouring.gradient.empty() ? gradient_of(find_palette(colouring.palette)) : colouring.gradient;
  Stops stops = before;
  selected_ = std::min(selected_, stops.size() - 1);
  draw_bar(colouring, stops);
  draw_stop(stops, boxes);
  ImGui::SameLine(0, px(20));
  ImGui::BeginChild("library");
  draw_library(stops, library);
  ImGui::EndChild();
  if (stops != before) colouring.gradient = stops;
  ImGui::EndPopup();
}

}  // namespace fieldscope
