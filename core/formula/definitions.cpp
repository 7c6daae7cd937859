#include "core/formula/definitions.h"

#include <algorithm>
#include <functional>

#include "core/base/text.h"
#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/colour_words.h"
#include "core/formula/reader/geometry_syntax.h"
#include "core/formula/reader/lexer.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/statements.h"
#include "core/formula/shared_formula.h"

namespace fieldscope {
namespace {

// The lexer takes both for blanks.
constexpr std::string_view borrowed_mark = "\u2063", orphan_mark = "\u2064";
constexpr size_t longest_shared_name = 32, most_borrowed = 1000;

std::string_view after_mark(std::string_view formula, std::string_view mark) {
  const size_t at = formula.rfind(mark);
  return at == std::string_view::npos ? formula : formula.substr(at + mark.size());
}

std::shared_ptr<const Formula> read_if_sound(const std::string& text, Dialect dialect) {
  try {
    return shared_formula(text, dialect);
  } catch (const FormulaError&) {
    return nullptr;
  }
}

}  // namespace

std::string_view own_text(std::string_view formula) { return after_mark(text_to_save(formula), orphan_mark); }
std::string_view text_to_save(std::string_view formula) { return after_mark(formula, borrowed_mark); }

std::string orphaned(std::string_view formula) {
  std::string text(formula);
  const size_t at = text.rfind(borrowed_mark);
  return at == std::string::npos ? text : text.replace(at, borrowed_mark.size(), orphan_mark);
}

bool may_name_constant(const std::string& name) {
  constexpr std::string_view taken[] = {"x", "y", "z", "r", "theta", "t", "i", "e", "pi", "tau"};
  return std::ranges::count(taken, lower_case(name)) == 0;
}

std::vector<Definitions::Statement> Definitions::statements_of(std::string_view formula) {
  std::vector<Statement> statements;
  try {
    const Tokens all = tokenise(with_only_values_of_labels(formula));
    const std::vector<Tokens> lines = split_statements(without_environments(all));
    for (size_t line = 0; line < lines.size(); ++line) {
      const Tokens& tokens = lines[line];
      // A last \right or \end leaves no token of its own, so the text runs to the next separator.
      const auto separator = std::ranges::find_if(
          all, [&](const Token& token) { return token.sign <= Sign::semicolon && token.begin >= tokens.back().end; });
      const size_t begin = tokens.front().begin;
      Statement& statement = statements.emplace_back(std::string(formula.substr(begin, separator->begin - begin)));
      const auto heading = find_heading(tokens);
      const bool is_named =
          heading && heading->name && !(line + 1 == lines.size() && is_equation_of_call(tokens, *heading));
      if (is_named) {
        statement.name = canonical_name(heading->name->text);
        for (const Token& parameter : heading->parameters) statement.parameters.insert(parameter.text);
      }
      for (size_t at = is_named ? heading->length : 0; at + 1 < tokens.size(); ++at) {
        const Sign next = tokens[at + 1].sign;
        if (tokens[at].sign == Sign::word)
          statement.words.push_back({tokens[at].text, next == Sign::open_round || next == Sign::prime});
      }
      if (statements.size() > most_borrowed) return {};
    }
  } catch (const FormulaError&) {
    return {};
  }
  return statements;
}

Definitions::Definitions(std::span<const std::string_view> formulas) {
  std::vector<size_t> ends_in_constant;
  for (const std::string_view formula : formulas) {
    const size_t first = statements_.size();
    for (Statement& statement : statements_of(own_text(formula))) {
      statement.first = first;
      if (statement.name.empty() || statement.name == "x" || statement.name == "y") statement.name.clear();
      if (statement.name.empty()) statement = {.first = first};
      const bool is_function = !statement.parameters.empty() && find_function(statement.name) == nullptr;
      if (is_function) shared_.try_emplace(statement.name, statements_.size());
      statements_.push_back(std::move(statement));
    }
    if (statements_.size() == first) continue;
    const Statement& last = statements_.back();
    if (!last.name.empty() && (last.parameters.empty() || last.parameters.size() > 2))
      ends_in_constant.push_back(statements_.size() - 1);
  }
  // Only the reader can tell a = 2b from a = x^2 + y^2, and f(t) = t^2 from f(t) = (t, t).
  for (const size_t last : ends_in_constant) {
    const auto formula = read_if_sound(text_of({last}, {}), Dialect::relation);
    for (size_t at = statements_[last].first; formula && formula->only_defines && at <= last; ++at) {
      if (may_name_constant(statements_[at].name)) shared_.try_emplace(statements_[at].name, at);
    }
  }
  shared_.erase("");
  Scope sound = shared_;
  std::erase_if(sound,
                [&](const auto& entry) { return !read_if_sound(text_of({entry.second}, {}) + "0", Dialect::field); });
  shared_ = std::move(sound);
}

// Words are cut as the reader cuts them: the longest known name at each place, or else one letter.
std::vector<size_t> Definitions::needs_of(const Statement& statement, const Scope& own,
                                          const std::set<std::string>& hidden) const {
  std::vector<size_t> needs;
  for (const auto& [word, is_called] : statement.words) {
    for (size_t at = 0, end = 0; at < word.size(); at = std::max(end, at + 1)) {
      for (end = std::min(word.size(), at + longest_shared_name); end > at; --end) {
        const std::string name = word.substr(at, end - at);
        if (statement.parameters.contains(name) || hidden.contains(name)) break;
        if (const auto found = own.find(name); found != own.end()) {
          needs.push_back(found->second);
          break;
        }
        const auto found = shared_.find(name);
        // A function's name is still a slider where it is not called.
        if (found != shared_.end() &&
            (statements_[found->second].parameters.empty() || (is_called && end == word.size()))) {
          needs.push_back(found->second);
          break;
        }
        if (is_known_name(name) || find_function(name) != nullptr) break;
      }
    }
  }
  return needs;
}

// Each comes after those that it needs. Of a circle of definitions one then comes too early, and the reader says so.
std::string Definitions::text_of(const std::vector<size_t>& wanted, const std::set<std::string>& hidden) const {
  std::string text;
  std::set<size_t> seen;
  const std::function<void(size_t)> write = [&](size_t number) {
    if (seen.size() == most_borrowed || !seen.insert(number).second) return;
    const Statement& statement = statements_[number];
    Scope own;
    for (size_t at = statement.first; at < number; ++at) own[statements_[at].name] = at;
    for (const size_t need : needs_of(statement, own, hidden)) write(need);
    text += statement.text + "\n;";
  };
  std::ranges::for_each(wanted, write);
  return text;
}

std::string Definitions::lent_to(std::string_view formula, Dialect dialect, std::string_view start) const {
  const std::string_view own = own_text(formula);
  if (shared_.empty()) return std::string(own);
  std::set<std::string> variables =
      is_iterated(dialect) ? std::set<std::string>{"c", "C", "iter", "pixel"} : std::set<std::string>();
  if (dialect == Dialect::colour) variables.insert(colour_words().begin(), colour_words().end());
  std::set<std::string> hidden = variables;
  for (const Statement& statement : statements_of(own_text(start))) hidden.insert(statement.name);
  const std::vector<Statement> statements = statements_of(own);
  for (const Statement& statement : statements) hidden.insert(statement.name);
  std::vector<size_t> wanted;
  for (const Statement& statement : statements) {
    for (const size_t need : needs_of(statement, {}, hidden)) wanted.push_back(need);
  }
  return wanted.empty() ? std::string(own) : text_of(wanted, variables).append(borrowed_mark).append(own);
}

}  // namespace fieldscope
