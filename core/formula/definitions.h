// The names that one layer defines and another uses.
//
// A formula carries a copy of the definitions that it borrows, before a mark. So whatever parses a layer's formula
// needs no scene, and only what shows or saves the text must know of the mark.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/formula.h"

namespace fieldscope {

// The formula as it was typed.
std::string_view own_text(std::string_view formula);
// For a formula whose borrowed definitions no layer gives any more. It goes on with its copies.
std::string orphaned(std::string_view formula);
// Its own text; but an orphan is saved whole, so that the file opens.
std::string_view text_to_save(std::string_view formula);

class Definitions {
 public:
  Definitions() = default;
  // Each formula gives its functions, and also its constants if it draws nothing. The first to give a name keeps it.
  explicit Definitions(std::span<const std::string_view> formulas);

  // The formula's own text, after the definitions that it needs now. The arguments are those of parse_formula.
  std::string lent_to(std::string_view formula, Dialect dialect, std::string_view start = {}) const;

  bool operator==(const Definitions&) const = default;

 private:
  struct Word {
    std::string text;
    bool is_called;

    bool operator==(const Word&) const = default;
  };
  struct Statement {
    std::string text, name;  // It has no name unless it defines one.
    std::set<std::string> parameters;
    std::vector<Word> words;
    size_t first = 0;  // Of its formula's statements.

    bool operator==(const Statement&) const = default;
  };
  using Scope = std::map<std::string, size_t>;

  static std::vector<Statement> statements_of(std::string_view formula);
  std::vector<size_t> needs_of(const Statement& statement, const Scope& own, const std::set<std::string>& hidden) const;
  std::string text_of(const std::vector<size_t>& wanted, const std::set<std::string>& hidden) const;

  std::vector<Statement> statements_;
  Scope shared_;
};

// Whether `name = ...` can define a constant, where it might instead be an equation of a curve.
bool may_name_constant(const std::string& name);

}  // namespace fieldscope
