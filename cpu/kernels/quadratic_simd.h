// One round of z^2+c for a batch of orbits, on the widest vectors that this CPU has.
#pragma once

#include "core/escape/pixel/quadratic_orbits.h"

namespace fieldscope {

constexpr int batch_orbits = 32;

// Takes each orbit up to a round further, and stops it at its first point outside. Orbits must start inside or at
// their first point.
void advance_batch(const QuadraticOrbits<float>& orbits, QuadraticOrbits<float>::State* const* states, int count);
void advance_batch(const QuadraticOrbits<double>& orbits, QuadraticOrbits<double>::State* const* states, int count);

}  // namespace fieldscope
