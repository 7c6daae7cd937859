#include "app/ui/layers/layer_editor.h"

#include <algorithm>

#include "app/common/scene_formulas.h"
#include "core/cloud/cloud_view.h"
#include "core/files/tracks.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

size_t index_of(const Layer& layer, const Scene& scene) { return size_t(&layer - scene.layers.data()); }

const LayerStatus& status_of(const Layer& layer, const Scene& scene, const RenderStatus& status) {
  static const LayerStatus unknown;
  return index_of(layer, scene) < status.layers.size() ? status.layers[index_of(layer, scene)] : unknown;
}

bool is_lost_in_ground(Layer& layer, const Scene& scene) {
  constexpr int least_difference = 48;  // Of the three channels together.
  if (ink_of(layer) == nullptr || !layer.visible || layer.mask || backdrop(scene) != nullptr) return false;
  const Rgba ink = *ink_of(layer), ground = theme_colours(scene).background;
  return std::abs(ink.r - ground.r) + std::abs(ink.g - ground.g) + std::abs(ink.b - ground.b) < least_difference;
}

// After the order of layers has changed, so that no linked fractal takes a stranger's map. One that has come to stand
// before its source swaps roles with it.
void mend_links(Scene& scene) {
  const FractalLayer* previous = nullptr;
  bool was_parted = false;
  for (FractalLayer* fractal : layers_of<FractalLayer>(scene)) {
    const bool may_link = previous != nullptr && has_same_orbits(*previous, *fractal);
    const bool was_linked = fractal->is_linked;
    fractal->is_linked = may_link && (was_linked || was_parted);
    was_parted = was_linked && !may_link;
    previous = fractal;
  }
}

// The view of another map, or of a graph, would likely show a new fractal as one flat colour.
void look_at(const Layer& layer, Workspace& workspace) {
  if (layer.as<FractalLayer>() == nullptr && layer.as<ImageLayer>() == nullptr && layer.as<CloudLayer>() == nullptr)
    return;
  workspace.motion.stop();
  workspace.finished_view = workspace.scene.view = whole_view(workspace.scene, workspace.picture);
}

}  // namespace

std::vector<std::string> warnings_about(Layer& layer, const Scene& scene, const RenderStatus& status) {
  const LayerStatus& state = status_of(layer, scene, status);
  std::vector<std::string> warnings{state.warning, state.flat_reason};
  std::erase(warnings, "");
  const Layer* ground = backdrop(scene);
  if (layer.visible && is_covered(layer, scene) && !formula_of(*ground).empty()) {
    warnings.emplace_back(
        "A layer further down the list covers it. Hide or blend that one, or drag this one below it.");
  }
  if (is_lost_in_ground(layer, scene)) warnings.emplace_back("Its colour is that of the background.");
  return warnings;
}

void move_layer(Scene& scene, const Layer& layer, size_t index) {
  follow_links(scene);  // So that a fractal that is parted from another keeps the c that it showed.
  const auto from = scene.layers.begin() + std::ptrdiff_t(index_of(layer, scene));
  const auto to = scene.layers.begin() + std::ptrdiff_t(index);
  from < to ? std::rotate(from, from + 1, to + 1) : std::rotate(to, from, from + 1);
  mend_links(scene);
}

size_t place_under_curves(const Scene& scene) {
  const Layer* ground = backdrop(scene);
  return ground == nullptr ? 0 : index_of(*ground, scene) + 1;
}

Layer* LayerEditor::selected(Scene& scene) {
  if (scene.layers.empty()) return nullptr;
  if (const Layer* chosen = layer_with_id(scene, selected_)) return &scene.layers[index_of(*chosen, scene)];
  const auto top = std::ranges::find(scene.layers.rbegin(), scene.layers.rend(), true, &Layer::visible);
  Layer& layer = top != scene.layers.rend() ? *top : scene.layers.back();
  selected_ = layer.id;
  return &layer;
}

void LayerEditor::select(const Layer& layer) {
  selected_ = layer.id;
  has_chosen_ = true;
}

