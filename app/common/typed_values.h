// Reads the values that people type, after an option or into a box. Each function throws BadInput with the cause.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace fieldscope {

double read_number(std::string_view text, double lowest, double highest);

// Any number that a double holds with room to spare.
double read_number(std::string_view text);

// "2e7" will do.
std::uint32_t read_count(std::string_view text, std::uint32_t lowest, std::uint32_t highest);

// Numbers between commas, as many as `form` has; it is something like "X0,X1,Y0,Y1".
std::vector<Decimal> read_list(std::string_view text, std::string_view form);

// "LOW,HIGH", in that order.
FieldLayer::Range read_range(std::string_view text);

// "1920x1080".
Size read_size(std::string_view text);

// One of `choices`, whatever its letter case.
std::string_view read_choice(std::string_view text, std::initializer_list<std::string_view> choices);

}  // namespace fieldscope
