#include "core/field/accurate_forms.h"

#include <optional>

#include "core/formula/term.h"

namespace fieldscope {
namespace {

bool is_right_angle(const Graph& graph, const Node& node) {
  return node.op == Op::divide && graph[node.a].op == Op::pi && graph[node.b].op == Op::constant &&
         graph.constants()[graph[node.b].integer].text() == "2";
}

// pi/2 - atan(u).
std::optional<Term> accurate_acot(Graph& graph, const Node& node) {
  if (node.op != Op::subtract || !is_right_angle(graph, graph[node.a]) || graph[node.b].op != Op::atan) return {};
  const Term u{&graph, graph[node.b].a}, one = u.number(1);
  if (u.is_real()) return atan2(one, u);
  const Term is_far_right = both(less(u.number(0), re(u)), less(u.number(2), abs(u)));
  return select(is_far_right, atan(one / u), Term{&graph, graph.add(node)});
}

// cos(u) / sin(u), both of which overflow far from the real axis.
std::optional<Term> accurate_cot(Graph& graph, const Node& node) {
  if (node.op != Op::divide || graph[node.a].op != Op::cos || graph[node.b] != Node{Op::sin, graph[node.a].a})
    return {};
  const Term u{&graph, graph[node.a].a};
  return u.number(1) / tan(u);
}

// a - b sign(a/b) floor(|a/b|). The reader drops a factor b of 1.
std::optional<Term> accurate_fmod(Graph& graph, const Node& node, bool is_real) {
  if (!is_real || node.op != Op::subtract || graph[node.b].op != Op::multiply) return {};
  const Node product = graph[node.b];
  const bool has_factor = graph[product.b].op == Op::multiply;
  const Node whole = has_factor ? graph[product.b] : product;
  if (graph[whole.a].op != Op::sign || graph[whole.b].op != Op::floor) return {};
  const NodeId ratio = graph[whole.a].a, divisor = has_factor ? product.a : graph.constant(1);
  if (graph[ratio] != Node{Op::divide, node.a, divisor} || graph[graph[whole.b].a] != Node{Op::abs, ratio}) return {};
  const Term a{&graph, node.a}, b{&graph, divisor};
  return sign(a) * mod(abs(a), abs(b));
}

}  // namespace

Formula with_accurate_forms(Formula formula) {
  Graph& graph = formula.graph;
  const bool may_be_complex = formula.kind == FormulaKind::complex || graph.uses(formula.root, Op::image);
  std::vector<NodeId> copies(graph.size());
  for (const NodeId id : graph.reachable({&formula.root, 1})) {
    const Node node = with_operands_from(copies, graph[id]);
    std::optional<Term> better = accurate_acot(graph, node);
    if (!better) better = accurate_cot(graph, node);
    if (!better) better = accurate_fmod(graph, node, !may_be_complex || graph.is_real(id));
    copies[id] = better ? better->node() : graph.add(node);
  }
  formula.root = copies[formula.root];
  return formula;
}

}  // namespace fieldscope
