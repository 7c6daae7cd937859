// XaoS's formulas as iterated maps.
#pragma once

#include <optional>
#include <string>

#include "core/scene/scene.h"

namespace fieldscope {

// What a file says of its formula, starting from XaoS's defaults.
struct XaosFormula {
  std::string name = "mandel";
  std::string user_step, user_start;
  bool is_julia = false;
  std::optional<DecimalComplex> julia_seed;
  DecimalComplex start_offset;
  u32 plane = 0;
  double squared_bailout = 4;
};

// Throws BadInput that names a formula, function or plane that cannot be expressed.
FractalLayer layer_of(const XaosFormula& formula);

}  // namespace fieldscope
