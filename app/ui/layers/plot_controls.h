// A plot's row and inspector.
#pragma once

#include "app/ui/layers/typed_row.h"

namespace fieldscope {

template <>
struct LayerControls<PlotLayer> {
  static constexpr const char* option = "plot";

  static const char* title(const PlotLayer& layer) { return layer.formula.empty() ? "Formula" : "Plot"; }
  static Rgba* ink(PlotLayer& layer) { return &layer.colour; }
  static std::string* typed_formula(PlotLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return false; }
  static std::vector<Light> swatch(const PlotLayer& /*layer*/) { return {}; }
  static void draw_formula(PlotLayer& layer, Inspection& inspection) {
    draw_typed_row(layer, layer.formula, "sin x  or  x^2+y^2 = 4", inspection);
  }
  static void draw_remarks(PlotLayer& /*layer*/, Inspection& inspection) { draw_typed_remarks(inspection); }
  static void inspect(PlotLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(PlotLayer& /*layer*/, Scene& /*scene*/, Size /*picture*/) { return {}; }
};

}  // namespace fieldscope
