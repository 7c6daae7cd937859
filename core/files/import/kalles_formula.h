// Kalles Fraktaler's formulas as iterated maps. Each function throws BadInput with the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/files/toml_node.h"
#include "core/math/complex.h"

namespace fieldscope {

struct KallesType {
  static constexpr char factor_name[] = "k";  // Of the complex parameter that stands for FactorAR and FactorAI.

  std::string formula;
  u32 power;
  bool uses_factor = false;
  bool is_nova = false;  // It converges, and its z is 1 more than Kalles Fraktaler's.
};

// `power` counts only for a type that has more than one.
KallesType kalles_type(u32 id, u32 power, Warnings& warnings);

// The maps, in turn, of the value of `HybridFormula`.
std::vector<std::string> kalles_hybrid_maps(std::string_view text);

}  // namespace fieldscope
