// The descriptor of the layer that shows the scene's image.
#pragma once

#include "core/image/image_renderer.h"
#include "core/layers/layer_kind.h"
#include "core/scene/image.h"

namespace fieldscope {

template <>
struct LayerKind<ImageLayer> {
  static constexpr std::string_view name = "image";

  static ImageLayer fresh(const Scene& /*below*/) { return {}; }

  static void keys(auto& field, ImageLayer& layer) {
    auto& [palette, range] = layer;
    field("palette", palette, palette_name);
    field("range", range);
  }

  // The field that has the same values.
  static std::vector<LayerFormula> formulas(const ImageLayer& /*layer*/) { return {{"image(x, -y)", Dialect::field}}; }

  static bool samples_image(const ImageLayer& /*layer*/) { return false; }

  static std::unique_ptr<LayerRenderer> renderer(Backend& backend) { return make_image_renderer(backend); }

  // An image is left bare unless it has axes too.
  static std::optional<ColourBar> colour_bar(const ImageLayer& layer, const Scene& scene, const LayerStatus& status) {
    if (!status.range || !scene.axes || !scene.image.pixels) return std::nullopt;
    if (scene.image.pixels->kind == ImageKind::colour || scene.image.pixels->kind == ImageKind::complex)
      return std::nullopt;
    return ColourBar{layer.palette, *status.range};
  }

  static void pin(ImageLayer& layer, const LayerStatus& found) {
    if (!layer.range) layer.range = found.range;
  }

  static LayerFootprint footprint(const ImageLayer& /*layer*/, const RenderOptions& /*options*/) { return {}; }
};

}  // namespace fieldscope
