// Lays out a TomlNode as text that is pleasant to edit.
#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/files/toml_node.h"

namespace fieldscope {
namespace {

using Kind = TomlNode::Kind;

std::string quoted(const std::string& text) {
  // Literal strings spare the backslashes of LaTeX formulas from being doubled.
  const bool is_literal = text.find('\\') != std::string::npos &&
                          std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '\''; });
  if (is_literal) return "'" + text + "'";
  constexpr std::string_view special = "\"\\\b\t\n\f\r", escapes = "\"\\btnfr";
  std::string escaped;
  for (const char c : text) {
    if (const size_t known = special.find(c); known != std::string_view::npos) {
      escaped += {'\\', escapes[known]};
    } else {
      escaped += (c >= 0 && c < ' ') || c == '\x7F' ? std::format("\\u{:04X}", int(c)) : std::string(1, c);
    }
  }
  return '"' + replaced(escaped, no_break_space, "\\u00A0") + '"';  // Written plainly, it would be read as a space.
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

}  // namespace

std::string format_toml(const TomlNode& table) {
  std::string text;
  write_table(table, "", text);
  return text;
}

}  // namespace fieldscope
