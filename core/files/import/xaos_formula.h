// XaoS's formulas as iterated maps.
#pragma once

#include <string>

#include "core/files/import/xaos_built_ins.h"
#include "core/files/toml_node.h"
#include "core/scene/scene.h"

namespace fieldscope {

// What a file says of its formula, starting from XaoS's defaults.
struct XaosFormula {
  static constexpr u32 last_plane = 6;

  // It is read only if the formula is 'user.
  struct Typed {
    std::string text, place;
  };

  std::string name = "mandel";
  Typed user_step{"(abs(re(z))+i*abs(im(z)))^2+c", ""}, user_start;
  bool is_julia = false;
  DecimalComplex julia_seed, start_offset;
  u32 plane = 0;
  double squared_bailout = 4;

  // Also takes that formula's own mode and seed, and returns its own view. Throws BadInput if it is not known.
  XaosView choose(const std::string& new_name);
};

// Throws BadInput that names the place of a user's formula that cannot be expressed. Where the inside is
// coloured, an orbit that settles must end, or it would count as inside.
FractalLayer layer_of(const XaosFormula& formula, bool colours_inside, Warnings& warnings);

}  // namespace fieldscope
