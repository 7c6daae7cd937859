// A cloud's row and inspector.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

template <>
struct LayerControls<CloudLayer> {
  static constexpr const char* option = "iterate";

  static const char* title(const CloudLayer& layer);
  static Rgba* ink(CloudLayer& /*layer*/) { return nullptr; }
  static std::string* typed_formula(CloudLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return false; }
  static std::vector<Light> swatch(const CloudLayer& layer);
  static void draw_formula(CloudLayer& layer, Inspection& inspection);
  static void draw_remarks(CloudLayer& /*layer*/, Inspection& inspection) { inspection.drafts.map.draw_problems(); }
  static void inspect(CloudLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(CloudLayer& /*layer*/, Scene& /*scene*/, Size /*picture*/) { return {}; }
};

// For the Add menu: a well-known cloud of this kind. It gives the scene the sliders that it needs.
CloudLayer example_cloud(CloudKind kind, Scene& scene);

}  // namespace fieldscope
