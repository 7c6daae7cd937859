// A plot's card.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

template <>
struct LayerControls<PlotLayer> {
  static constexpr const char* option = "plot";

  static const char* title(const PlotLayer& layer) { return layer.formula.empty() ? "Formula" : "Plot"; }
  static Rgba* ink(PlotLayer& layer) { return &layer.colour; }
  static std::string* typed_formula(PlotLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return false; }
  static void inspect(PlotLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(PlotLayer& /*layer*/) { return {}; }
};

// In the empty box of a plot or a field.
inline constexpr const char* formula_hint = "x^2 + y^2 = 1   or   sin(x) y";

}  // namespace fieldscope
