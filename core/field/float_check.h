// Decides whether floats will do for a field, on a card where doubles are slow.
#pragma once

#include "core/field/field_formula.h"
#include "core/field/pixel/evaluate.h"

namespace fieldscope {

// Bits of a coordinate that go to telling pixels apart, for the coordinate that needs more.
double coordinate_bits(const FieldFrame<double>& frame);

// Whether floats can hold the view and the uniforms, and agree with doubles at some hundreds of points of the picture.
// An overflow in a few pixels may escape this; a RangeWatch catches those.
bool floats_suffice(const FieldFormula& formula, std::span<const Complex<double>> uniforms,
                    const FieldFrame<double>& frame, Size size, double repeats);

}  // namespace fieldscope
