#include "core/formula/reader/parser.h"

#include <utility>

#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/colour_words.h"
#include "core/formula/reader/notations.h"
#include "core/formula/reader/token_cursor.h"
#include "core/formula/reader/typed_derivative.h"

namespace fieldscope {
namespace {

// The parameter that stands for a function's argument while it is differentiated.
constexpr std::string_view differentiated = "#'";

// How tightly an operator binds.
enum class Level { none, choice, either, both, comparison, sum, product, power };

constexpr Level tighter(Level level) { return static_cast<Level>(int(level) + 1); }

Level level_of(Sign sign) {
  if (sign == Sign::question || sign == Sign::keyword_if) return Level::choice;
  if (sign == Sign::logical_or) return Level::either;
  if (sign == Sign::logical_and) return Level::both;
  if (is_comparison(sign)) return Level::comparison;
  if (sign >= Sign::plus && sign <= Sign::plus_minus) return Level::sum;
  return (sign >= Sign::times && sign <= Sign::percent) || starts_operand(sign) ? Level::product : Level::none;
}

class Parser : TokenCursor {
 public:
  Parser(TokenSpan tokens, std::string_view text, Names& names, Builder& builder)
      : TokenCursor(tokens, text), names_(names), build_(builder) {}

  NodeId statement() {
    NodeId result = no_node;
    if (compares_with_choice()) {
      const NodeId left = number(Level::sum);
      const Sign sign = next().sign;
      result = compare({sign, left, number(Level::choice)});
    } else {
      result = expression(Level::choice);
    }
    while (peek().sign == Sign::comma || peek().sign == Sign::keyword_where) {
      if (follows(Sign::number) && peek(1).sign == Sign::number && peek(1).begin == peek().end) {
        refuse(peek(), "write decimals with a point, as in 1.5");
      }
      next();
      result = build_.restricted(result, condition(Level::either));
    }
    if (peek().sign != Sign::end) refuse_unexpected();
    refuse_infinity();
    return result;
  }

 private:
  struct Comparison {
    Sign sign = Sign::end;
    NodeId left = no_node, right = no_node;
  };

  // In "y = x<0 ? a : b" the first comparison is not a part of the condition.
  bool compares_with_choice() const {
    int depth = 0, comparisons = 0;
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const Sign sign = tokens_[at].sign;
      depth += depth_change(sign);
      if (is_comparison(sign) && comparisons > 0) ++comparisons;
      if (depth > 0) continue;
      if (sign == Sign::question) return comparisons > 1;
      if (comparisons < 2 && (sign == Sign::logical_and || sign == Sign::logical_or || sign == Sign::keyword_if)) break;
      if (is_comparison(sign) && comparisons == 0) {
        if (sign != Sign::equal && !(at == 1 && canonical_name(tokens_[0].text) == "y")) break;
        comparisons = 1;
      }
    }
    return false;
  }

  NodeId number(Level level) { return build_.as_number(expression(level)); }

  NodeId condition(Level level) {
    const Token& first = peek();
    return as_condition(expression(level), first);
  }

  NodeId as_condition(NodeId id, const Token& first) const {
    if (!build_.is_truth(id)) refuse_since(first, "expected a condition here, such as x > 0");
    return id;
  }

  NodeId compare(const Comparison& comparison) {
    const auto [sign, left, right] = comparison;
    switch (sign) {
      case Sign::less: return build_.make(Op::less, left, right);
      case Sign::less_equal: return build_.make(Op::less_equal, left, right);
      case Sign::greater: return build_.make(Op::less, right, left);
      case Sign::greater_equal: return build_.make(Op::less_equal, right, left);
      default: return build_.make(sign == Sign::equal ? Op::equal : Op::not_equal, left, right);
    }
  }

  NodeId expression(Level lowest) {
    const Token& first = peek();
    NodeId left = signed_factor();
    Comparison last;
    for (Level level; (level = level_of(peek().sign)) >= lowest;) {
      if (level == Level::choice) return choice(left, first, last);
      if (level == Level::comparison) {
        const bool chained = last.sign != Sign::end;
        last = {next().sign, chained ? last.right : build_.as_number(left), number(Level::sum)};
        left = chained ? build_.make(Op::both, left, compare(last)) : compare(last);
      } else if (level < Level::comparison) {
        as_condition(left, first);
        next();
        left = build_.make(level == Level::both ? Op::both : Op::either, left, condition(tighter(level)));
      } else {
        left = starts_operand(peek().sign) ? implicit_product(left) : arithmetic(build_.as_number(left));
      }
    }
    return left;
  }

