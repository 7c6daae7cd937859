#include "core/formula/reader/builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace fieldscope {
namespace {

// Definitions and rewrites leave unused nodes behind, so the exact limits apply only to the finished graph.
constexpr size_t max_working_nodes = 2 * Formula::max_nodes;
constexpr size_t max_working_parameters = 2 * Formula::max_parameters;
// Expanding a function can take long without adding a node.
constexpr size_t max_steps = 20 * Formula::max_nodes;

// Beyond these an exponent goes to Op::power.
constexpr std::int64_t max_literal = 1'000'000;
constexpr std::int64_t max_root = 1'000;
constexpr int max_literal_depth = 4;

}  // namespace

void refuse_size() {
  throw FormulaError("a formula may have at most " + std::to_string(Formula::max_nodes) +
                         " operations, with its functions written out",
                     0, 0);
}

void refuse_parameter_count() {
  throw FormulaError("a formula may have at most " + std::to_string(Formula::max_parameters) + " parameters", 0, 0);
}

void Builder::spend(size_t steps) {
  steps_ += steps;
  if (steps_ > max_steps || graph_.size() > max_working_nodes) refuse_size();
}

NodeId Builder::add(const Node& node) {
  spend(1);
  return graph_.add(node);
}

NodeId Builder::number(const Decimal& value) {
  spend(1);
  return graph_.constant(value);
}

NodeId Builder::parameter(std::string_view name) {
  if (const auto known = find_parameter(name)) return *known;
  if (parameters_.size() == max_working_parameters) refuse_parameter_count();
  return parameters_[std::string(name)] = graph_.parameter(name);
}

