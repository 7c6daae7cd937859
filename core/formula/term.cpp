#include "core/formula/term.h"

namespace fieldscope {

bool Term::is_one() const {
  return !is_zero() && (*graph)[id].op == Op::constant && graph->constants()[(*graph)[id].integer].text() == "1";
}

Term Term::number(double value) const {
  return {graph, value == 0 ? no_node : graph->constant(Decimal::from_double(value))};
}

Term Term::with(Op op) const {
  const bool keeps_reals = op == Op::re || op == Op::conj;
  if (is_real() && (keeps_reals || op == Op::im)) return keeps_reals ? *this : Term{graph};
  if (op == Op::square && (is_zero() || is_one())) return *this;
  const Node own = (*graph)[node()];
  if (own.op == Op::complex && (op == Op::re || op == Op::im)) {
    const NodeId part = op == Op::re ? own.a : own.b;
    return part == graph->constant(0) ? Term{graph} : re(Term{graph, part});
  }
  return {graph, graph->add(op, node())};
}

Term Term::with(Op op, Term b) const {
  if (op == Op::complex && b.is_zero()) return re(*this);
  const NodeId first = node();
  return {graph, graph->add(op, first, b.node())};
}

Term Term::with(Op op, Term b, Term c) const {
  if (op == Op::select && b.id == c.id) return b;
  const NodeId first = node(), second = b.node();
  return {graph, graph->add(op, first, second, c.node())};
}

Term operator-(Term a) {
  if (a.is_zero()) return a;
  const Node node = (*a.graph)[a.id];
  return node.op == Op::negate ? Term{a.graph, node.a} : negate(a);
}

Term operator+(Term a, Term b) { return a.is_zero() ? b : b.is_zero() ? a : add(a, b); }

Term operator-(Term a, Term b) {
  return a.id == b.id ? Term{a.graph} : b.is_zero() ? a : a.is_zero() ? -b : subtract(a, b);
}

Term operator*(Term a, Term b) {
  if (a.is_zero() || b.is_one()) return a;
  return b.is_zero() || a.is_one() ? b : multiply(a, b);
}

Term operator/(Term a, Term b) { return a.is_zero() || b.is_one() ? a : divide(a, b); }

Term raised(Term base, int numerator, int denominator) {
  if (numerator == 0) return base.number(1);
  if (denominator == 1 && (numerator == 1 || numerator == 2)) return numerator == 1 ? base : square(base);
  const Op op = denominator == 1 ? Op::power_int : Op::power_ratio;
  return {base.graph, base.graph->add({.op = op, .a = base.node(), .integer = numerator, .denominator = denominator})};
}

}  // namespace fieldscope
