// Fractint's functions and operators, by name.
#pragma once

#include <string_view>

#include "core/files/import/fractint/values.h"

namespace fieldscope::fractint {

// Also true of fn1 to fn4, which must be replaced before they are called.
bool is_function(std::string_view name);

Value call(Values& values, std::string_view function, Value argument);
Value operate(Values& values, std::string_view sign, Value left, Value right);

}  // namespace fieldscope::fractint
