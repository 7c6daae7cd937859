// Between TOML text and TomlNode. The only file that includes toml++, which is slow to compile.

// It asserts things of its input that it goes on to check properly, and with NDEBUG it would assume them.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>
#include <algorithm>
#include <sstream>

#include "core/base/text.h"
#include "core/files/toml_node.h"
#include "core/math/decimal.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;

class Source {
 public:
  explicit Source(std::string_view text) : text_(without_byte_order_mark(text)) { find_lines(); }

  const std::string& text() const { return text_; }

  std::string word_at(toml::source_position position) const {
    const auto [begin, end] = word_around(position);
    return text_.substr(begin, end - begin);
  }

  // TOML's bare numbers are limited to what a double holds, and may not be spelled ".5". Quoted ones are not.
  bool quote_number_at(toml::source_position position) {
    const auto [begin, end] = word_around(position);
    try {
      Decimal::parse(word_at(position));
    } catch (const BadInput&) {
      return false;
    }
    if (begin == 0 || text_[begin - 1] == '"') return false;
    text_.insert(end, 1, '"').insert(begin, 1, '"');
    find_lines();
    return true;
  }

 private:
  void find_lines() {
    line_starts_.assign(1, 0);
    for (size_t at = 0; (at = text_.find('\n', at)) != std::string::npos;) line_starts_.push_back(++at);
    cursor_ = {};
  }

  // Columns count characters, not bytes. Going on from the last place keeps a very long line quick.
  size_t offset_of(toml::source_position position) const {
    if (position.line == 0 || position.line > line_starts_.size()) return text_.size();
    if (position.line != cursor_.line || position.column < cursor_.column) {
      cursor_ = {position.line, 1};
      cursor_offset_ = line_starts_[position.line - 1];
    }
    for (; cursor_.column < position.column && cursor_offset_ < text_.size(); ++cursor_.column) {
      do ++cursor_offset_;
      while ((text_[cursor_offset_] & 0xC0) == 0x80);
    }
    return cursor_offset_;
  }

  std::pair<size_t, size_t> word_around(toml::source_position position) const {
    constexpr std::string_view separators = " \t\r\n=,[]{}#\"'";
    const size_t at = offset_of(position);
    return {at == 0 ? 0 : text_.find_last_of(separators, at - 1) + 1,
            std::min(text_.find_first_of(separators, at), text_.size())};
  }

  std::string text_;
  std::vector<size_t> line_starts_;
  mutable toml::source_position cursor_{};
  mutable size_t cursor_offset_ = 0;
};

TomlNode converted(const toml::node& node, const std::string& path, const Source& source) {
  TomlNode result;
  if (const toml::table* table = node.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, child] : *table) entries.emplace_back(&key, &child);
    std::ranges::sort(entries, {}, [](const auto& entry) {
      return std::pair(entry.first->source().begin.line, entry.first->source().begin.column);
    });
    for (const auto& [key, child] : entries) {
      const std::string name(key->str());
      result.add(name, converted(*child, (path.empty() ? "" : path + ".").append(name), source));
    }
  } else if (const toml::array* array = node.as_array()) {
    result = TomlNode(Kind::list);
    for (const toml::node& item : *array) {
      result.add("", converted(item, path + "[" + std::to_string(result.children().size() + 1) + "]", source));
    }
  } else if (const auto* string = node.as_string()) {
    result = TomlNode(Kind::string, string->get());
  } else {
    std::string word = source.word_at(node.source().begin);
    std::erase(word, '_');
    result = TomlNode(Kind::word, word);
  }
  result.set_place(path, node.source().begin.line);
  return result;
}

std::string quoted(const std::string& text) {
  // Literal strings spare the backslashes of LaTeX formulas from being doubled.
  const bool is_literal = text.find('\\') != std::string::npos &&
                          std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '\''; });
  const auto flags = toml::format_flags::allow_unicode_strings |
                     (is_literal ? toml::format_flags::allow_literal_strings : toml::format_flags::none);
  std::ostringstream out;
  out << toml::toml_formatter(toml::value(text), flags);
  return replaced(out.str(), no_break_space, "\\u00A0");  // Written plainly, it would be read as a space.
}

