// The rows of a fractal's inspector for its colouring formulas and their presets.
#pragma once

#include "app/ui/formula_box.h"
#include "core/scene/colouring.h"

namespace fieldscope {

class ColourFormulaRows {
 public:
  void draw(FractalColouring& colouring);

 private:
  FormulaBox outside_{Dialect::colour}, inside_{Dialect::colour};
};

}  // namespace fieldscope
