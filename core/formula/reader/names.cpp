#include "core/formula/reader/names.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/colour_words.h"
#include "core/formula/reader/doubts.h"
#include "core/formula/reader/notations.h"

namespace fieldscope {
namespace {

// A product of so many parameters without a sign between them is more likely a word.
constexpr size_t letters_of_a_word = 4;
// Names run together, as in "xsinx", are short. Longer words are looked up whole.
constexpr size_t longest_split = 32;

bool is_previous_z(const std::string& lower) { return lower == "zprev" || lower == "z_prev" || lower == "z_n-1"; }
bool is_coordinate(const std::string& lower) { return lower == "x" || lower == "y" || lower == "z"; }

// Where the digits or the subscript that belong to the name before `at` end.
size_t end_of_suffix(const Token& word, size_t at) {
  const std::string& text = word.text;
  if (at < text.size() && text[at] == '_') {
    if (word.whole || at + 1 == text.size() || !is_digit(text[at + 1])) return text.size();
    ++at;
  }
  while (at < text.size() && is_digit(text[at])) ++at;
  return at;
}

}  // namespace

bool is_infinity(const std::string& name) { return lower_case(name) == "inf" || lower_case(name) == "infinity"; }

std::string canonical_name(const std::string& name) {
  const std::string lower = lower_case(name);
  return is_coordinate(lower) || lower == "theta" ? lower : name;
}

void Names::make_way_for(const Token& name) {
  const std::string key = canonical_name(name.text);
  if (parameters_.contains(key)) {
    refuse(name, quoted_excerpt(key) + " is used before it is defined; put its definition first" +
                     (dialect_ == Dialect::map ? ", or give it a first value in the start" : ""));
  }
  longest_name_ = std::max(longest_name_, key.size());
  values_.erase(key);
  functions_.erase(key);
}

void Names::define(const Token& name, NodeId value) {
  make_way_for(name);
  values_[canonical_name(name.text)] = value;
}

void Names::define(const Token& name, UserFunction function) {
  make_way_for(name);
  functions_[canonical_name(name.text)] = std::move(function);
}

void Names::set_locals(TokenSpan names, std::span<const NodeId> values) {
  locals_.clear();
  for (size_t i = 0; i < names.size(); ++i) {
    longest_name_ = std::max(longest_name_, names[i].text.size());
    if (!locals_.emplace(canonical_name(names[i].text), values[i]).second) {
      refuse(names[i], quoted_excerpt(names[i].text) + " names two arguments");
    }
  }
}

void Names::bind(const Token& name, NodeId value) {
  longest_name_ = std::max(longest_name_, name.text.size());
  bound_.emplace_back(canonical_name(name.text), value);
}

bool Names::is_bound(const std::string& key) const {
  return std::ranges::any_of(bound_, [&](const auto& entry) { return entry.first == key; });
}

void Names::leave_start(std::span<const std::string> state) {
  values_.erase("z");
  for (int number = 0; number < std::ssize(state); ++number) {
    if (values_.contains(state[number])) values_[state[number]] = builder_.make(state_variable(number));
  }
  parameters_.clear();
  doubts_.clear();
}

NodeId Names::mention(Mention mention) {
  const NodeId id = builder_.make(free_variable(static_cast<int>(mentions_->size())));
  return mentions_->emplace_back(std::move(mention)).is_condition ? builder_.make(Op::not_equal, id, id) : id;
}

bool Names::is_complex(NodeId value) const {
  const Graph& graph = builder_.graph();
  return is_iterated(dialect_) || graph.uses(value, Variable::z) || graph.uses(value, Op::imaginary_unit);
}

bool Names::is_defined(const std::string& name) const {
  if (locals_.empty() && values_.empty() && functions_.empty() && bound_.empty()) return false;
  const std::string key = canonical_name(name);
  return is_bound(key) || locals_.contains(key) || values_.contains(key) || functions_.contains(key);
}

const UserFunction* Names::user_function(const std::string& name) const {
  const std::string key = canonical_name(name);
  const auto found = functions_.find(key);
  return found == functions_.end() || locals_.contains(key) || is_bound(key) ? nullptr : &found->second;
}

NodeId Names::variable(const std::string& lower) {
  if (lower == "i") return builder_.make(Op::imaginary_unit);
  if (lower == "z") return builder_.make(Variable::z);
  if (!is_iterated(dialect_))
    return lower == "x" ? builder_.make(Variable::x) : lower == "y" ? builder_.make(Variable::y) : no_node;
  if (lower == "x" || lower == "y") return builder_.make(lower == "x" ? Op::re : Op::im, builder_.make(Variable::z));
  if (lower == "z_n") return builder_.make(Variable::z);
  if (lower == "c") return builder_.make(Variable::c);
  if (lower == "iter") return builder_.make(Variable::iter);
  if (lower == "pixel") return builder_.make(Variable::pixel);
  if (const auto word = colour_variable(lower); word && dialect_ == Dialect::colour) return builder_.make(*word);
  return is_previous_z(lower) ? builder_.make(Variable::previous_z) : no_node;
}

NodeId Names::value(const Token& name) {
  const std::string key = canonical_name(name.text);
  for (const auto& [bound, id] : std::views::reverse(bound_)) {
    if (bound == key) return id;
  }
  for (const auto* scope : {&locals_, &values_}) {
    if (const auto found = scope->find(key); found != scope->end()) return found->second;
  }
  const std::string lower = lower_case(key);
  if (const NodeId id = variable(lower); id != no_node) return id;
  if (const NodeId id = make_constant(builder_, key); id != no_node) return id;
  if (is_previous_z(lower)) refuse(name, "only an iterated map has a previous z");
  if (key.find_first_of("+-") != std::string::npos) refuse(name, "the only step that a subscript can name is z_{n-1}");
  if (key.size() == 2 && is_coordinate(lower.substr(0, 1)) && key[1] >= '2' && key[1] <= '9') {
    const std::string letter = key.substr(0, 1), digit = key.substr(1);
    refuse(name, quoted_excerpt(key) + " is ambiguous: write " + letter + "^" + digit + " for a power, " + digit +
                     letter + " for a product or " + letter + "_" + digit + " for a parameter");
  }
  parameters_.insert(key);
  return builder_.parameter(key);
}

// Sign::word if the name is not known.
Sign Names::kind_of(const std::string& name) const {
  if (is_defined(name)) return user_function(name) ? Sign::function : Sign::value;
  if (is_known_name(name)) return find_function(name) ? Sign::function : Sign::value;
  const std::string lower = lower_case(name);
  if (dialect_ == Dialect::colour && find_tally(lower) != nullptr) return Sign::function;
  if (dialect_ == Dialect::colour && colour_variable(lower)) return Sign::value;
  const bool is_of_orbit = is_iterated(dialect_) && (lower == "iter" || lower == "pixel");
  return is_of_orbit || is_previous_z(lower) ? Sign::value : Sign::word;
}

bool Names::is_parameter_letter(const Token& piece) const {
  if (piece.sign != Sign::value || piece.text.size() != 1 || is_defined(piece.text)) return false;
  const std::string_view variables = is_iterated(dialect_) ? "xyzeic" : "xyzei";
  return variables.find(lower_case(piece.text)) == std::string_view::npos;
}

// Takes the longest known name at each place, or else one letter.
Tokens Names::split(const Token& word) const {
  const std::string& text = word.text;
  Tokens pieces;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    Sign sign = Sign::word;
    for (end = std::min(text.size(), at + longest_name_); end > at; --end) {
      const std::string name = text.substr(at, end - at);
      // "exp2x" is exp(2x), and "xi" within a word is x times i.
      const bool doubtful = end < text.size() ? name == "exp2" || name == "xi" : name == "xi" && at > 0;
      if (!doubtful) sign = kind_of(name);
      if (sign != Sign::word) break;
    }
    if (sign == Sign::word && is_digit(text[at])) {
      sign = Sign::number;
      end = std::min(text.find_first_not_of("0123456789", at), text.size());
    } else if (sign != Sign::function ||
               (end < text.size() && text[end] == '_' && is_greek(text.substr(at, end - at)))) {
      if (!is_letter(text[at]) && sign == Sign::word) refuse_word(word, "", false);
      sign = Sign::value;
      end = end_of_suffix(word, std::max(end, at + 1));
    }
    const bool as_typed = word.end - word.begin == text.size();
    pieces.push_back({sign, as_typed ? word.begin + at : word.begin, as_typed ? word.begin + end : word.end,
                      text.substr(at, end - at)});
  }
  return pieces;
}

