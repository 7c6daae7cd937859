// Small helpers for reading and quoting what users type.
#pragma once

#include <functional>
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

// The items, or what `name_of` gives for each, with commas between.
template <class Items, class NameOf = std::identity>
std::string listed(const Items& items, NameOf name_of = {}) {
  std::string list;
  for (const auto& item : items) list.append(list.empty() ? "" : ", ").append(std::invoke(name_of, item));
  return list;
}

// Where `text` is among `names`, whatever its letter case. Throws BadInput that lists them.
size_t index_of_name(std::string_view text, const std::vector<std::string_view>& names);

// "true" or "false", in the same way.
inline bool read_truth(std::string_view text) { return index_of_name(text, {"false", "true"}) == 1; }

std::string base64(std::string_view bytes);

// In single quotes, and cut short if it would swamp a message.
std::string quoted_excerpt(std::string_view text);

}  // namespace fieldscope
