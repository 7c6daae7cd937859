#include "app/ui/layers/controls.h"

#include "app/ui/layers/cloud_controls.h"
#include "app/ui/layers/curve_controls.h"
#include "app/ui/layers/field_controls.h"
#include "app/ui/layers/fractal_controls.h"
#include "app/ui/layers/image_controls.h"
#include "app/ui/layers/plot_controls.h"

namespace fieldscope {
namespace {

// Calls `ask` with the layer's controls and its content.
auto ask_controls(auto& layer, const auto& ask) {
  return std::visit(
      [&](auto& content) {
        using Content = std::remove_cvref_t<decltype(content)>;
        static_assert(WholeLayerControls<Content>);
        return ask(LayerControls<Content>(), content);
      },
      layer.content);
}

void take_replacement(Layer& layer, Inspection& inspection) {
  if (inspection.replacement) layer.content = *std::move(inspection.replacement);
}

}  // namespace

const char* title_of(const Layer& layer) {
  return ask_controls(layer, [](auto controls, auto& content) { return controls.title(content); });
}

Rgba* ink_of(Layer& layer) {
  return ask_controls(layer, [](auto controls, auto& content) { return controls.ink(content); });
}

std::string* typed_formula_of(Layer& layer) {
  return ask_controls(layer, [](auto controls, auto& content) { return controls.typed_formula(content); });
}

const char* option_of(const Layer& layer) {
  return ask_controls(layer, [](auto controls, auto& /*content*/) { return controls.option; });
}

bool has_value_at(const Layer& layer, const Scene& scene, Size picture, PixelPoint place) {
  return ask_controls(layer,
                      [&](auto controls, auto& /*content*/) { return controls.has_value_at(scene, picture, place); });
}

std::vector<Light> swatch_of(const Layer& layer) {
  return ask_controls(layer, [](auto controls, auto& content) { return controls.swatch(content); });
}

void draw_formula(Layer& layer, Inspection inspection) {
  ask_controls(layer, [&](auto controls, auto& content) { controls.draw_formula(content, inspection); });
  take_replacement(layer, inspection);
}

void draw_remarks(Layer& layer, Inspection inspection) {
  ask_controls(layer, [&](auto controls, auto& content) { controls.draw_remarks(content, inspection); });
  take_replacement(layer, inspection);
}

void inspect(Layer& layer, Inspection inspection) {
  ask_controls(layer, [&](auto controls, auto& content) { controls.inspect(content, inspection); });
  take_replacement(layer, inspection);
}

std::vector<LayerHandle> handles_of(Layer& layer, Scene& scene, Size picture) {
  return ask_controls(layer, [&](auto controls, auto& content) { return controls.handles(content, scene, picture); });
}

}  // namespace fieldscope
