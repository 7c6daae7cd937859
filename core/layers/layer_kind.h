// What the descriptor of a kind of layer must give. app/ui/layers/layer_controls.h has the window's half.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/layers/keys.h"
#include "core/overlay/colour_bar.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

class Backend;

// The text belongs to the layer.
struct LayerFormula {
  std::string_view text;
  Dialect dialect;
  std::string_view start = {};  // See parse_formula.
};

// What an export must know to draw a layer in parts.
struct LayerFootprint {
  size_t bytes_a_pixel = 24;      // Of the back end's memory.
  float widest_line = 0;          // At a display scale of 1. Tiles overlap by as much.
  bool can_be_magnified = false;  // A zoom may scale one picture for many frames.
};

// Each alternative of LayerContent has a specialisation, in a header of its own. One whose renderer can follow
// logarithmic axes says so with `follows_logarithmic_axes`; any other is left out of such a picture, with a warning.
template <class Content>
struct LayerKind;

struct IgnoreKeys {
  void operator()(const auto&... /*key*/) const {}
};

template <class Content, class Kind = LayerKind<Content>>
concept WholeLayerKind = requires(Content& layer, const Scene& scene, const LayerStatus& status, Backend& backend,
                                  const RenderOptions& options, IgnoreKeys field) {
  // Its `kind` in files.
  { Kind::name } -> std::convertible_to<std::string_view>;
  // A layer with the defaults that suit a place on top of the scene.
  { Kind::fresh(scene) } -> std::same_as<Content>;
  // See keys.h.
  Kind::keys(field, layer);
  // Those in use, the main one first. If that is empty, the layer is still to be typed.
  { Kind::formulas(layer) } -> std::same_as<std::vector<LayerFormula>>;
  // Whether it makes something of its own from the scene's image, so that another image can take that one's place.
  { Kind::samples_image(layer) } -> std::same_as<bool>;
  { Kind::renderer(backend) } -> std::same_as<std::unique_ptr<LayerRenderer>>;
  { Kind::colour_bar(layer, scene, status) } -> std::same_as<std::optional<ColourBar>>;
  // Sets what the layer leaves automatic to what its renderer found.
  Kind::pin(layer, status);
  { Kind::footprint(layer, options) } -> std::same_as<LayerFootprint>;
};

}  // namespace fieldscope
