// Ticks at multiples of pi, and along logarithmic axes.
#pragma once

#include "core/overlay/ticks.h"
#include "core/scene/figure.h"

namespace fieldscope {

// In lowest terms, as in "−3π/2".
std::string multiple_of_pi(long numerator, long denominator);

// As make_ticks. Where multiples of pi would have long names, the ticks are the plain ones.
Ticks make_scaled_ticks(AxisScale scale, const Decimal& centre, double log10_per_pixel, double min_spacing,
                        double reach);

}  // namespace fieldscope