  NodeId arithmetic(NodeId left) {
    const Sign sign = next().sign;
    const NodeId right = number(tighter(level_of(sign)));
    switch (sign) {
      case Sign::plus: return build_.make(Op::add, left, right);
      case Sign::minus: return build_.make(Op::subtract, left, right);
      case Sign::plus_minus: return build_.make(Op::add, left, with_either_sign(right));
      case Sign::times: return build_.make(Op::multiply, left, right);
      case Sign::over: return build_.make(Op::divide, left, right);
      case Sign::floor_over: return build_.make(Op::floor, build_.make(Op::divide, left, right));
      default: return build_.make(Op::mod, left, right);
    }
  }

  NodeId with_either_sign(NodeId id) { return build_.make(Op::multiply, build_.parameter(either_sign), id); }

  NodeId implicit_product(NodeId left) {
    if (peek().sign == Sign::number && (follows(Sign::number) || follows(Sign::value))) {
      refuse_token(peek(), " needs an operator before it, such as * or ^");
    }
    const bool braced = peek().sign == Sign::open_brace;
    const NodeId right = build_.as_number(factor());
    const Node node = build_[right];
    if (braced && node.op == Op::select && build_[node.c].op == Op::undefined && node.b == build_.number(1)) {
      return build_.restricted(left, node.a);
    }
    return build_.make(Op::multiply, build_.as_number(left), right);
  }

  // "c ? a : b" and "a if c else b", from the sign after `left`.
  NodeId choice(NodeId left, const Token& first, Comparison last) {
    const Nested nested(*this);
    NodeId test = left, chosen = left;
    if (peek().sign == Sign::question) {
      as_condition(test, first);
      const Token& question = next();
      chosen = expression(Level::choice);
      if (!take(Sign::colon)) refuse_token(question, " needs a ':' and a second value");
    } else {
      next();
      test = condition(Level::either);
      if (!take(Sign::keyword_else)) return build_.restricted(chosen, test);
    }
    const NodeId other = expression(Level::choice);
    if (build_.is_truth(chosen) && !build_.is_truth(other) && last.sign != Sign::end && chosen == compare(last)) {
      last.right = build_.make(Op::select, test, last.right, other);
      return compare(last);
    }
    return select(test, chosen, other, first);
  }

  NodeId select(NodeId test, NodeId chosen, NodeId other, const Token& first) {
    if (other == no_node) return build_.restricted(chosen, test);
    if (build_.is_truth(chosen) != build_.is_truth(other)) {
      refuse_since(first, "one branch is a number and another a relation; add brackets to show what is meant");
    }
    if (!build_.is_truth(chosen)) return build_.make(Op::select, test, chosen, other);
    const NodeId when_true = build_.make(Op::both, test, chosen);
    return build_.make(Op::either, when_true, build_.make(Op::both, build_.negation(test), other));
  }

  NodeId signed_factor() {
    const Sign sign = peek().sign;
    const bool is_not = sign == Sign::logical_not || sign == Sign::bang;
    if (!is_not && level_of(sign) != Level::sum) return factor();
    const Nested nested(*this);
    next();
    if (is_not) return build_.negation(condition(Level::comparison));
    const NodeId operand = build_.as_number(signed_factor());
    return sign == Sign::plus    ? operand
           : sign == Sign::minus ? build_.make(Op::negate, operand)
                                 : with_either_sign(operand);
  }

  NodeId factor() {
    NodeId base = primary();
    for (;;) {
      if (take(Sign::bang)) {
        base = names_.keeps_as_written() ? mention(peek(), nullptr, find_function("factorial"), {base}, 0)
                                         : apply("factorial", base);
      } else if (take(Sign::method)) {
        base = apply(tokens_[at_ - 1].text, base);
      } else if (take(Sign::degree)) {
        base = build_.make(Op::multiply, build_.as_number(base), build_.make(Op::pi));
        base = build_.make(Op::divide, base, build_.number(180));
      } else {
        return peek().sign == Sign::caret ? power(build_.as_number(base)) : base;
      }
    }
  }

