#include "core/files/toml_node.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formula/reader/builtins.h"

namespace fieldscope {
namespace {

std::string plain_key(std::string_view key) {
  std::string plain = lower_case(key);
  std::ranges::replace(plain, '-', '_');
  if (plain.starts_with("color")) plain.insert(4, "u");
  return plain == "centre" ? "center" : plain;
}

std::string suggestion(const std::string& key, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& name) {
    return key.size() > 2 && (name.starts_with(key) || key.starts_with(name)) ? 1 : edit_distance(key, name);
  };
  if (known.empty()) return "";
  const std::string nearest = std::ranges::min(known, {}, distance);
  if (nearest == key) return "; it is given twice";
  if (distance(nearest) <= (key.size() > 4 ? 2U : 1U)) return "; did you mean '" + nearest + "'?";
  return "; the keys here are " + listed(known);
}

}  // namespace

TomlNode& TomlNode::add(std::string key, TomlNode child) {
  child.key_ = std::move(key);
  return children_.emplace_back(std::move(child));
}

void TomlNode::set_place(std::string path, unsigned line) {
  path_ = std::move(path);
  line_ = line;
}

void TomlNode::expect(Kind kind, const char* name) const {
  if (kind_ != kind) refuse(std::string("expected ") + name);
}

const std::string& TomlNode::text() const {
  if (kind_ != Kind::word) expect(Kind::string, "one value, not a list or a table");
  return text_;
}

TomlNode* TomlNode::find(std::string_view key) {
  expect(Kind::table, "a table of keys and values");
  const std::string wanted = plain_key(key);
  if (std::ranges::find(keys_asked_, wanted) == keys_asked_.end()) keys_asked_.push_back(wanted);
  const auto found = std::ranges::find(children_, wanted, [](const TomlNode& child) { return plain_key(child.key_); });
  if (found == children_.end()) return nullptr;
  found->was_read_ = true;
  return &*found;
}

std::vector<TomlNode>& TomlNode::entries() {
  expect(Kind::table, "a table of keys and values");
  for (TomlNode& child : children_) child.was_read_ = true;
  return children_;
}

std::vector<TomlNode>& TomlNode::items() {
  expect(Kind::list, "a list");
  return children_;
}

void TomlNode::refuse(const std::string& cause) const {
  throw BadInput(path_.empty() ? cause : "line " + std::to_string(line_) + ", " + path_ + ": " + cause);
}

bool TomlNode::has_known_keys() const { return std::ranges::any_of(children_, &TomlNode::was_read_); }

Warnings TomlNode::unknown_keys() const {
  Warnings warnings;
  for (const TomlNode& child : children_) {
    if (kind_ == Kind::table && !child.was_read_) {
      warnings.push_back("line " + std::to_string(child.line_) + ": ignored the unknown key " +
                         quoted_excerpt(child.key_) + suggestion(plain_key(child.key_), keys_asked_));
    } else {
      for (std::string& warning : child.unknown_keys()) warnings.push_back(std::move(warning));
    }
  }
  return warnings;
}

}  // namespace fieldscope