LayerDrafts& LayerEditor::drafts_for(const Layer& layer, const Scene& scene) {
  const auto [found, is_new] = drafts_.try_emplace(layer.id);
  if (is_new) found->second.row.plot = LayerKind<PlotLayer>::fresh(scene);
  return found->second;
}

void LayerEditor::insert(Scene& scene, size_t index, Layer layer) {
  identify_layers(scene);
  next_id_ = std::max(next_id_, next_layer_id(scene));
  layer.id = next_id_++;
  follow_links(scene);
  select(*scene.layers.insert(scene.layers.begin() + std::ptrdiff_t(index), std::move(layer)));
  mend_links(scene);
}

void LayerEditor::add(Workspace& workspace, const LayerContent& content) {
  Scene& scene = workspace.scene;
  const size_t index = fills_picture({content}) ? place_under_curves(scene) : scene.layers.size();
  insert(scene, index, {content});
  const Layer& layer = scene.layers[index];
  if (formula_of(layer).empty()) drafts_for(layer, scene).row.box.focus();
  look_at(layer, workspace);
}

void LayerEditor::add_formula(Workspace& workspace) { add(workspace, LayerKind<PlotLayer>::fresh(workspace.scene)); }

void LayerEditor::duplicate_selected(Scene& scene) {
  const Layer* layer = selected(scene);
  if (layer == nullptr) return;
  follow_links(scene);
  Layer copy = *layer;
  if (Rgba* ink = ink_of(copy)) *ink = new_plot_colour(scene);
  if (auto* fractal = copy.as<FractalLayer>()) fractal->is_linked = true;
  const size_t index = index_of(*layer, scene);
  insert(scene, index + 1, copy);
  copy_tracks(scene, scene.layers[index].id.value_or(0), scene.layers[index + 1].id.value_or(0));
}

void LayerEditor::remove_selected(Scene& scene) {
  const Layer* layer = selected(scene);
  if (layer == nullptr) return;
  const size_t index = index_of(*layer, scene);
  follow_links(scene);
  drafts_.erase(layer->id);
  hand_over_orbits(scene, *layer);
  scene.layers.erase(scene.layers.begin() + std::ptrdiff_t(index));
  mend_links(scene);
  if (!scene.layers.empty()) selected_ = scene.layers[std::min(index, scene.layers.size() - 1)].id;
}

void LayerEditor::push_id(const Layer& layer) const {
  ImGui::PushID((std::to_string(generation_) + " " + std::to_string(layer.id.value_or(0))).c_str());
}

void LayerEditor::draw(Part part, Layer& layer, Scene& scene, const RenderStatus& status) {
  const size_t kind = layer.content.index();
  const bool was_fractal = layer.as<FractalLayer>() != nullptr;
  const ScopedDefinitions known(definitions_.of(scene));
  part(layer, {scene, status_of(layer, scene, status), drafts_for(layer, scene), boxes_});
  if (layer.content.index() != kind && fills_picture(layer)) newly_filling_ = layer.id;
  if (!was_fractal || backdrop(scene) != nullptr || layer.content.index() == kind) return;
  // A curve has taken the fractal's place.
  const Theme theme = scene.theme;
  use_default_look(scene);
  scene.theme = theme;
  if (Rgba* ink = ink_of(layer)) *ink = new_plot_colour(scene);
}

void LayerEditor::settle(Workspace& workspace) {
  Scene& scene = workspace.scene;
  next_id_ = std::max(next_id_, next_layer_id(scene));
  const Layer* layer = layer_with_id(scene, std::exchange(newly_filling_, std::nullopt));
  if (layer == nullptr) return;
  size_t index = index_of(*layer, scene);
  while (index > 0 && !(scene.layers[index - 1].visible && fills_picture(scene.layers[index - 1]))) --index;
  move_layer(scene, *layer, index);
  look_at(scene.layers[index], workspace);
}

bool LayerEditor::has_mistake(const Layer& layer) const {
  const auto found = drafts_.find(layer.id);
  return found != drafts_.end() && found->second.row.box.has_mistake();
}

void LayerEditor::forget_drafts() {
  drafts_.clear();
  newly_filling_.reset();
  ++generation_;
}

}  // namespace fieldscope