  NodeId apply(std::string_view function, NodeId argument) {
    argument = build_.as_number(argument);
    return find_function(function)->apply(build_, {&argument, 1});
  }

  NodeId power(NodeId base) {
    const Nested nested(*this);
    const Token& caret = next();
    const NodeId exponent = build_.as_number(signed_factor());
    const Token& last = tokens_[at_ - 1];
    // Nobody means e^2 times x by "e^2x", but x^2y is x^2 times y.
    if (build_[base].op == Op::euler && peek().sign == Sign::value && peek().begin == last.end && !closes(last.sign)) {
      throw FormulaError("it is not clear where this exponent ends; put it in brackets", caret.begin, peek().end);
    }
    return build_.make(Op::power, base, exponent);
  }

  NodeId primary() {
    const Token& token = peek();
    if (token.sign == Sign::number) return literal();
    if (token.sign == Sign::value) return named_value();
    if (token.sign == Sign::function || token.sign == Sign::called || token.sign == Sign::keyword_if) return call();
    if (token.sign == Sign::radical) return radical();
    if (token.sign == Sign::fraction) return fraction();
    if (token.sign == Sign::loop) return loop();
    if (token.sign == Sign::derivative) return derivative();
    if (opens(token.sign)) return bracketed();
    if (token.sign != Sign::end) refuse_token(token, " needs a value before it");
    if (at_ == 0) refuse(token, "the formula is empty");
    refuse_token(tokens_[at_ - 1], " needs a value after it");
  }

  NodeId literal() {
    const Token& token = next();
    Decimal value;
    try {
      value = Decimal::parse(token.text);
    } catch (const BadInput& error) {
      refuse(token, error.what());
    }
    const NodeId id = build_.number(value);
    const Token& unit = peek();
    const bool is_imaginary = unit.sign == Sign::value && unit.begin == token.end && !names_.is_defined(unit.text) &&
                              (unit.text == "j" || (unit.text == "i" && peek(1).sign != Sign::caret)) &&
                              !(starts_operand(peek(1).sign) && peek(1).begin == unit.end);
    if (!is_imaginary) return id;
    next();
    return build_.make(Op::multiply, id, build_.make(Op::imaginary_unit));
  }

  NodeId named_value() {
    const Token& name = next();
    const bool looks_called = peek().sign == Sign::open_round && peek(1).sign == Sign::value &&
                              (peek(2).sign == Sign::close_round || peek(2).sign == Sign::comma);
    if (peek().sign == Sign::prime)
      refuse_token(name, " has no derivative, as it is not a function; define it on an earlier line");
    if (looks_called && (name.text == "f" || name.text == "g") && !names_.is_defined(name.text)) {
      refuse_token(name, " is not defined; define it on an earlier line, or write * after it for a product");
    }
    if (!is_infinity(name.text) || names_.is_defined(name.text)) return names_.value(name);
    refuse_infinity();
    infinity_ = &name;
    return build_.make(Op::infinity);
  }

  NodeId bracketed() {
    const Nested nested(*this);
    const Token& opener = next();
    NodeId inside = opener.sign == Sign::open_brace ? pieces() : expression(Level::choice);
    close(opener);
    if (opener.sign == Sign::open_bar) inside = apply("abs", inside);
    if (opener.sign == Sign::open_floor) inside = apply("floor", inside);
    if (opener.sign == Sign::open_ceil) inside = apply("ceil", inside);
    return inside;
  }

  // Desmos's {c1: a, c2: b, otherwise} and {c1, c2}, or LaTeX's plain group.
  NodeId pieces() {
    const Token& first = peek();
    std::vector<std::pair<NodeId, NodeId>> cases;
    NodeId result = no_node;
    do {
      const NodeId item = expression(Level::choice);
      if (!build_.is_truth(item)) {
        result = item;
        break;
      }
      const NodeId value = take(Sign::colon) ? expression(Level::choice) : build_.number(1);
      if (!cases.empty() && cases.back().second == value) {
        cases.back().first = build_.make(Op::either, cases.back().first, item);
      } else {
        cases.emplace_back(item, value);
      }
    } while (take(Sign::comma));
    for (size_t i = cases.size(); i-- > 0;) result = select(cases[i].first, cases[i].second, result, first);
    return result;
  }

