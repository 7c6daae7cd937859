#include "core/formula/reader/builtins.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

#include "core/base/text.h"
#include "core/formula/reader/called_functions.h"
#include "core/formula/reader/spellings.h"

namespace fieldscope {
namespace {

NodeId inverse(Builder& b, NodeId u) { return b.make(Op::divide, b.number(1), u); }

NodeId logarithm(Builder& b, NodeId u, NodeId base) {
  const NodeId natural = b.make(Op::log, u);
  return b[base].op == Op::euler ? natural : b.make(Op::divide, natural, b.make(Op::log, base));
}

NodeId truncated(Builder& b, NodeId u) {
  const NodeId whole = b.make(Op::floor, b.make(Op::abs, u));
  return b.make(Op::multiply, b.make(Op::sign, u), whole);
}

NodeId clamped(Builder& b, NodeId u, NodeId low, NodeId high) { return b.make(Op::min, b.make(Op::max, u, low), high); }

template <Op Function>
NodeId one_over(Builder& b, Arguments u) {
  return inverse(b, b.make(Function, u[0]));
}

template <Op Function>
NodeId of_one_over(Builder& b, Arguments u) {
  return b.make(Function, inverse(b, u[0]));
}

template <Op Top, Op Bottom>
NodeId quotient(Builder& b, Arguments u) {
  const NodeId top = b.make(Top, u[0]);
  return b.make(Op::divide, top, b.make(Bottom, u[0]));
}

template <int Base>
NodeId log_to(Builder& b, Arguments u) {
  return logarithm(b, u[0], b.number(Base));
}

NodeId log_of(Builder& b, Arguments u) { return u.size() == 1 ? b.make(Op::log, u[0]) : logarithm(b, u[0], u[1]); }
NodeId exp2_of(Builder& b, Arguments u) { return b.make(Op::power, b.number(2), u[0]); }
NodeId root_of(Builder& b, Arguments u) { return b.make(Op::power, u[0], inverse(b, u[1])); }
NodeId trunc_of(Builder& b, Arguments u) { return truncated(b, u[0]); }
NodeId fract_of(Builder& b, Arguments u) { return b.make(Op::mod, u[0], b.number(1)); }
NodeId clamp_of(Builder& b, Arguments u) { return clamped(b, u[0], u[1], u[2]); }
NodeId factorial_of(Builder& b, Arguments u) { return b.make(Op::gamma, b.make(Op::add, u[0], b.number(1))); }
NodeId previous_of(Builder& b, Arguments u) { return b[u[0]].is(Variable::z) ? b.make(Variable::previous_z) : no_node; }

NodeId atan_of(Builder& b, Arguments u) {
  return u.size() == 1 ? b.make(Op::atan, u[0]) : b.make(Op::atan2, u[0], u[1]);
}

NodeId acot_of(Builder& b, Arguments u) {
  const NodeId two = b.number(2);
  const NodeId right_angle = b.make(Op::divide, b.make(Op::pi), two);
  return b.make(Op::subtract, right_angle, b.make(Op::atan, u[0]));
}

NodeId heaviside_of(Builder& b, Arguments u) {
  const NodeId doubled = b.make(Op::add, b.make(Op::sign, u[0]), b.number(1));
  return b.make(Op::divide, doubled, b.number(2));
}

NodeId rem_of(Builder& b, Arguments u) {
  const NodeId whole = truncated(b, b.make(Op::divide, u[0], u[1]));
  return b.make(Op::subtract, u[0], b.make(Op::multiply, u[1], whole));
}

NodeId mix_of(Builder& b, Arguments u) {
  return b.make(Op::add, u[0], b.make(Op::multiply, b.make(Op::subtract, u[1], u[0]), u[2]));
}

NodeId complex_of(Builder& b, Arguments u) {
  return b.make(Op::add, u[0], b.make(Op::multiply, u[1], b.make(Op::imaginary_unit)));
}

constexpr Op composite = Op::undefined;

// The table of operations names the rest. Where it names one of these too, this row holds.
constexpr Builtin special_functions[] = {
    {"log", composite, 1, 2, log_of},
    {"min fmin minimum", Op::min, 2, Builtin::any_number},
    {"max fmax maximum", Op::max, 2, Builtin::any_number},
    {"hypot", Op::hypot, 2, Builtin::any_number},
    {"atan arctan arctg", Op::atan, 1, 2, atan_of},
    {"sec", composite, 1, 1, one_over<Op::cos>},
    {"csc cosec", composite, 1, 1, one_over<Op::sin>},
    {"cot ctg", composite, 1, 1, quotient<Op::cos, Op::sin>},
    {"sech", composite, 1, 1, one_over<Op::cosh>},
    {"csch", composite, 1, 1, one_over<Op::sinh>},
    {"coth", composite, 1, 1, one_over<Op::tanh>},
    {"asec arcsec", composite, 1, 1, of_one_over<Op::acos>},
    {"acsc arccsc", composite, 1, 1, of_one_over<Op::asin>},
    {"acot arccot", composite, 1, 1, acot_of},
    {"asech arcsech", composite, 1, 1, of_one_over<Op::acosh>},
    {"acsch arccsch", composite, 1, 1, of_one_over<Op::asinh>},
    {"acoth arccoth", composite, 1, 1, of_one_over<Op::atanh>},
    {"log10 lg", composite, 1, 1, log_to<10>},
    {"log2", composite, 1, 1, log_to<2>},
    {"exp2", composite, 1, 1, exp2_of},
    {"factorial", composite, 1, 1, factorial_of},
    {"loggamma", Op::lgamma},
    {"heaviside", composite, 1, 1, heaviside_of},
    {"nthroot root", composite, 2, 2, root_of},
    {"trunc fix", composite, 1, 1, trunc_of},
    {"fract frac", composite, 1, 1, fract_of},
    {"fmod rem", composite, 2, 2, rem_of},
    {"clamp clip", composite, 3, 3, clamp_of},
    {"mix lerp", composite, 3, 3, mix_of},
    {"complex", composite, 2, 2, complex_of},
    {"prev", composite, 1, 1, previous_of},
    {"if where ifelse", Op::select, 2, 3, nullptr, 1},
    {"logical_and", Op::both, 2, 2, nullptr, 2},
    {"logical_or", Op::either, 2, 2, nullptr, 2},
};

// Common names come first, since the first of equally likely names is the one suggested.
const std::vector<Builtin>& functions() {
  static const auto all = [] {
    std::vector<Builtin> list;
    for (const OpNames& row : operation_names) {
      const auto count = static_cast<size_t>(operand_count(row.op));
      if (!row.spellings.empty() && !is_called_function(row.op) && !is_tally(row.op))
        list.push_back({row.spellings, row.op, count, count});
    }
    list.insert(list.end(), std::begin(special_functions), std::end(special_functions));
    return list;
  }();
  return all;
}

constexpr std::string_view constants[] = {"pi", "e", "tau", "m_pi", "m_e", "nan", "undefined"};

std::string_view first_name(const Builtin& function) { return function.names.substr(0, function.names.find(' ')); }

// The functions and the Greek letters.
const std::vector<std::string_view>& suggestions() {
  static const auto all = [] {
    std::vector<std::string_view> names;
    for (const Builtin& function : functions()) {
      for (const std::string_view alias : split(function.names, ' ')) names.push_back(alias);
    }
    for (const auto& letter : spellings::greek) names.push_back(letter.ascii);
    return names;
  }();
  return all;
}

}  // namespace

NodeId Builtin::apply(Builder& builder, Arguments arguments) const {
  if (lower) return lower(builder, arguments);
  if (arguments.size() == 1) return builder.make(op, arguments[0]);
  NodeId result = arguments[0];
  for (const NodeId argument : arguments.subspan(1)) result = builder.make(op, result, argument);
  return result;
}

const Builtin* find_function(std::string_view name) {
  static const auto by_name = [] {
    std::map<std::string_view, const Builtin*> index;
    for (const Builtin& function : functions()) {
      for (const std::string_view alias : split(function.names, ' ')) index[alias] = &function;
    }
    return index;
  }();
  if (name.size() < 2 || name.size() > Builtin::longest_name) return nullptr;
  const auto found = by_name.find(lower_case(name));
  return found == by_name.end() ? nullptr : found->second;
}

const Builtin* find_inverse(const Builtin& function) {
  return find_function("arc" + std::string(first_name(function)));
}

NodeId make_constant(Builder& builder, std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "pi" || lower == "m_pi") return builder.make(Op::pi);
  if (lower == "e" || lower == "m_e") return builder.make(Op::euler);
  if (lower == "nan" || lower == "undefined") return builder.make(Op::undefined);
  if (lower != "tau") return no_node;
  const NodeId two = builder.number(2);
  return builder.make(Op::multiply, two, builder.make(Op::pi));
}

