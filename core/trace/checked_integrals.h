// Checks quadrature, which can miss a spike, against enclosures of the integrand.
#pragma once

#include "core/trace/box_function.h"

namespace fieldscope {

// Of a term with no variable. Its first two integrals that can be enclosed are checked.
Enclosure<double> enclosure_with_checked_integrals(Term value);

}  // namespace fieldscope