std::optional<NodeId> Builder::find_parameter(std::string_view name) const {
  const auto found = parameters_.find(std::string(name));
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

NodeId Builder::make(Node node) {
  if (node.op == Op::power) return power(node.a, node.b);
  return is_arithmetic(node.op) ? within_restrictions(node) : add(node);
}

NodeId Builder::within_restrictions(Node node) {
  std::vector<NodeId> conditions;
  std::unordered_set<NodeId> seen;
  for (NodeId* side : {&node.b, &node.a}) {
    for (; graph_[*side].op == Op::select && graph_[graph_[*side].c].op == Op::undefined; *side = graph_[*side].b) {
      spend(1);
      if (seen.insert(graph_[*side].a).second) conditions.push_back(graph_[*side].a);
    }
  }
  NodeId result = node.op == Op::multiply ? product(node.a, node.b) : add(node);
  for (size_t i = conditions.size(); i-- > 0;) result = restricted(result, conditions[i]);
  return result;
}

// `power` times `base` as one power, or no_node.
NodeId Builder::raised(NodeId power, NodeId base) {
  const Node node = graph_[power];
  if (graph_[base].op == Op::euler) return no_node;  // Its powers are Op::exp.
  if (power == base) return add({Op::square, base});
  if (node.a != base) return no_node;
  if (node.op == Op::negate) return add({Op::negate, add({Op::square, base})});
  const int exponent = node.op == Op::square ? 2 : node.op == Op::power_int ? node.integer : 0;
  return exponent > 0 && exponent < max_literal ? add({.op = Op::power_int, .a = base, .integer = exponent + 1})
                                                : no_node;
}

// Repeated factors become powers, whose intervals are tight.
NodeId Builder::product(NodeId a, NodeId b) {
  for (NodeId merged = no_node; graph_[a].op == Op::multiply && (merged = raised(graph_[a].b, b)) != no_node;) {
    a = graph_[a].a;
    b = merged;
  }
  const auto is_one = [&](NodeId id) {
    return graph_[id].op == Op::constant && graph_.constants()[graph_[id].integer].text() == "1";
  };
  if (is_one(a)) return b;
  if (graph_[a].op == Op::negate && is_one(graph_[a].a)) return add({Op::negate, b});
  const NodeId merged = raised(a, b);
  return merged != no_node ? merged : add({Op::multiply, a, b});
}

NodeId Builder::power(NodeId base, NodeId exponent) {
  if (graph_[base].op == Op::euler) return add({Op::exp, exponent});
  const auto ratio = literal(exponent, max_literal_depth);
  if (!ratio || ratio->denominator > max_root) return add({Op::power, base, exponent});
  const auto numerator = static_cast<std::int32_t>(ratio->numerator);
  const auto denominator = static_cast<std::int32_t>(ratio->denominator);
  if (numerator == 1 && denominator == 1) return base;
  if (numerator == 2 && denominator == 1) return add({Op::square, base});
  if (numerator == 1 && denominator == 2) return add({Op::sqrt, base});
  const Op op = denominator == 1 ? Op::power_int : Op::power_ratio;
  return add({.op = op, .a = base, .integer = numerator, .denominator = denominator});
}

// The exact value, in lowest terms, of arithmetic on short numbers.
std::optional<Builder::Ratio> Builder::literal(NodeId id, int depth) const {
  const Node& node = graph_[id];
  Ratio result{0, 1};
  if (node.op == Op::constant) {
    const std::string& text = graph_.constants()[node.integer].text();
    if (text.size() > 12 || text.find_first_of("e-") != std::string::npos) return {};
    bool after_point = false;
    for (const char digit : text) {
      if (digit != '.') result = {10 * result.numerator + (digit - '0'), result.denominator * (after_point ? 10 : 1)};
      after_point = after_point || digit == '.';
    }
  } else {
    if (depth == 0 || (node.op != Op::negate && !is_arithmetic(node.op))) return {};
    const auto a = node.op == Op::negate ? Ratio{0, 1} : literal(node.a, depth - 1);
    const auto b = literal(node.op == Op::negate ? node.a : node.b, depth - 1);
    if (!a || !b) return {};
    const auto [p, q] = *a;
    const auto [r, s] = *b;
    result = node.op == Op::add        ? Ratio{p * s + r * q, q * s}
             : node.op == Op::multiply ? Ratio{p * r, q * s}
             : node.op == Op::divide   ? Ratio{p * s, q * r}
                                       : Ratio{p * s - r * q, q * s};
  }
  if (result.denominator == 0) return {};
  const std::int64_t common = std::gcd(result.numerator, result.denominator) * (result.denominator < 0 ? -1 : 1);
  result = {result.numerator / common, result.denominator / common};
  if (std::abs(result.numerator) > max_literal || result.denominator > max_literal) return {};
  return result;
}

NodeId Builder::as_number(NodeId id) {
  if (!is_truth(id)) return id;
  const NodeId one = number(1);
  return add({Op::select, id, one, number(0)});
}

NodeId Builder::negation(NodeId condition) {
  std::vector<NodeId> pending{condition};
  while (!pending.empty()) {
    const NodeId id = pending.back();
    const Node node = graph_[id];
    const bool joins = node.op == Op::both || node.op == Op::either;
    if (joins && !(negations_.contains(node.a) && negations_.contains(node.b))) {
      pending.push_back(negations_.contains(node.a) ? node.b : node.a);
      continue;
    }
    pending.pop_back();
    switch (node.op) {
      case Op::less: negations_[id] = add({Op::less_equal, node.b, node.a}); break;
      case Op::less_equal: negations_[id] = add({Op::less, node.b, node.a}); break;
      case Op::equal: negations_[id] = add({Op::not_equal, node.a, node.b}); break;
      case Op::not_equal: negations_[id] = add({Op::equal, node.a, node.b}); break;
      default:
        negations_[id] = add({node.op == Op::both ? Op::either : Op::both, negations_[node.a], negations_[node.b]});
    }
  }
  return negations_[condition];
}

NodeId Builder::restricted(NodeId value, NodeId condition) {
  return is_truth(value) ? add({Op::both, value, condition})
                         : add({Op::select, condition, value, add({Op::undefined})});
}

std::vector<NodeId> Builder::nodes_under(NodeId root) {
  std::vector<NodeId> found{root};
  std::unordered_set<NodeId> seen{root, no_node};
  for (size_t i = 0; i < found.size(); ++i) {
    const Node& node = graph_[found[i]];
    for (const NodeId operand : {node.a, node.b, node.c}) {
      if (seen.insert(operand).second) found.push_back(operand);
    }
  }
  spend(found.size());
  std::ranges::sort(found);
  return found;
}

NodeId Builder::derivative(NodeId root, NodeId variable, Differentiator::Amendment amend) {
  const size_t before = graph_.size();
  const std::optional<Term> slope = Differentiator(term(variable), term(root).number(1), std::move(amend))(term(root));
  spend(graph_.size() - before);
  return slope ? slope->node() : no_node;
}

NodeId Builder::loop(const Loop& loop) {
  spend(nodes_under(loop.body).size());
  return add_loop(graph_, loop.op, loop.from, loop.to, loop.index, loop.body);
}

NodeId Builder::substitute(std::span<const NodeId> nodes, Substitution replaced) {
  spend(nodes.size());
  const auto image = [&](NodeId id) {
    const auto found = replaced.find(id);
    return found == replaced.end() ? id : found->second;
  };
  for (const NodeId id : nodes) {
    const Node old = graph_[id];
    const Node node{old.op, image(old.a), image(old.b), image(old.c), old.integer, old.denominator};
    if (node != old) replaced[id] = make(node);
  }
  return image(nodes.back());
}

}  // namespace fieldscope