bool is_greek(std::string_view name) {
  return std::ranges::find(spellings::greek, lower_case(name), &spellings::OfText::ascii) != std::end(spellings::greek);
}

bool is_known_name(std::string_view name) {
  static const auto known = [] {
    std::unordered_set<std::string_view> names(std::begin(constants), std::end(constants));
    names.insert(suggestions().begin(), suggestions().end());
    return names;
  }();
  return known.contains(lower_case(name));
}

size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t longest = 24;
  if (a.size() >= longest || b.size() >= longest) return longest;
  std::array<std::array<size_t, longest>, longest> cost;
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& best = cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) best = std::min(best, cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

std::string likely_name(std::string_view word) {
  const std::vector<std::string_view>& candidates = suggestions();
  const std::string lower = lower_case(word);
  if (lower == "in") return "ln";
  size_t best = lower.size() > 4 ? 3 : 2;
  std::string likely;
  for (const std::string_view name : candidates) {
    if (name.size() >= lower.size() + best || lower.size() >= name.size() + best) continue;
    if (const size_t distance = edit_distance(lower, name); distance < best) {
      best = distance;
      likely = name;
    }
  }
  // "cosine", "logarithm".
  const auto start = std::ranges::find_if(
      candidates, [&](std::string_view name) { return name.size() > 2 && lower.starts_with(name); });
  return likely.empty() && start != candidates.end() ? std::string(*start) : likely;
}

}  // namespace fieldscope
