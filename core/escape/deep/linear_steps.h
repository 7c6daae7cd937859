// Expands each step of a reference to the second order, and makes its jumps.
#pragma once

#include "core/escape/deep/jump_builder.h"
#include "core/escape/deep/reference.h"

namespace fieldscope {

// log2 of the share of an offset that a jump may get wrong. That moves a pixel by the same share of its distance from
// the reference point: for doubles, a millionth of a pixel.
template <class Real>
constexpr float jump_tolerance = sizeof(Real) == sizeof(float) ? -24 : -32;

// Without a tolerance there are no jumps, and only the orbits' ends are linked.
template <template <class> class Jump>
HostJumps<Jump<double>> make_jumps(const Reference& reference, const Dynamics& dynamics, std::optional<float> tolerance,
                                   const Watch& watch);

// Whether a reference comes so near a critical point other than 0 that floats would keep too few digits there.
bool passes_near_other_critical_point(const Reference& reference, const Dynamics& dynamics);

}  // namespace fieldscope