  NodeId fraction() {
    const Token& command = next();
    NodeId parts[2];
    for (NodeId& part : parts) {
      if (peek().sign != Sign::open_brace) refuse_token(command, " needs two parts in braces");
      part = build_.as_number(bracketed());
    }
    return build_.make(command.text == "binom" ? Op::binomial : Op::divide, parts[0], parts[1]);
  }

  NodeId radical() {
    next();
    NodeId arguments[] = {no_node, peek().sign == Sign::open_square ? build_.as_number(bracketed()) : build_.number(2)};
    if (opens(peek().sign)) {
      arguments[0] = build_.as_number(bracketed());
    } else {
      const Nested nested(*this);
      arguments[0] = build_.as_number(signed_factor());
    }
    if (arguments[1] == build_.number(2)) return build_.make(Op::sqrt, arguments[0]);
    return find_function("nthroot")->apply(build_, arguments);
  }

  // The base of "log_2 x" or the exponent of "sin^2 x".
  NodeId script() {
    const Nested nested(*this);
    const bool negative = take(Sign::minus);
    const NodeId id = build_.as_number(primary());
    return negative ? build_.make(Op::negate, id) : id;
  }

  // Without brackets, an argument runs to the next operator, function or bracket: sin 2x cos y.
  std::vector<NodeId> arguments_of(const Token& name) {
    const Nested nested(*this);
    const Sign sign = peek().sign;
    if (sign == Sign::open_round || sign == Sign::open_square || sign == Sign::open_brace) {
      const Token& opener = next();
      std::vector<NodeId> arguments;
      do arguments.push_back(expression(Level::choice));
      while (take(Sign::comma));
      close(opener);
      return arguments;
    }
    if (!starts_operand(sign) && sign != Sign::minus) refuse_token(name, " is a function and needs an argument");
    NodeId argument = signed_factor();
    while (peek().sign == Sign::value || peek().sign == Sign::number || peek().sign == Sign::radical ||
           (peek().sign == Sign::open_round && build_[argument].op == Op::constant)) {
      argument = implicit_product(argument);
    }
    return {argument};
  }

  NodeId call() {
    const Token& name = next();
    const bool is_called = name.sign == Sign::called;
    const UserFunction* defined = is_called ? nullptr : names_.user_function(name.text);
    const Builtin* builtin = is_called ? find_called_function(name.text)
                             : defined ? nullptr
                             : find_tally(name.text) != nullptr
                                 ? find_tally(name.text)
                                 : find_function(name.sign == Sign::keyword_if ? "if" : name.text);
    int primes = 0;
    while (take(Sign::prime)) ++primes;
    const NodeId base = take(Sign::underscore) ? script() : no_node;
    NodeId exponent = take(Sign::caret) ? script() : no_node;
    if (exponent != no_node && build_[exponent].op == Op::negate && build_[exponent].a == build_.number(1)) {
      builtin = builtin ? find_inverse(*builtin) : nullptr;
      if (!builtin) refuse_since(name, "this could be an inverse or a reciprocal; write out the one you mean");
      exponent = no_node;
    }
    std::vector<NodeId> arguments = arguments_of(name);
    if (primes > 0 && arguments.size() > 1) refuse_since(name, "a prime needs a function of one variable");
    if (base != no_node) arguments.push_back(base);
    const bool stays = names_.keeps_as_written() && (defined || primes > 0 || builtin->lower);
    const NodeId variable = primes > 0 && !stays ? build_.parameter(differentiated) : no_node;
    const NodeId argument = variable != no_node ? build_.as_number(std::exchange(arguments[0], variable)) : no_node;
    NodeId result = stays     ? mention(name, defined, builtin, arguments, primes)
                    : defined ? expand(*defined, name, arguments)
                              : apply(*builtin, name, arguments);
    if (variable != no_node)
      result = derivative_at(build_, names_, build_.as_number(result), variable, argument, primes, name);
    return exponent == no_node ? result : build_.make(Op::power, build_.as_number(result), exponent);
  }

