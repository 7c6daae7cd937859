#include "app/ui/layers_panel.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

enum class CardAction { none, move_up, move_down, remove };

CardAction draw_header(Layer& layer, bool is_first, bool is_last) {
  if (Rgba* ink = ink_of(layer)) {
    colour_picker(*ink);
    ImGui::SameLine();
  }
  {
    const ScopedFont font(look().medium, Look::text_size);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(layer.visible ? look().text : look().dim), "%s", title_of(layer));
  }
  CardAction action = CardAction::none;
  align_right(4 * ImGui::GetFrameHeight());
  if (icon_button(Icon::up, "Move up the list: drawn earlier, under the others", !is_first))
    action = CardAction::move_up;
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::down, "Move down the list: drawn later, over the others", !is_last))
    action = CardAction::move_down;
  ImGui::SameLine(0, 0);
  if (icon_button(layer.visible ? Icon::shown : Icon::hidden, layer.visible ? "Hide" : "Show")) {
    layer.visible = !layer.visible;
  }
  ImGui::SameLine(0, 0);
  return icon_button(Icon::remove, "Delete") ? CardAction::remove : action;
}

bool is_lost_in_ground(Layer& layer, const Scene& scene) {
  constexpr int least_difference = 48;  // Of the three channels together.
  if (ink_of(layer) == nullptr || !layer.visible || backdrop(scene) != nullptr) return false;
  const Rgba ink = *ink_of(layer), ground = theme_colours(scene.theme).background;
  return std::abs(ink.r - ground.r) + std::abs(ink.g - ground.g) + std::abs(ink.b - ground.b) < least_difference;
}

}  // namespace

CardDrafts& LayersPanel::drafts_for(const Layer& layer, const Scene& scene) {
  const auto [found, is_new] = drafts_.try_emplace(layer.id);
  if (is_new) found->second.plot = LayerKind<PlotLayer>::fresh(scene);
  return found->second;
}

void LayersPanel::insert(Scene& scene, size_t index, Layer layer) {
  identify_layers(scene);
  next_id_ = std::max(next_id_, next_layer_id(scene));
  layer.id = next_id_++;
  scene.layers.insert(scene.layers.begin() + std::ptrdiff_t(index), std::move(layer));
}

void LayersPanel::add_formula(Scene& scene) {
  insert(scene, scene.layers.size(), {LayerKind<PlotLayer>::fresh(scene)});
  drafts_for(scene.layers.back(), scene).formula.focus();
}

void LayersPanel::draw(Scene& scene, const RenderStatus& status) {
  next_id_ = std::max(next_id_, next_layer_id(scene));
  ImGui::PushID(generation_);
  auto& layers = scene.layers;
  std::pair<CardAction, size_t> request{CardAction::none, 0};
  for (size_t index = 0; index < layers.size(); ++index) {
    Layer& layer = layers[index];
    const LayerStatus state = index < status.layers.size() ? status.layers[index] : LayerStatus();
    ImGui::PushID(static_cast<int>(layer.id.value_or(0)));
    begin_card("layer");
    const CardAction action = draw_header(layer, index == 0, index + 1 == layers.size());
    if (action != CardAction::none) request = {action, index};
    if (!layer.visible) {
      note(quoted_excerpt(formula_of(layer)), look().dim);
    } else {
      inspect(layer, {scene, state, drafts_for(layer, scene), boxes_});
    }
    if (!state.warning.empty()) note(state.warning, look().warning);
    if (!state.flat_reason.empty()) note(state.flat_reason, look().warning);
    if (const Layer* ground = backdrop(scene); layer.visible && ground != nullptr && ground > &layer) {
      note("Covered by a layer further down the list.", look().warning);
    }
    if (is_lost_in_ground(layer, scene)) note("Its colour is that of the background.", look().warning);
    end_card();
    ImGui::PopID();
  }
  ImGui::PopID();

  const auto [action, index] = request;
  if (action == CardAction::remove) {
    drafts_.erase(layers[index].id);
    layers.erase(layers.begin() + std::ptrdiff_t(index));
  } else if (action != CardAction::none) {
    const size_t other = action == CardAction::move_up ? index - 1 : index + 1;
    std::swap(layers[index], layers[other]);
  }
  if (ImGui::Button("+  Add a formula", {full_width(), 0})) add_formula(scene);
  tooltip("An equation, an inequality or a function, drawn over the rest (N)");
}

}  // namespace fieldscope
