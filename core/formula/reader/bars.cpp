#include "core/formula/reader/bars.h"

#include "core/formula/reader/builtins.h"

namespace fieldscope {
namespace {

// A bar after an operand is the doubtful one. The first of these readings that pairs up all bars wins.
enum class Reading {
  closes_if_it_can,  // |x||y|
  opens_if_it_can,   // |x-2|y||
  double_bar_is_or,  // x<1||y<1. With a space after it, that is so in every reading.
  any_bar_is_or,     // x<1 | y<1
};

// The bars between two comparisons or commas, within one pair of brackets.
struct Stretch {
  std::vector<size_t> bars;
  bool has_logic = false;
};

bool follows_operand(const Tokens& tokens, size_t at) {
  if (at == 0) return false;
  const Token& before = tokens[at - 1];
  return ends_operand(before.sign) && !(before.sign == Sign::word && find_function(before.text));
}

bool pair_up(Tokens& tokens, const std::vector<size_t>& bars, Reading reading) {
  size_t depth = 0;
  for (size_t i = 0; i < bars.size(); ++i) {
    Token& bar = tokens[bars[i]];
    const bool doubled = i + 1 < bars.size() && tokens[bars[i + 1]].begin == bar.end;
    const bool spaced = doubled && tokens[bars[i + 1] + 1].begin > tokens[bars[i + 1]].end;
    const bool may_be_or =
        spaced || reading == Reading::any_bar_is_or || (reading == Reading::double_bar_is_or && doubled);
    const bool may_open = reading == Reading::opens_if_it_can && starts_operand(tokens[bars[i] + 1].sign) && !doubled &&
                          bars.size() - i > depth + 1;
    const bool after_operand = follows_operand(tokens, bars[i]);
    if (after_operand && depth == 0 && may_be_or) {
      bar.sign = Sign::logical_or;
      if (doubled) tokens[bars[++i]].sign = Sign::logical_or;
    } else {
      bar.sign = after_operand && depth > 0 && !may_open ? Sign::close_bar : Sign::open_bar;
    }
    depth += depth_change(bar.sign);
  }
  return depth == 0;
}

void settle(Tokens& tokens, std::vector<size_t>& bars) {
  using enum Reading;
  for (const Reading reading : {closes_if_it_can, opens_if_it_can, double_bar_is_or, any_bar_is_or, closes_if_it_can}) {
    if (pair_up(tokens, bars, reading)) break;
  }
  bars.clear();
}

}  // namespace

void resolve_bars(Tokens& tokens) {
  std::vector<Stretch> open(1);
  bool after_condition = false;
  for (size_t at = 0; at < tokens.size(); ++at) {
    Sign& sign = tokens[at].sign;
    const bool was_after_condition = after_condition;
    after_condition = false;
    if (sign == Sign::bar && was_after_condition && open.back().bars.empty()) {
      sign = Sign::logical_or;
      if (tokens[at + 1].sign == Sign::bar) tokens[at + 1].sign = Sign::logical_or;
    }
    if (sign == Sign::bar) {
      open.back().bars.push_back(at);
    } else if (opens(sign)) {
      if (open.size() > Formula::max_nesting) refuse_nesting(tokens[at]);
      open.emplace_back();
    } else if (closes(sign) && open.size() > 1) {
      after_condition = sign == Sign::close_round && open.back().has_logic;
      settle(tokens, open.back().bars);
      open.pop_back();
    } else if (sign >= Sign::less && sign <= Sign::comma) {
      settle(tokens, open.back().bars);
      open.back().has_logic = sign <= Sign::logical_not;
    }
  }
  for (Stretch& stretch : open) settle(tokens, stretch.bars);

  Tokens merged;
  for (Token& token : tokens) {
    if (token.sign == Sign::logical_or && !merged.empty() && merged.back().sign == Sign::logical_or &&
        merged.back().end == token.begin) {
      merged.back().end = token.end;
    } else {
      merged.push_back(std::move(token));
    }
  }
  tokens = std::move(merged);
}

}  // namespace fieldscope
