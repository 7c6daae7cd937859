#include "app/ui/layers/blend_controls.h"

#include <array>
#include <cmath>
#include <format>

#include "app/ui/key_rows.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

struct BlendChoice {
  const char *name, *help;
};

// In the order of the enumerators.
constexpr auto blend_choices = std::to_array<BlendChoice>({
    {"Normal", "Its own colours"},
    {"Multiply", "Darkens; white changes nothing"},
    {"Screen", "Lightens; black changes nothing"},
    {"Overlay", "Adds contrast; middle grey changes nothing"},
    {"Soft light", "Shades gently; middle grey changes nothing"},
    {"Add", "The sum, up to white"},
    {"Difference", "Black where the colours agree"},
    {"Hue", "Only its hue"},
    {"Colour", "Its hue and saturation, with the brightness of what lies under it"},
    {"Luminosity", "Its brightness, with the colour of what lies under it"},
});
static_assert(blend_choices.size() == size_t(BlendMode::luminosity) + 1);

void draw_blend_mode(BlendMode& mode) {
  row("Mode", "How it combines with the layers under it, which come before it in the list");
  if (!begin_choices("##mode", blend_choices.at(size_t(mode)).name)) return;
  for (size_t index = 0; index < blend_choices.size(); ++index) {
    if (ImGui::Selectable(blend_choices[index].name, mode == BlendMode(index))) mode = BlendMode(index);
    tooltip(blend_choices[index].help);
  }
  ImGui::EndCombo();
}

}  // namespace

void draw_blending(Layer& layer, ExactBoxes& boxes) {
  heading("BLENDING");
  ImGui::PushID("blending");
  ImGui::BeginDisabled(layer.mask);
  draw_blend_mode(layer.blend);
  ImGui::EndDisabled();
  key_row(layer.mask ? "Strength" : "Opacity", nullptr, layer, layer.opacity, boxes);
  row("Mask");
  if (toggle("For the next layer", layer.mask, full_width())) layer.mask = !layer.mask;
  tooltip(std::string("Hides this layer, and shows the next in the list only where this one ") +
          (fills_picture(layer) ? "is bright" : "draws"));
  ImGui::PopID();
}

std::string blending_summary(const Layer& layer) {
  std::string words = layer.mask ? "Mask for the next layer" : blend_choices.at(size_t(layer.blend)).name;
  if (layer.opacity < 1) return std::format("{}, {}%", words, std::lround(100 * layer.opacity));
  return layer.mask || layer.blend != BlendMode::normal ? words : "";
}

}  // namespace fieldscope
