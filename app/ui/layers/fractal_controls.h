// A fractal's row, inspector and handles.
#pragma once

#include "app/ui/layers/layer_controls.h"
#include "core/layers/layer_kind.h"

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

// Throws FormulaError if a map's formulas could not be read with this start.
void check_names_in(std::string_view start, const std::vector<LayerFormula>& formulas);
// The rows of the maps that take turns with the first.
void draw_turns(std::vector<std::string>& turns, std::string_view start, std::vector<FormulaBox>& boxes);

}  // namespace fieldscope
