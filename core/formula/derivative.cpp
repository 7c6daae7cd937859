#include "core/formula/derivative.h"

#include <algorithm>
#include <cmath>

#include "core/formula/loops.h"

namespace fieldscope {
namespace {

// Gathers whole steps, so that each order of Bessel function is one node however it was reached.
Term order_after(Term order, int step) {
  const Graph& graph = *order.graph;
  const Node node = graph[order.id];
  const bool is_shifted = (node.op == Op::add || node.op == Op::subtract) && graph[node.b].op == Op::constant;
  const Node number = is_shifted ? graph[node.b] : node;
  const double written = number.op == Op::constant ? graph.constants()[number.integer].to_double() : 0;
  const bool is_whole = number.op == Op::constant && std::abs(written) < 1e6 &&
                        graph.constants()[number.integer].text() == std::to_string(std::lround(written));
  const Term base = !is_whole ? order : Term{order.graph, is_shifted ? node.a : no_node};
  const double shift = step + (!is_whole ? 0 : node.op == Op::subtract ? -written : written);
  return shift < 0 && !base.is_zero() ? base - order.number(-shift) : base + order.number(shift);
}

std::optional<Term> bessel_slope(Term f, Term of_order, Term of_argument) {
  if (!of_order.is_zero()) return std::nullopt;
  const Node node = (*f.graph)[f.id];
  const auto at = [&](int step) { return order_after({f.graph, node.a}, step).with(node.op, {f.graph, node.b}); };
  const Term below = at(-1);
  return (node.a == f.graph->constant(0) ? below : (below - at(1)) / f.number(2)) * of_argument;
}

Term binomial_slope(Term f, Term of_top, Term of_bottom) {
  const Term top{f.graph, (*f.graph)[f.id].a}, bottom{f.graph, (*f.graph)[f.id].b}, one = f.number(1);
  const Term rest = polygamma(top - bottom + one);
  return f * ((polygamma(top + one) - rest) * of_top + (rest - polygamma(bottom + one)) * of_bottom);
}

}  // namespace

Term Differentiator::slope_of_loop(NodeId id, Term of_from, Term of_to, Term of_body) const {
  Graph& graph = *graph_;
  const Loop loop = loop_at(graph, id);
  const auto over = [&](NodeId from, NodeId to, NodeId body) {
    return Term{graph_, graph.add({loop.op, from, to, body, static_cast<std::int32_t>(loop.index)})};
  };
  const auto at = [&](NodeId body, NodeId value) {
    return Term{graph_, with_index_replaced(graph, body, loop.index, value)};
  };
  if (loop.op == Op::product && !of_body.is_zero()) {
    // The sum of logarithmic derivatives would be quicker, but is 0/0 at each zero.
    const Variable varied = index_variable(IndexNumbers::count - 1);
    const Term k{graph_, graph.add(varied)}, one = k.number(1);
    const Term term =
        over(loop.from, (k - one).id, loop.body) * at(of_body.id, k.id) * over((k + one).id, loop.to, loop.body);
    return {graph_, add_loop(graph, Op::sum, loop.from, loop.to, varied, term.id)};
  }
  const Term inside = of_body.is_zero() ? of_body : over(loop.from, loop.to, of_body.id);
  if (loop.op != Op::integral) return inside;
  return inside + at(loop.body, loop.to) * of_to - at(loop.body, loop.from) * of_from;
}

std::optional<Term> Differentiator::apply_rule(NodeId id) const {
  const Node node = (*graph_)[id];
  const Term zero{graph_};
  const auto slope = [&](NodeId operand) { return operand == no_node ? zero : slopes_.at(operand); };
  if (!slope(node.a) || !slope(node.b) || !slope(node.c)) return std::nullopt;
  const Term f{graph_, id}, a{graph_, node.a}, b{graph_, node.b};
  const Term da = *slope(node.a), db = *slope(node.b), dc = *slope(node.c);
  if (da.is_zero() && db.is_zero() && dc.is_zero()) return zero;
  if (node.op == Op::sign && a.is_real()) return zero;  // The rule says so too, but with 0/0 at the step.

  const int n = node.integer, m = node.denominator;
  const auto k = [&](int value) { return zero.number(value); };
  const Term pi = zero.leaf(Op::pi);
  const std::optional<Term> none;
  const auto loop_slope = [&] { return slope_of_loop(id, da, db, dc); };
  const auto next_derivative = [&] {
    return Term{graph_, graph_->add({.op = node.op, .a = node.a, .integer = n + 1})};
  };
  switch (node.op) {
#define FS_DERIVATIVE(name, spellings, operands, properties, rule) \
  case Op::name: return rule;
    FS_OPERATIONS(FS_DERIVATIVE)  // NOLINT(bugprone-branch-clone)
#undef FS_DERIVATIVE
  }
  return none;
}

std::optional<Term> Differentiator::operator()(Term root) {
  if (root.is_zero()) return root;
  for (std::vector<NodeId> waiting{root.id}; !waiting.empty();) {
    const NodeId id = waiting.back();
    const size_t before = waiting.size();
    if (!slopes_.contains(id)) {
      for (const NodeId operand : operands_of((*graph_)[id])) {
        if (!slopes_.contains(operand)) waiting.push_back(operand);
      }
      if (waiting.size() > before) continue;
      const std::optional<Term> slope = apply_rule(id);
      slopes_[id] = slope && amend_ ? amend_(*this, {graph_, id}, *slope) : slope;
    }
    waiting.pop_back();
  }
  return slopes_[root.id];
}

}  // namespace fieldscope