std::string key_text(const TomlNode& node) {
  const auto is_bare = [](char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; };
  return !node.key().empty() && std::ranges::all_of(node.key(), is_bare) ? node.key() : quoted(node.key());
}

std::string value_text(const TomlNode& node) {
  if (node.kind() == Kind::string) return quoted(node.text());
  if (node.kind() == Kind::word) return node.text();
  const bool is_table = node.kind() == Kind::table;
  const bool is_long = !is_table && node.children().size() > 2;
  std::string text;
  for (const TomlNode& child : node.children()) {
    text += is_long ? "  " + value_text(child) + ",\n"
                    : (text.empty() ? "" : ", ") + (is_table ? key_text(child) + " = " : "") + value_text(child);
  }
  return is_table ? "{ " + text + " }" : (is_long ? "[\n" : "[") + text + "]";
}

// Small tables inside others read best on one line.
bool is_section(const TomlNode& node, bool is_at_top) {
  constexpr size_t most_inline_keys = 4;
  if (node.children().empty()) return false;
  if (node.kind() == Kind::list) return is_section(node.children().front(), is_at_top);
  return is_at_top || node.children().size() > most_inline_keys ||
         std::ranges::any_of(node.children(), [](const TomlNode& child) { return !child.children().empty(); });
}

void write_table(const TomlNode& table, const std::string& prefix, std::string& text) {
  std::string sections;
  for (const TomlNode& child : table.children()) {
    const std::string path = prefix + key_text(child);
    if (!is_section(child, prefix.empty())) {
      text += key_text(child) + " = " + value_text(child) + "\n";
    } else if (child.kind() == Kind::table) {
      write_table(child, path + ".", sections += "\n[" + path + "]\n");
    } else {
      for (const TomlNode& item : child.children()) write_table(item, path + ".", sections += "\n[[" + path + "]]\n");
    }
  }
  text += sections;
}

// The place of the last character of the string or comment that opens at `at`.
size_t end_of_quoted(std::string_view text, size_t at) {
  const char opener = text[at];
  const std::string triple(3, opener);
  const std::string closer = opener == '#' ? "\n" : text.substr(at).starts_with(triple) ? triple : triple.substr(2);
  for (at += closer.size(); at < text.size() && !text.substr(at).starts_with(closer); ++at) {
    if (opener == '"' && text[at] == '\\') ++at;
  }
  return at + closer.size() - 1;
}

// toml++ bounds the nesting of values, but would overflow the stack on a key of very many parts.
void refuse_deep_keys(std::string_view text) {
  constexpr int most_parts = 16;
  int parts = 1;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (std::string_view("#'\"").find(letter) != std::string_view::npos) at = end_of_quoted(text, at);
    if (std::string_view("#\n=,").find(letter) != std::string_view::npos) parts = 1;
    if (letter == '.' && ++parts > most_parts) {
      throw BadInput("line " + std::to_string(1 + std::ranges::count(text.substr(0, at), '\n')) +
                     " has a key of more than " + std::to_string(most_parts) + " parts");
    }
  }
}

}  // namespace

TomlNode parse_toml(std::string_view text) {
  refuse_deep_keys(text);
  constexpr int most_numbers_quoted = 100;  // Each costs another pass.
  Source source(text);
  for (int numbers_quoted = 0;; ++numbers_quoted) {
    try {
      return converted(toml::parse(source.text()), "", source);
    } catch (const toml::parse_error& error) {
      const toml::source_position place = error.source().begin;
      if (numbers_quoted < most_numbers_quoted && source.quote_number_at(place)) continue;
      throw BadInput("line " + std::to_string(place.line) + " is not valid TOML: " + std::string(error.description()));
    }
  }
}

std::string format_toml(const TomlNode& table) {
  std::string text;
  write_table(table, "", text);
  return text;
}

}  // namespace fieldscope
