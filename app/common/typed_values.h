// Reads the values that people type, after an option or into a box. Each function throws BadInput with the cause.
#pragma once

#include <string_view>
#include <vector>

#include "core/math/typed_numbers.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Numbers between commas, as many as `form` has; it is something like "X0,X1,Y0,Y1".
std::vector<Decimal> read_list(std::string_view text, std::string_view form);

// "LOW,HIGH", in that order.
FieldLayer::Range read_range(std::string_view text);

// "1920x1080".
Size read_size(std::string_view text);

// One of `choices`, whatever its letter case.
std::string_view read_choice(std::string_view text, const std::vector<std::string_view>& choices);

}  // namespace fieldscope
