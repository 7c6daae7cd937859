// The value of a formula that has no variables, such as "pi/4", typed where a number is wanted.
#pragma once

#include <string_view>

#include "core/math/decimal.h"

namespace fieldscope {

class BigComplex;

// Rounded to `digits` significant digits in each part. Throws BadInput.
DecimalComplex evaluate_constant(std::string_view text, int digits);

// The same for a formula in t.
DecimalComplex evaluate_at_t(std::string_view text, const Decimal& t, int digits);

// From one value at two precisions, 128 bits or more apart. Throws BadInput if they disagree.
DecimalComplex settled_value(const BigComplex& rough, const BigComplex& fine, int digits);

// How many decimal places the numbers in the formula reach over: 41 for "pi + 1e-40". 0 if it cannot be read.
int places_written(std::string_view text);

}  // namespace fieldscope
