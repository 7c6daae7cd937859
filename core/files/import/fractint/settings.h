// The `key=value` words of one entry in a parameter file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/files/import/fractint/blocks.h"
#include "core/math/decimal.h"

namespace fieldscope::fractint {

// Each function throws BadInput with the line, the key and the cause.
class Settings {
 public:
  // None, for a formula that starts on this line.
  explicit Settings(int line) : line_(line) {}
  explicit Settings(const Block& entry);

  bool has(const std::string& key) const { return values_.contains(key); }
  // These are empty for a key that is absent.
  std::string as_written(const std::string& key) const;
  std::string word(const std::string& key) const;  // In lower case.
  std::vector<std::string> words(const std::string& key) const;
  std::vector<Decimal> numbers(const std::string& key, size_t fewest, size_t most) const;
  // The first of its values, without any fraction.
  std::optional<int> whole(const std::string& key, int lowest, int highest) const;
  std::optional<bool> truth(const std::string& key) const;

  // Of the Fractint that wrote it, such as 1960 for 19.6.
  int version() const;
  // The keys that change Fractint's picture and not ours.
  std::vector<std::string> losses() const;

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const;

  // Returns `action()`, and blames the key for any BadInput that it throws.
  template <class Action>
  auto at_key(const std::string& key, const Action& action) const {
    try {
      return action();
    } catch (const BadInput& error) {
      refuse(key, error.what());
    }
  }

 private:
  void add(std::string_view word, int line);

  std::map<std::string, Line> values_;
  int line_;
};

}  // namespace fieldscope::fractint
