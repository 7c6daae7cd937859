// From TOML text to TomlNode. The only file that includes toml11, which is slow to compile.
#include <utf8.h>
#include <algorithm>
#include <map>
#include <toml11/parser.hpp>
#include <toml11/types.hpp>

#include "core/base/text.h"
#include "core/files/toml_node.h"
#include "core/math/decimal.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;

// The parser recurses on both, and bounds neither.
constexpr size_t most_key_parts = 16, most_nesting = 64;

struct Config : toml::type_config {
  using comment_type = toml::discard_comments;  // NOLINT(readability-identifier-naming): toml11's name.
};
using Value = toml::basic_value<Config>;

// The length of the string or comment with which `text` opens.
size_t length_of_quoted(std::string_view text) {
  const char opener = text.front();
  if (opener == '#') return std::min(text.find('\n'), text.size());
  const bool is_triple = text.starts_with(std::string(3, opener));
  const std::string closer(is_triple ? 3 : 1, opener);
  size_t at = closer.size();
  for (; at < text.size() && !text.substr(at).starts_with(closer); ++at) {
    if (opener == '"' && text[at] == '\\') ++at;
  }
  // A triple quote may follow quotes that belong to the string.
  return std::min(is_triple ? text.find_first_not_of(opener, at) : at + 1, text.size());
}

// TOML's bare numbers are limited to what a double holds, and may not be spelled ".5". Quoted ones are not.
std::string quoted_if_number(std::string_view word) {
  std::string digits(word);
  std::erase(digits, '_');
  if (word.find_first_of("+-.0123456789") != 0) return std::string(word);
  try {
    Decimal::parse(digits);
    return '"' + digits + '"';
  } catch (const BadInput&) {
    return std::string(word);
  }
}

// The text with its numbers quoted and its comments dropped, line for line. Throws BadInput if it is nested past the
// limits.
std::string prepared(std::string_view text) {
  std::string result, brackets;  // Those of the lists and inline tables that are open.
  bool is_at_value = false;
  size_t key_parts = 1;
  const auto limit = [&](size_t count, size_t most, const char* what, const char* unit) {
    if (count <= most) return;
    throw BadInput("line " + std::to_string(1 + std::ranges::count(result, '\n')) + " has " + what + " more than " +
                   std::to_string(most) + " " + unit);
  };
  while (!text.empty()) {
    const char first = text.front();
    const bool is_quoted = first == '#' || first == '"' || first == '\'';
    const size_t word_length = std::min(text.find_first_of(" \t\r\n=,[]{}#\"'"), text.size());
    const std::string_view token =
        text.substr(0, is_quoted ? length_of_quoted(text) : std::max<size_t>(word_length, 1));
    if (first == '=' || first == ',' || (first == '\n' && brackets.empty())) {
      is_at_value = first == '=' || brackets.ends_with('[');
      key_parts = 1;
    } else if (first == '{' || (first == '[' && is_at_value)) {
      brackets += first;
      is_at_value = first == '[';
    } else if ((first == '}' || first == ']') && !brackets.empty()) {
      brackets.pop_back();
    } else if (!is_quoted) {
      key_parts += std::ranges::count(token, '.');
    }
    limit(key_parts, most_key_parts, "a key of", "parts");
    limit(brackets.size(), most_nesting, "brackets nested", "deep");
    if (first != '#') result += is_at_value && word_length > 0 ? quoted_if_number(token) : std::string(token);
    text.remove_prefix(token.size());
  }
  return result + '\n';
}

TomlNode converted(const Value& value, const std::string& path, const std::vector<std::string_view>& lines) {
  const toml::source_location place = value.location();
  TomlNode result;
  if (value.is_table()) {
    std::multimap<std::pair<size_t, size_t>, const Value::table_type::value_type*> in_order;
    for (const auto& entry : value.as_table()) {
      const toml::source_location start = entry.second.location();
      in_order.emplace(std::pair(start.first_line_number(), start.first_column_number()), &entry);
    }
    for (const auto& [start, entry] : in_order) {
      result.add(entry->first, converted(entry->second, (path.empty() ? "" : path + ".").append(entry->first), lines));
    }
  } else if (value.is_array()) {
    result = TomlNode(Kind::list);
    for (const Value& item : value.as_array()) {
      result.add("", converted(item, path + "[" + std::to_string(result.children().size() + 1) + "]", lines));
    }
  } else if (value.is_string()) {
    result = TomlNode(Kind::string, value.as_string());
  } else {
    const std::string_view line = lines.at(place.first_line_number() - 1);
    result = TomlNode(Kind::word, std::string(line.substr(place.first_column_number() - 1, place.length())));
  }
  result.set_place(path, unsigned(place.first_line_number()));
  return result;
}

[[noreturn]] void refuse_line(std::string_view text, size_t number, std::string_view cause) {
  // An open bracket is found wanting only after the last line.
  const auto lines = split(text.substr(0, text.find_last_not_of(" \t\r\n") + 1), '\n');
  number = std::min(number, lines.size());
  const std::string shown =
      number == 0 ? "" : ", in " + quoted_excerpt(utf8::replace_invalid(trimmed(lines[number - 1])));
  throw BadInput("line " + std::to_string(number) + " is not valid TOML: " + std::string(cause) + shown);
}

// Of the places that an error names, such as both definitions of a key, the last is where reading stopped.
[[noreturn]] void refuse(std::string_view text, const toml::error_info& error) {
  size_t line = 1;
  for (const auto& [place, remark] : error.locations()) line = std::max(line, place.first_line_number());
  std::string_view cause = error.title();
  if (cause.starts_with("toml::")) cause.remove_prefix(cause.find(' ') + 1);  // The name of one of its functions.
  refuse_line(text, line, trimmed(cause));
}

}  // namespace

TomlNode parse_toml(std::string_view text) {
  text = without_byte_order_mark(text);
  const std::string source = prepared(text);
  if (const auto bad = utf8::find_invalid(source.begin(), source.end()); bad != source.end()) {
    refuse_line(text, 1 + std::count(source.begin(), bad, '\n'), "the text must be UTF-8");
  }
  const auto parsed = toml::try_parse<Config>(std::vector<unsigned char>(source.begin(), source.end()), "");
  if (parsed.is_err()) refuse(text, parsed.as_err().front());
  return converted(parsed.as_ok(), "", split(source, '\n'));
}

}  // namespace fieldscope
