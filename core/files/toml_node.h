// A TOML document as a plain tree that knows each value's place, and which of its keys nobody asked for.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.h"

namespace fieldscope {

using Warnings = std::vector<std::string>;

class TomlNode {
 public:
  // A word is written without quotes. Numbers are read as strings, so that no digit is lost.
  enum class Kind { string, word, list, table };

  explicit TomlNode(Kind kind = Kind::table, std::string text = "") : kind_(kind), text_(std::move(text)) {}

  Kind kind() const { return kind_; }
  const std::string& key() const { return key_; }
  const std::vector<TomlNode>& children() const { return children_; }
  // The items of a list have no keys.
  TomlNode& add(std::string key, TomlNode child);
  void rename(std::string key) { key_ = std::move(key); }
  // `path` is as in "layer[2].colour".
  void set_place(std::string path, unsigned line);

  // These throw BadInput that names the place if the node is of another kind.
  const std::string& text() const;
  // Null if there is no such key. Ignores letter case, and takes "-" for "_" and American spellings for British.
  TomlNode* find(std::string_view key);
  // Of a table whose keys are the user's own names.
  std::vector<TomlNode>& entries();
  std::vector<TomlNode>& items();

  [[noreturn]] void refuse(const std::string& cause) const;

  // Returns `action()`, adding this node's place to any BadInput that it throws.
  template <class Action>
  auto at_place(const Action& action) const {
    try {
      return action();
    } catch (const BadInput& error) {
      refuse(error.what());
    }
  }

  template <class Parse>
  auto read(const Parse& parse) const {
    const std::string& written = text();
    return at_place([&] { return parse(written); });
  }

  // Call it on the root after reading: one warning for each key that was never looked for, with its likely name.
  Warnings unknown_keys() const;
  bool has_known_keys() const;

 private:
  void expect(Kind kind, const char* name) const;

  Kind kind_;
  std::string text_, key_, path_;
  unsigned line_ = 0;
  std::vector<TomlNode> children_;
  std::vector<std::string> keys_asked_;
  bool was_read_ = false;
};

// Throws BadInput with the line.
TomlNode parse_toml(std::string_view text);

// Keeps the order of the keys.
std::string format_toml(const TomlNode& table);

}  // namespace fieldscope
