// Finds where a flow stands still, and names each place by how the flow behaves around it.
#pragma once

#include <string_view>

#include "core/curve/field_samples.h"

namespace fieldscope {

struct Equilibrium {
  PlanePoint place;
  std::string_view kind;  // Such as "saddle" or "stable spiral".
  bool attracts = false;
};

struct Equilibria {
  static constexpr size_t most = 100;

  std::vector<Equilibrium> found;
  bool are_too_many = false;  // Or they fill a curve. Those that are isolated may then still be given.
};

// The flow must not depend on t.
Equilibria find_equilibria(const Geometry& geometry, const std::vector<Parameter>& parameters,
                           const FieldSamples& samples, const PlaneMap& map, const std::stop_token& stop);

}  // namespace fieldscope
