// A fractal's row, inspector and handles.
#pragma once

#include "app/ui/layers/layer_controls.h"

namespace fieldscope {

template <>
struct LayerControls<FractalLayer> {
  static constexpr const char* option = "iterate";

  static const char* title(const FractalLayer& layer) {
    return layer.plane == Plane::julia ? "Julia set" : "Mandelbrot set";
  }
  static Rgba* ink(FractalLayer& /*layer*/) { return nullptr; }
  static std::string* typed_formula(FractalLayer& layer) { return &layer.formula; }
  static bool has_value_at(const Scene& /*scene*/, Size /*picture*/, PixelPoint /*place*/) { return false; }
  static std::vector<Light> swatch(const FractalLayer& layer);
  static void draw_formula(FractalLayer& layer, Inspection& inspection);
  static void draw_remarks(FractalLayer& layer, Inspection& inspection);
  static void inspect(FractalLayer& layer, Inspection& inspection);
  static std::vector<LayerHandle> handles(FractalLayer& layer, Scene& scene, Size picture);
};

}  // namespace fieldscope
