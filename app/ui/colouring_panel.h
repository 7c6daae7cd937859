// The part of a fractal's inspector that sets its colours.
#pragma once

#include "app/ui/colour_formula_rows.h"
#include "app/ui/gradient_editor.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

class ColouringPanel {
 public:
  // An image can be the trap only if the scene has one.
  void draw(FractalLayer& layer, const LayerStatus& status, bool has_image, ExactBoxes& boxes);

 private:
  GradientLibrary library_;
  GradientEditor editor_;
  ColourFormulaRows formulas_;
};

}  // namespace fieldscope
