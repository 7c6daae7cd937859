#include "core/escape/map_rewrites.h"

#include "core/escape/leaf_tape.h"
#include "core/escape/pixel/leaf_machine.h"

namespace fieldscope {
namespace {

// A node that builds its graph through operators, so that identities read as written.
struct Term {
  Graph* graph;
  NodeId id;

  Term apply(Op op) const { return {graph, graph->add(op, id)}; }
  Term apply(Op op, Term other) const { return {graph, graph->add(op, id, other.id)}; }
  Term number(double value) const { return {graph, graph->constant(Decimal::from_double(value))}; }
  Term leaf(Op op) const { return {graph, graph->add(op)}; }

  Term operator-() const { return apply(Op::negate); }
  Term operator+(Term other) const { return apply(Op::add, other); }
  Term operator-(Term other) const { return apply(Op::subtract, other); }
  Term operator*(Term other) const { return apply(Op::multiply, other); }
  Term operator/(Term other) const { return apply(Op::divide, other); }
};

Term whole_power(Term base, long long exponent) {
  if (exponent == 0) return base.number(1);
  if (exponent < 0) return base.number(1) / whole_power(base, -exponent);
  if (exponent == 1) return base;
  const Term even = whole_power(base, exponent / 2).apply(Op::square);
  return exponent % 2 == 0 ? even : even * base;
}

// Copies the formula node by node. `rewrite` gets each with its operands already copied, and gives its replacement.
template <class Rewrite>
NodeId copy_graph(const Graph& source, NodeId root, Graph& target, Rewrite rewrite) {
  std::vector<NodeId> copies(source.size());
  for (const NodeId id : source.reachable({&root, 1})) {
    const Node node = with_operands_from(copies, source[id]);
    switch (node.op) {
      case Op::constant: copies[id] = target.constant(source.constants()[node.integer]); break;
      case Op::parameter: copies[id] = target.parameter(source.parameters()[node.integer]); break;
      case Op::power_int: copies[id] = whole_power({&target, node.a}, node.integer).id; break;
      default: copies[id] = rewrite(node);
    }
  }
  return copies[root];
}

Term root_of(Term a) { return a.apply(Op::power, a.number(0.5)); }
Term turned(Term a) { return a.leaf(Op::imaginary_unit) * a; }
Term asinh_of(Term a) { return (a + root_of(a.apply(Op::square) + a.number(1))).apply(Op::log); }
Term atanh_of(Term a) { return ((a.number(1) + a).apply(Op::log) - (a.number(1) - a).apply(Op::log)) / a.number(2); }
Term tan_of(Term a) { return a.apply(Op::sin) / a.apply(Op::cos); }
Term arg_of(Term a) { return a.apply(Op::log).apply(Op::im); }

std::optional<Term> perturbable_form(const Node& node, Graph& graph) {
  const Term a{&graph, node.a};
  const Term b{&graph, node.b};
  switch (node.op) {
    case Op::power_ratio: return a.apply(Op::power, a.number(node.integer) / a.number(node.denominator));
    case Op::sqrt: return root_of(a);
    case Op::expm1: return a.apply(Op::exp) - a.number(1);
    case Op::log1p: return (a.number(1) + a).apply(Op::log);
    case Op::cbrt: return a.apply(Op::power, a.number(1) / a.number(3));
    case Op::tan: return tan_of(a);
    case Op::sinh: return -turned(turned(a).apply(Op::sin));
    case Op::cosh: return turned(a).apply(Op::cos);
    case Op::tanh: return -turned(tan_of(turned(a)));
    case Op::asin: return -turned(asinh_of(turned(a)));
    case Op::acos: return a.leaf(Op::pi) / a.number(2) + turned(asinh_of(turned(a)));
    case Op::atan: return -turned(atanh_of(turned(a)));
    case Op::asinh: return asinh_of(a);
    case Op::acosh: return (a + root_of(a + a.number(1)) * root_of(a - a.number(1))).apply(Op::log);
    case Op::atanh: return atanh_of(a);
    case Op::arg: return arg_of(a);
    case Op::atan2: return arg_of(b.apply(Op::re) + turned(a.apply(Op::re)));
    case Op::hypot: return (a.apply(Op::abs) + turned(b.apply(Op::abs))).apply(Op::abs);
    case Op::min: return (a + b - (a - b).apply(Op::re).apply(Op::abs)) / a.number(2);
    case Op::max: return (a + b + (a - b).apply(Op::re).apply(Op::abs)) / a.number(2);
    default: return std::nullopt;
  }
}

// The derivative of `node` is by_a * da + by_b * db. An absent factor is 1.
struct Partials {
  std::optional<Term> by_a, by_b;
};

Partials partials_of(Term self) {
  const Node node = (*self.graph)[self.id];
  const Term a{self.graph, node.a};
  const Term b{self.graph, node.b};
  switch (node.op) {
    case Op::negate: return {self.number(-1)};
    case Op::square: return {a + a};
    case Op::exp: return {self};
    case Op::log: return {self.number(1) / a};
    case Op::sin: return {a.apply(Op::cos)};
    case Op::cos: return {-a.apply(Op::sin)};
    case Op::subtract: return {std::nullopt, self.number(-1)};
    case Op::multiply: return {b, a};
    case Op::divide: return {self.number(1) / b, -(self / b)};
    case Op::power: return {b * a.apply(Op::power, b - self.number(1)), self * a.apply(Op::log)};
    default: return {};
  }
}

}  // namespace

NodeId copy_for_direct(const Formula& formula, Graph& target) {
  Graph plain;
  const NodeId root = copy_graph(formula.graph, formula.root, plain, [&](const Node& node) { return plain.add(node); });
  return copy_graph(plain, root, target, [&](const Node& node) {
    if (node.op != Op::add) return target.add(node);
    for (const auto& [product, addend] : {std::pair(node.a, node.b), std::pair(node.b, node.a)}) {
      const Node inner = target[product];
      const NodeId second = inner.op == Op::square ? inner.a : inner.b;
      if (inner.op == Op::square || (inner.op == Op::multiply && inner.c == no_node)) {
        return target.add({Op::multiply_add, inner.a, second, addend});
      }
    }
    return target.add(node);
  });
}

std::optional<Op> first_unperturbable(const Formula& formula) {
  std::optional<Op> found;
  for (const NodeId id : formula.graph.reachable({&formula.root, 1})) {
    const Node& node = formula.graph[id];
    switch (node.op) {
      case Op::min:
      case Op::max:
        if (formula.graph.is_real(id)) break;
        [[fallthrough]];
      case Op::erf:
      case Op::erfc:
      case Op::lgamma:
      case Op::gamma:
      case Op::sign:
      case Op::floor:
      case Op::ceil:
      case Op::round:
      case Op::mod: return node.op;
      default:
        if (is_truth_valued(node.op) || node.op == Op::undefined) found = Op::select;
    }
  }
  return found;
}

NodeId copy_for_perturbation(const Formula& formula, Graph& target) {
  return copy_graph(formula.graph, formula.root, target, [&](const Node& node) {
    const std::optional<Term> form = perturbable_form(node, target);
    return form ? form->id : target.add(node);
  });
}

NodeId add_derivative(Graph& graph, NodeId root, Variable variable) {
  const Term one{&graph, graph.constant(1)};
  std::vector<std::optional<Term>> slopes(graph.size());  // Absent where it is zero.
  const auto through = [&](NodeId operand, std::optional<Term> factor) -> std::optional<Term> {
    if (operand == no_node || !slopes[operand]) return std::nullopt;
    if (!factor) return slopes[operand];
    return slopes[operand]->id == one.id ? *factor : *factor * *slopes[operand];
  };
  for (const NodeId id : graph.reachable({&root, 1})) {
    const Node node = graph[id];
    const Partials partials = partials_of({&graph, id});
    const std::optional<Term> by_a = through(node.a, partials.by_a);
    const std::optional<Term> by_b = through(node.b, partials.by_b);
    slopes[id] = node.is(variable) ? one : by_a && by_b ? *by_a + *by_b : by_a ? by_a : by_b;
  }
  return slopes[root] ? slopes[root]->id : graph.constant(0);
}

}  // namespace fieldscope
