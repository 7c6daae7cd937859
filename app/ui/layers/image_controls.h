// An image's row and inspector.
#pragma once

#include "app/ui/image_panel.h"
#include "app/ui/layers/layer_controls.h"
#include "core/scene/placement.h"

namespace fieldscope {

template <>
struct LayerControls<ImageLayer> {
  static constexpr const char* option = "field";

  static const char* title(const ImageLayer& /*layer*/) { return "Image"; }
  static Rgba* ink(ImageLayer& /*layer*/) { return nullptr; }
  static std::string* typed_formula(ImageLayer& /*layer*/) { return nullptr; }
  static bool has_value_at(const Scene& scene, Size picture, PixelPoint place) {
    return is_over_image(scene, picture, place);
  }
  static std::vector<Light> swatch(const ImageLayer& layer);
  static void draw_formula(ImageLayer& layer, Inspection& inspection);
  static void draw_remarks(ImageLayer& /*layer*/, Inspection& /*inspection*/) {}
  static void inspect(ImageLayer& layer, Inspection& inspection) {
    draw_image_settings(layer, inspection.scene.image, inspection.status, inspection.boxes);
  }
  static std::vector<LayerHandle> handles(ImageLayer& /*layer*/, Scene& /*scene*/, Size /*picture*/) { return {}; }
};

}  // namespace fieldscope
