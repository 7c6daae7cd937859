#include "core/trace/terms.h"

#include "core/formula/derivative.h"
#include "core/formula/geometry.h"
#include "core/plot/algebra.h"
#include "core/plot/logarithms.h"

namespace fieldscope {
namespace {

// change(node) gives the copy of a node whose operands are copies already.
template <class Change>
Term copied(Graph& graph, const Graph& source, NodeId root, const Change& change) {
  std::vector<NodeId> copies(source.size(), no_node);
  for (const NodeId id : source.reachable({&root, 1})) copies[id] = change(with_operands_from(copies, source[id]));
  return {&graph, copies[root] == graph.constant(0) ? no_node : copies[root]};
}

// The derivative of atan2 is written as im(complex / complex), and enclosures are real.
NodeId without_complex_quotient(Graph& graph, const Node& node) {
  if (node.op != Op::im || graph[node.a].op != Op::divide) return graph.add(node);
  const auto parts = [&](NodeId id) {
    const Node whole = graph[id];
    return whole.op == Op::complex ? std::pair(Term{&graph, whole.a}, Term{&graph, whole.b})
                                   : std::pair(Term{&graph, id}, Term{&graph});
  };
  const Node quotient = graph[node.a];
  const auto [a, b] = parts(quotient.a);
  const auto [c, d] = parts(quotient.b);
  return ((b * c - a * d) / (square(c) + square(d))).node();
}

bool is_zero_with_its_operand(const Node& node) {
  if (node.op == Op::power_int || node.op == Op::power_ratio) return node.integer > 0;
  return is_among(node.op, {Op::negate, Op::abs, Op::square, Op::sqrt, Op::cbrt});
}

}  // namespace

Term with_values(Graph& graph, const Graph& source, NodeId root, const Scene& scene) {
  return copied(graph, source, root, [&](const Node& node) {
    return node.op == Op::parameter ? graph.constant(parameter_value(scene, source.parameters()[node.integer]))
                                    : graph.add_from(source, node);
  });
}

Term substituted(Term root, Term x, Term y) {
  Graph& graph = *root.graph;
  return copied(graph, graph, root.node(), [&](const Node& node) {
    return node.is(Variable::x) ? x.node() : node.is(Variable::y) ? y.node() : graph.add(node);
  });
}

Term with_x_for_time(Term root) {
  Graph& graph = *root.graph;
  return copied(graph, graph, root.node(),
                [&](const Node& node) { return graph.add(node.is(time_variable) ? Node::of(Variable::x) : node); });
}

bool depends_on(Term root, Variable variable) { return !root.is_zero() && root.graph->uses(root.id, variable); }

std::optional<Term> slope_of(Term root, Variable variable) {
  Graph& graph = *root.graph;
  const std::optional<Term> complex_slope = derivative(root, {&graph, graph.add(variable)});
  if (!complex_slope) return std::nullopt;
  const Term slope = copied(graph, graph, complex_slope->node(),
                            [&](const Node& node) { return without_complex_quotient(graph, node); });
  if (graph.uses(slope.node(), Op::complex)) return std::nullopt;
  return slope;
}

std::vector<Factor> factors_of(Term product) {
  constexpr int most_splits = 32;
  Graph& graph = *product.graph;
  std::vector<Factor> factors, waiting{{product, {}}};
  for (int splits = 0; !waiting.empty();) {
    const Factor factor = waiting.back();
    waiting.pop_back();
    if (!depends_on(factor.base, Variable::x) && !depends_on(factor.base, Variable::y)) continue;
    const Node node = graph[factor.base.id];
    const Term a{&graph, node.a}, b{&graph, node.b};
    const auto go_on = [&](Term base, std::optional<Term> other) {
      waiting.push_back({base, factor.others});
      if (other) waiting.back().others.push_back(*other);
    };
    const bool may_split = ++splits <= most_splits;
    const bool takes_zero = node.op == Op::subtract && node.b == graph.constant(0);
    const bool is_positive_power = node.op == Op::power && constant_sign(graph, node.b) > 0;
    if (may_split && (is_zero_with_its_operand(node) || takes_zero || is_positive_power)) {
      go_on(a, std::nullopt);
    } else if (may_split && node.op == Op::subtract && node.a == graph.constant(0)) {
      go_on(b, std::nullopt);
    } else if (may_split && node.op == Op::multiply) {
      go_on(a, b);
      go_on(b, a);
    } else if (may_split && node.op == Op::divide) {
      go_on(a, a.number(1) / b);
    } else if (node.op != Op::exp && (node.op != Op::power || graph[node.a].op != Op::euler)) {
      factors.push_back(factor);
    }
  }
  return factors;
}

}  // namespace fieldscope
