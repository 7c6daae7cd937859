// Tells a true touch from a near miss, by a hundred digits where doubles have sixteen.
#pragma once

#include "core/trace/box_function.h"

namespace fieldscope {

// `first` and `second` have a common zero in the box, where enclosures cannot tell `gap` from zero by `doubt`. Whether
// it is still zero there to 40 more digits. If MPFR cannot evaluate them, the doubles' word stands.
bool gap_closes(Term gap, Term first, Term second, const PlaneBox& box, double doubt);

}  // namespace fieldscope
