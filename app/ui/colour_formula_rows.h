// The rows of a fractal's inspector for its colouring formulas and their presets.
#pragma once

#include "app/ui/formula_box.h"
#include "core/scene/colouring.h"

namespace fieldscope {

// A word or two that tell one colouring of a fractal from another.
std::string colouring_name(const FractalColouring& colouring);

class ColourFormulaRows {
 public:
  void draw(FractalColouring& colouring);

 private:
  FormulaBox outside_{Dialect::colour}, inside_{Dialect::colour};
};

}  // namespace fieldscope
