// The rows, inspectors and handles of curves and flows.
#pragma once

#include "app/ui/layers/typed_row.h"

namespace fieldscope {

// They change the scene's sliders, or the numbers in `formula`.
std::vector<LayerHandle> handles_of_points(std::string& formula, Dialect dialect, Scene& scene, Size picture);

// Returns why not, if the flow cannot take another.
std::string add_solution_through(FlowLayer& layer, const Scene& scene, Size picture, PixelPoint place);

template <class Content, Dialect dialect>
struct PathLayerControls {
  static constexpr const char* option = "plot";

  static Rgba* ink(Content& layer) { return &layer.colour; }
  static std::string* typed_formula(Content& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return false; }
  static std::vector<Light> swatch(const Content& /*layer*/) { return {}; }
  static void draw_formula(Content& layer, Inspection& inspection) {
    draw_typed_row(layer, layer.formula, dialect == Dialect::flow ? "x' = y; y' = -x" : "(cos t, sin t)", inspection);
  }
  static void draw_remarks(Content& /*layer*/, Inspection& inspection) { draw_typed_remarks(inspection); }
  static std::vector<LayerHandle> handles(Content& layer, Scene& scene, Size picture) {
    return handles_of_points(layer.formula, dialect, scene, picture);
  }
};

template <>
struct LayerControls<CurveLayer> : PathLayerControls<CurveLayer, Dialect::curve> {
  static const char* title(const CurveLayer& layer);
  static void inspect(CurveLayer& layer, Inspection& inspection);
};

template <>
struct LayerControls<FlowLayer> : PathLayerControls<FlowLayer, Dialect::flow> {
  static const char* title(const FlowLayer& layer);
  static void inspect(FlowLayer& layer, Inspection& inspection);
};

}  // namespace fieldscope
