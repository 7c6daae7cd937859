// A field's row and inspector.
#pragma once

#include "app/ui/layers/typed_row.h"

namespace fieldscope {

template <>
struct LayerControls<FieldLayer> {
  static constexpr const char* option = "field";

  static const char* title(const FieldLayer& /*layer*/) { return "Field"; }
  static Rgba* ink(FieldLayer& /*layer*/) { return nullptr; }
  static std::string* typed_formula(FieldLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return true; }
  static std::vector<Light> swatch(const FieldLayer& layer);
  static void draw_formula(FieldLayer& layer, Inspection& inspection) {
    draw_typed_row(layer, layer.formula, "sin(x) y  or  1/z", inspection);
  }
  static void draw_remarks(FieldLayer& /*layer*/, Inspection& inspection) { draw_typed_remarks(inspection); }
  static void inspect(FieldLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(FieldLayer& /*layer*/, Scene& /*scene*/, Size /*picture*/) { return {}; }
};

}  // namespace fieldscope
