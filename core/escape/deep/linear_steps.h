// Linearises each step of a reference, and makes its jumps.
#pragma once

#include "core/escape/deep/jump_builder.h"
#include "core/escape/deep/reference.h"

namespace fieldscope {

// log2 of the share of an offset that a jump may get wrong. That moves a pixel by the same share of its distance from
// the reference point: for doubles, a millionth of a pixel.
template <class Real>
constexpr float jump_tolerance = sizeof(Real) == sizeof(float) ? -24 : -32;

HostJumps<QuadraticJump<double>> quadratic_jumps(const Reference& reference, const Dynamics& dynamics, float tolerance);

HostJumps<LinearJump<double>> typed_jumps(const Reference& reference, const Dynamics& dynamics, float tolerance,
                                          const Watch& watch);

// Whether a typed reference comes so near a critical point other than 0 that floats would keep too few digits there.
bool passes_near_other_critical_point(const Reference& reference, const Dynamics& dynamics);

}  // namespace fieldscope