void Names::refuse_word(const Token& word, const std::string& likely, bool called) const {
  std::string suggestion = likely;
  const auto consider = [&](const std::string& name) {
    if (name.size() > 2 && edit_distance(lower_case(word.text), lower_case(name)) <= 1) suggestion = name;
  };
  for (const char* name : {"besselj", "bessely", "lambertw", "binomial", "integral", "product"}) consider(name);
  if (dialect_ == Dialect::colour) std::ranges::for_each(colour_words(), consider);
  for (const auto& entry : values_) consider(entry.first);
  for (const auto& entry : functions_) consider(entry.first);
  if (!called && (find_called_function(word.text) != nullptr || !loop_called(word.text).empty()))
    refuse(word, quoted_excerpt(word.text) + " needs its arguments in brackets");
  refuse(word, quoted_excerpt(word.text) + (called ? " is not a known function" : " is not a known name") +
                   (suggestion.empty() ? "; define it on an earlier line, or put * between the factors of a product"
                                       : "; did you mean " + suggestion + "?"));
}

void Names::check_split(const Token& word, const Tokens& pieces, const Token& next) {
  if (next.sign == Sign::word &&
      std::ranges::any_of(pieces, [&](const Token& piece) { return is_parameter_letter(piece); }) &&
      word.text.size() + next.text.size() > 2 && find_function(word.text + next.text) && !find_function(next.text)) {
    refuse_word({Sign::word, word.begin, next.end, word.text + " " + next.text}, lower_case(word.text + next.text),
                false);
  }
  const bool called = next.sign == Sign::open_round;
  const bool applied = !called && starts_operand(next.sign);
  if (pieces.size() == 1 || !checked_words_.insert(word.text + (called ? "(" : applied ? " " : "")).second) return;

  const auto free =
      static_cast<size_t>(std::ranges::count_if(pieces, [&](const Token& p) { return is_parameter_letter(p); }));
  const bool has_function = std::ranges::count(pieces, Sign::function, &Token::sign) > 0;
  const bool ends_in_function = pieces.back().sign == Sign::function;
  const bool only_letters = pieces.size() == word.text.size();
  const std::string likely = free > 0 || (called && has_function) ? likely_name(word.text) : "";
  const bool is_close = !likely.empty() && edit_distance(lower_case(word.text), likely) <= 1;

  bool is_slip = free >= letters_of_a_word || (only_letters && is_close && word.text.size() > 3);
  if (called && !ends_in_function) {
    is_slip =
        is_slip || free >= 2 || (is_close && (word.text.size() > 2 || likely == "ln")) || (has_function && free > 0);
  }
  if (called && ends_in_function) is_slip = is_slip || free >= 3 || (free == 2 && is_close);
  if (applied) is_slip = is_slip || (is_close && only_letters && free >= 2 && word.text.size() > 2);
  if (!called && has_function && free >= 3) is_slip = true;
  if (is_slip) refuse_word(word, likely, called);
}

