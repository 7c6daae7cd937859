#include <algorithm>

#include "core/base/text.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/spellings.h"

namespace fieldscope {
namespace {

bool is_cases(const Token& environment) { return environment.text == "cases" || environment.text == "dcases"; }

class EnvironmentReader {
 public:
  Tokens read(Tokens tokens) {
    for (Token& token : tokens) {
      if (token.sign == Sign::begin_environment) {
        begin(token);
      } else if (token.sign == Sign::end_environment) {
        end(token);
      } else if (open_.empty()) {
        result_.push_back(std::move(token));
      } else {
        add_inner(std::move(token));
      }
    }
    if (!open_.empty()) refuse(open_.back(), "this environment is never ended");
    return std::move(result_);
  }

 private:
  bool follows(Sign sign) const { return !result_.empty() && result_.back().sign == sign; }
  void drop(Sign sign) {
    if (follows(sign)) result_.pop_back();
  }
  void add(Sign sign, const Token& place) { result_.push_back({sign, place.begin, place.end}); }

  void begin(const Token& token) {
    if (!is_cases(token) && std::ranges::count(spellings::latex_displays, token.text) == 0) {
      refuse(token, quoted_excerpt(token.text) + " is not a LaTeX environment that Fieldscope reads");
    }
    if (is_cases(token)) add(Sign::open_round, token);
    open_.push_back(token);
  }

  void end(const Token& token) {
    if (open_.empty() || open_.back().text != token.text) refuse(token, "this ends no environment");
    open_.pop_back();
    drop(Sign::keyword_else);
    drop(Sign::comma);
    if (is_cases(token)) add(Sign::close_round, token);
  }

  // A row of cases, "a & c \\", becomes "a if c else".
  void add_inner(Token token) {
    const bool in_cases = is_cases(open_.back());
    if (token.text == "&") {
      drop(Sign::comma);
      if (in_cases) add(Sign::keyword_if, token);
    } else if (token.sign == Sign::line_break) {
      if (token.text != "\\\\") return;
      drop(Sign::comma);
      add(in_cases ? Sign::keyword_else : Sign::line_break, token);
    } else if (in_cases && follows(Sign::keyword_if)) {
      if (token.sign == Sign::keyword_else || token.text == "otherwise") return result_.pop_back();
      if (token.sign != Sign::keyword_if && token.sign != Sign::keyword_where) result_.push_back(std::move(token));
    } else {
      result_.push_back(std::move(token));
    }
  }

  Tokens result_, open_;
};

}  // namespace

Tokens without_environments(Tokens tokens) { return EnvironmentReader().read(std::move(tokens)); }

}  // namespace fieldscope
