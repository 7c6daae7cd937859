// A field's card.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

template <>
struct LayerControls<FieldLayer> {
  static constexpr const char* option = "field";

  static const char* title(const FieldLayer& /*layer*/) { return "Field"; }
  static Rgba* ink(FieldLayer& /*layer*/) { return nullptr; }
  static std::string* typed_formula(FieldLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return true; }
  static void inspect(FieldLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(FieldLayer& /*layer*/) { return {}; }
};

}  // namespace fieldscope