void Names::note(FormulaDoubt doubt) {
  const auto is_alike = [&](const FormulaDoubt& old) {
    return old.message == doubt.message || (old.begin < doubt.end && doubt.begin < old.end);
  };
  if (doubts_.size() < Formula::max_doubts && std::ranges::none_of(doubts_, is_alike))
    doubts_.push_back(std::move(doubt));
}

// False unless the word ends in a function that counts only before a bracket. J_0'(x) becomes J'_0(x).
bool Names::resolve_call(TokenSpan tokens, size_t& at, Tokens& resolved) const {
  const Token& word = tokens[at];
  const size_t first = word.text.size() - called_letters(tokens, at);
  const std::string name = word.text.substr(first);
  if (name.empty() || first > longest_split || is_defined(name) || is_defined(word.text)) return false;
  if (first > 0)
    std::ranges::move(split({word.sign, word.begin, word.end, word.text.substr(0, first)}),
                      std::back_inserter(resolved));
  const bool has_order = find_called_function(name) == nullptr;
  resolved.push_back({Sign::called, word.begin, word.end, has_order ? name.substr(0, 1) : name});
  if (!has_order) return true;
  while (tokens[at + 1].sign == Sign::prime) resolved.push_back(tokens[++at]);
  const std::string order = name.substr(name[1] == '_' ? 2 : 1);
  resolved.push_back({Sign::underscore, word.begin, word.end});
  resolved.push_back({is_digit(order[0]) ? Sign::number : Sign::value, word.begin, word.end, order});
  return true;
}

