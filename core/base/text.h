// Small helpers for reading and quoting what users type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

std::string_view trimmed(std::string_view text);

// Some Windows editors begin a UTF-8 file with one.
std::string_view without_byte_order_mark(std::string_view text);

// ASCII letters only.
std::string lower_case(std::string_view text);

// Empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);

inline constexpr std::string_view no_break_space = "\u00A0";

// Every occurrence.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// In single quotes, and cut short if it would swamp a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace fieldscope
