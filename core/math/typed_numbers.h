// Hardware numbers from what people type. Each function throws BadInput with the cause.
#pragma once

#include <cstdint>
#include <string_view>

namespace fieldscope {

double read_number(std::string_view text, double lowest, double highest);

// Any number that a double holds with room to spare.
double read_number(std::string_view text);

// "2e7" will do.
std::int64_t read_whole(std::string_view text, std::int64_t lowest, std::int64_t highest);
std::uint32_t read_count(std::string_view text, std::uint32_t lowest, std::uint32_t highest);

}  // namespace fieldscope