Tokens Names::resolve(TokenSpan tokens) {
  Tokens resolved;
  const Token none;
  std::vector<int> loop_depths;  // How many brackets stand round each loop that is open.
  int depth = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    Token token = tokens[at];
    const Token& next = at + 1 < tokens.size() ? tokens[at + 1] : none;
    depth += depth_change(token.sign);
    for (; !loop_depths.empty() && (depth <= loop_depths.back() || token.sign == Sign::end); loop_depths.pop_back())
      unbind();
    if (token.sign == Sign::loop) {
      if (next.sign != Sign::open_round || tokens[at + 2].sign != Sign::word) refuse_loop(token);
      bind(tokens[at + 2], no_node);
      loop_depths.push_back(depth);
    }
    if (token.sign != Sign::word) {
      resolved.push_back(std::move(token));
      continue;
    }
    if (resolve_call(tokens, at, resolved)) continue;
    const std::string lower = lower_case(token.text);
    const bool called = next.sign == Sign::open_round;
    token.sign = kind_of(token.text);
    if (!is_defined(token.text)) {
      if (is_infinity(lower) && bound_.empty()) refuse(token, "infinity is not a number; leave that bound out");
      if (is_infinity(lower)) token.sign = Sign::value;
      const bool is_primed = next.sign == Sign::prime;
      if (lower == "gamma" && !is_primed && (!called || (token.whole && token.text == lower))) token.sign = Sign::value;
      if (lower == "where" && at > 0 && ends_operand(resolved.back().sign)) token.sign = Sign::keyword_where;
      if (lower == "mod" && !called && at > 0) token.sign = Sign::percent;
      // C's sinf, powf and the like.
      if (token.sign == Sign::word && called && lower.ends_with('f') &&
          find_function(lower.substr(0, lower.size() - 1))) {
        token = {Sign::function, token.begin, token.end, lower.substr(0, lower.size() - 1)};
      }
    }
    if (token.sign != Sign::word) {
      resolved.push_back(std::move(token));
      continue;
    }
    if (token.text.size() > longest_split) refuse_word(token, "", called);
    const Tokens pieces = split(token);
    check_split(token, pieces, next);
    if (lower == "sinc" && !is_iterated(dialect_))
      note(
          {"'sinc' without brackets is read as the sine of c; write sinc(x) for the function", token.begin, token.end});
    if (looks_like_a_word(pieces, next, *this)) note(doubt_about_word(token, pieces));
    resolved.insert(resolved.end(), pieces.begin(), pieces.end());
    if (resolved.size() > Formula::max_text_bytes) refuse_size();
  }
  for (FormulaDoubt& doubt : doubts_about_phrases(resolved, *this)) note(std::move(doubt));
  return resolved;
}

}  // namespace fieldscope
