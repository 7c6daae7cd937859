#include "core/base/text.h"

#include <algorithm>
#include <ranges>
#include "core/base/error.h"

namespace fieldscope {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\uFEFF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 32) : c; });
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

size_t index_of_name(std::string_view text, const std::vector<std::string_view>& names) {
  const auto plain = [](std::string_view name) {
    std::string letters = replaced(lower_case(trimmed(name)), "color", "colour");
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '-' || letter == '_'; });
    return letters;
  };
  const auto found = std::ranges::find(names, plain(text), plain);
  if (found == names.end()) throw BadInput(quoted_excerpt(text) + " is not one of " + listed(names));
  return found - names.begin();
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    unsigned bits = 0;
    for (size_t at = 0; at < 3; ++at)
      bits = bits << 8 | (at < group.size() ? static_cast<unsigned char>(group[at]) : 0);
    for (size_t at = 0; at < 4; ++at) text += at <= group.size() ? digits[bits >> (18 - 6 * at) & 63] : '=';
  }
  return text;
}

std::string quoted_excerpt(std::string_view text) {
  size_t length = 40;
  if (text.size() <= length) return "'" + std::string(text) + "'";
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // Not in the middle of a UTF-8 character.
  return "'" + std::string(text.substr(0, length)) + "...'";
}

}  // namespace fieldscope
