#include "app/ui/layers_panel.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "app/ui/colouring_panel.h"
#include "app/ui/icons.h"
#include "app/ui/image_panel.h"
#include "app/ui/layer_settings.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

enum class CardAction { none, move_up, move_down, remove };

const char* title_of(const Layer& layer) {
  if (const auto* fractal = std::get_if<FractalLayer>(&layer.content)) {
    return fractal->plane == Plane::julia ? "Julia set" : "Mandelbrot set";
  }
  if (std::holds_alternative<ImageLayer>(layer.content)) return "Image";
  return std::holds_alternative<FieldLayer>(layer.content) ? "Field" : formula_of(layer).empty() ? "Formula" : "Plot";
}

CardAction draw_header(Layer& layer, bool is_first, bool is_last) {
  if (auto* plot = std::get_if<PlotLayer>(&layer.content)) {
    colour_picker(plot->colour);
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

bool covers_the_picture(const Layer& layer) {
  return layer.visible && !std::holds_alternative<PlotLayer>(layer.content);
}

bool is_lost_in_ground(const Layer& layer, const Scene& scene) {
  constexpr int least_difference = 48;  // Of the three channels together.
  const auto* plot = std::get_if<PlotLayer>(&layer.content);
  if (plot == nullptr || !layer.visible || backdrop(scene) != nullptr) return false;
  const Rgba ink = plot->colour, ground = theme_colours(scene.theme).background;
  return std::abs(ink.r - ground.r) + std::abs(ink.g - ground.g) + std::abs(ink.b - ground.b) < least_difference;
}

}  // namespace

LayersPanel::Card LayersPanel::new_card(const Scene& scene, const Layer& layer) {
  const bool is_map = std::holds_alternative<FractalLayer>(layer.content);
  return {next_id_++, FormulaBox(is_map ? Dialect::map : Dialect::any_plot), FormulaBox(Dialect::map),
          PlotLayer{.colour = new_plot_colour(scene)}};
}

void LayersPanel::match_cards(const Scene& scene) {
  if (cards_.size() == scene.layers.size()) return;
  cards_.clear();
  for (const Layer& layer : scene.layers) cards_.push_back(new_card(scene, layer));
}

void LayersPanel::insert(Scene& scene, size_t index, const Layer& layer) {
  match_cards(scene);
  cards_.insert(cards_.begin() + std::ptrdiff_t(index), new_card(scene, layer));
  scene.layers.insert(scene.layers.begin() + std::ptrdiff_t(index), layer);
}

void LayersPanel::add_formula(Scene& scene) {
  insert(scene, scene.layers.size(), {PlotLayer{.colour = new_plot_colour(scene)}});
  cards_.back().formula.focus();
}

void LayersPanel::draw(Scene& scene, const RenderStatus& status) {
  match_cards(scene);
  auto& layers = scene.layers;
  std::pair<CardAction, size_t> request{CardAction::none, 0};
  for (size_t index = 0; index < layers.size(); ++index) {
    Layer& layer = layers[index];
    Card& card = cards_[index];
    const LayerStatus state = index < status.layers.size() ? status.layers[index] : LayerStatus();
    ImGui::PushID(card.id);
    begin_card("layer");
    const CardAction action = draw_header(layer, index == 0, index + 1 == layers.size());
    if (action != CardAction::none) request = {action, index};
    if (!layer.visible) {
      note(quoted_excerpt(formula_of(layer)), look().dim);
    } else if (auto* fractal = std::get_if<FractalLayer>(&layer.content)) {
      draw_fractal_settings(*fractal, state, card.formula, card.start, boxes_);
      draw_colouring_panel(fractal->colouring, scene.image.pixels != nullptr, boxes_);
    } else if (auto* image = std::get_if<ImageLayer>(&layer.content)) {
      draw_image_settings(*image, scene.image, state, boxes_);
    } else {
      draw_formula_body(card, layer, state);
    }
    if (!state.warning.empty()) note(state.warning, look().warning);
    if (layer.visible && std::any_of(layers.begin() + std::ptrdiff_t(index) + 1, layers.end(), covers_the_picture)) {
      note("Covered by a layer further down the list.", look().warning);
    }
    if (is_lost_in_ground(layer, scene)) note("Its colour is that of the background.", look().warning);
    end_card();
    ImGui::PopID();
  }

  const auto [action, index] = request;
  if (action == CardAction::remove) {
    layers.erase(layers.begin() + std::ptrdiff_t(index));
    cards_.erase(cards_.begin() + std::ptrdiff_t(index));
  } else if (action != CardAction::none) {
    const size_t other = action == CardAction::move_up ? index - 1 : index + 1;
    std::swap(layers[index], layers[other]);
    std::swap(cards_[index], cards_[other]);
  }
  if (ImGui::Button("+  Add a formula", {full_width(), 0})) add_formula(scene);
  tooltip("An equation, an inequality or a function, drawn over the rest (N)");
}

void LayersPanel::draw_formula_body(Card& card, Layer& layer, const LayerStatus& status) {
  std::string formula = formula_of(layer);
  bool is_plot = std::holds_alternative<PlotLayer>(layer.content);
  if (is_plot) {
    card.plot = std::get<PlotLayer>(layer.content);
  } else {
    card.field = std::get<FieldLayer>(layer.content);
  }

  if (card.formula.draw("formula", formula, "x^2 + y^2 = 1   or   sin(x) y")) {
    is_plot = card.formula.kind() == FormulaKind::relation;
  }
  card.formula.draw_feedback();
  const bool is_real = card.formula.kind() == FormulaKind::real;
  if (is_plot && !formula.empty()) draw_plot_settings(card.plot, boxes_);
  if (!is_plot && (is_real || status.range)) draw_field_settings(card.field, status, boxes_);
  if (card.formula.can_be_plot_or_field() &&
      ImGui::Button(is_plot ? "Show as a field" : "Plot where it is zero", {full_width(), 0})) {
    is_plot = !is_plot;  // To a plot, a bare expression means `= 0`.
  }

  card.plot.formula = card.field.formula = formula;
  if (is_plot) {
    layer.content = card.plot;
  } else {
    layer.content = card.field;
  }
}

}  // namespace fieldscope