  NodeId mention(const Token& name, const UserFunction* defined, const Builtin* builtin,
                 const std::vector<NodeId>& arguments, int primes) {
    const std::string_view spellings = defined ? std::string_view(name.text) : builtin->names;
    return names_.mention({.name = std::string(spellings.substr(0, spellings.find(' '))),
                           .arguments = arguments,
                           .primes = primes,
                           .is_built_in = !defined,
                           .is_condition = defined && primes == 0 && build_.is_truth(defined->body.back())});
  }

  // It takes the product that follows.
  NodeId derivative() {
    const Nested nested(*this);
    const Token& sign = next();
    if (sign.text.empty() || !std::ranges::all_of(sign.text, is_digit))
      refuse(sign, "a derivative's order must be written as a whole number");
    const int order = sign.text.size() > 3 ? max_derivative_order + 1 : std::stoi(sign.text);
    if (peek().sign != Sign::value) refuse(sign, "a derivative is by a variable or a slider, and not by a function");
    const NodeId variable = names_.value(next()), body = number(Level::product);
    if (!names_.keeps_as_written()) return partial_derivative(build_, names_, body, variable, order, sign);
    return names_.mention({.name = "d", .arguments = {variable, body}, .primes = order, .is_built_in = true});
  }

  NodeId bound_of(const Token& sign) {
    const NodeId bound = number(Level::choice);
    const NodeId size = build_[bound].op == Op::negate ? build_[bound].a : bound;
    if (sign.text == "integral" && build_[size].op == Op::infinity) infinity_ = nullptr;
    refuse_infinity();
    if (!take(Sign::comma)) refuse_loop(sign);
    return bound;
  }

  void refuse_infinity() const {
    if (infinity_ != nullptr)
      refuse(*infinity_, "only an integral's bound may be infinite; use a large number or a slider");
  }

  NodeId loop() {
    const Nested nested(*this);
    const Token &sign = next(), &opener = next(), &name = next();
    if (!take(Sign::comma) && !take(Sign::equal)) refuse_loop(sign);
    refuse_infinity();
    const NodeId from = bound_of(sign), to = bound_of(sign);
    const bool stays = names_.keeps_as_written();
    const Variable fresh = at_place(sign, [&] { return fresh_index(names_.loops_open()); });
    const NodeId index = stays ? names_.mention({canonical_name(name.text)}) : build_.make(fresh);
    names_.bind(name, index);
    const NodeId body = number(Level::choice);
    names_.unbind();
    if (peek().sign == Sign::comma) refuse_loop(sign);
    close(opener);
    if (stays) return names_.mention({.name = sign.text, .arguments = {index, from, to, body}, .is_built_in = true});
    const Op op = sign.text == "sum" ? Op::sum : sign.text == "product" ? Op::product : Op::integral;
    return at_place(sign, [&] { return build_.loop({op, from, to, body, fresh}); });
  }

  NodeId expand(const UserFunction& function, const Token& name, Arguments arguments) {
    check_count(name, arguments.size(), function.parameters.size(), function.parameters.size());
    Substitution values;
    for (size_t i = 0; i < arguments.size(); ++i) values[function.parameters[i]] = build_.as_number(arguments[i]);
    return build_.substitute(function.body, std::move(values));
  }

  NodeId apply(const Builtin& function, const Token& name, std::span<NodeId> arguments) {
    check_count(name, arguments.size(), function.fewest, function.most);
    for (size_t i = 0; i < function.conditions; ++i) as_condition(arguments[i], name);
    if (function.op == Op::select)
      return select(arguments[0], arguments[1], arguments.size() > 2 ? arguments[2] : no_node, name);
    for (NodeId& argument : arguments.subspan(function.conditions)) argument = build_.as_number(argument);
    const NodeId result = at_place(name, [&] { return function.apply(build_, arguments); });
    if (result == no_node) refuse_since(name, "only z has a previous value");
    return result;
  }

  Names& names_;
  Builder& build_;
  const Token* infinity_ = nullptr;  // One that no integral has taken as its bound yet.
};

}  // namespace

NodeId parse_tokens(TokenSpan tokens, std::string_view text, Names& names, Builder& builder) {
  return Parser(tokens, text, names, builder).statement();
}

}  // namespace fieldscope
