#include "core/formula/reader/locus.h"

#include <algorithm>

#include "core/formula/reader/typed_derivative.h"

namespace fieldscope {
namespace {

// Written out, a higher power's terms would cancel.
constexpr int highest_multiplied_power = 64;

struct Parts {
  Term x, y;

  friend Parts operator+(Parts a, Parts b) { return {a.x + b.x, a.y + b.y}; }
  friend Parts operator-(Parts a, Parts b) { return {a.x - b.x, a.y - b.y}; }
  friend Parts operator*(Parts a, Parts b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
  friend Parts operator*(Parts a, Term b) { return {a.x * b, a.y * b}; }
  friend Parts operator/(Parts a, Parts b) {
    if (b.y.is_zero()) return {a.x / b.x, a.y / b.x};
    const Parts top = a * b.mirrored();
    return {top.x / b.norm(), top.y / b.norm()};
  }

  Parts mirrored() const { return {x, -y}; }
  Parts times_i() const { return {-y, x}; }
  Parts over_i() const { return {y, -x}; }
  Parts squared() const { return {square(x) - square(y), x.number(2) * x * y}; }
  Term norm() const { return square(x) + square(y); }
  Term length() const { return y.is_zero() ? abs(x) : x.is_zero() ? abs(y) : hypot(x, y); }
  Term angle() const { return atan2(y, x); }
};

Parts of_polar(Term length, Term angle) {
  return angle.is_zero() ? Parts{length, angle} : Parts{length * cos(angle), length * sin(angle)};
}

Parts exp_of(Parts a) { return of_polar(a.x.is_zero() ? a.x.number(1) : exp(a.x), a.y); }
Parts log_of(Parts a) { return {log(a.length()), a.angle()}; }
Parts sin_of(Parts a) { return {sin(a.x) * cosh(a.y), cos(a.x) * sinh(a.y)}; }
Parts cos_of(Parts a) { return {cos(a.x) * cosh(a.y), -sin(a.x) * sinh(a.y)}; }

Parts power_of(Parts a, int top, int bottom) {
  const Term zero{a.x.graph};
  if (bottom != 1 || std::abs(top) > highest_multiplied_power) {
    const Term length = top == 1 && bottom == 2 ? sqrt(a.length()) : raised(a.length(), top, bottom);
    return of_polar(length, zero.number(top) * a.angle() / zero.number(bottom));
  }
  if (top <= 0) return top == 0 ? Parts{zero.number(1), zero} : Parts{zero.number(1), zero} / power_of(a, -top, 1);
  return top == 1 ? a : top % 2 == 0 ? power_of(a, top / 2, 1).squared() : power_of(a, top - 1, 1) * a;
}

class Locus {
 public:
  Locus(Builder& builder, const Token& place) : build_(builder), place_(place), zero_(builder.term(no_node)) {
    values_[no_node] = {{zero_, zero_}, zero_};
  }

  NodeId lower(NodeId root) {
    for (const NodeId id : build_.nodes_under(root)) {
      const Node node = build_[id];
      const bool is_real = !node.is(Variable::z) && node.op != Op::imaginary_unit &&
                           std::ranges::all_of(operands_of(node), [&](NodeId one) { return parts(one).y.is_zero(); });
      const Parts result = is_real ? Parts{among_reals(node), zero_} : among_complex(node);
      values_[id] = {result, is_real ? zero_ : length_by_factors(node)};
      build_.spend(1);
    }
    return parts(root).x.id;
  }

 private:
  struct Value {
    Parts parts;
    Term length;  // If there is a better form of it than the parts give.
  };

  Parts parts(NodeId id) const { return values_.at(id).parts; }
  Term length(NodeId id) const { return values_.at(id).length.is_zero() ? parts(id).length() : values_.at(id).length; }
  Term only_where_defined(Term value, Term source) {
    return source.is_zero() ? value : build_.term(within_domain_of(build_, value.node(), source.id));
  }

  Term among_reals(Node node) {
    for (NodeId* operand : {&node.a, &node.b, &node.c}) {
      if (*operand != no_node) *operand = parts(*operand).x.node();
    }
    return build_.term(build_.make(node));
  }

  // The parts of a quotient are 0/0 at its pole, and those of a power cancel.
  Term length_by_factors(const Node& node) const {
    switch (node.op) {
      case Op::negate:
      case Op::conj: return length(node.a);
      case Op::multiply: return length(node.a) * length(node.b);
      case Op::divide: return length(node.a) / length(node.b);
      case Op::square: return square(length(node.a));
      case Op::sqrt: return sqrt(length(node.a));
      case Op::power_int:
      case Op::power_ratio: return raised(length(node.a), node.integer, node.denominator);
      case Op::exp: return exp(parts(node.a).x);
      default: return zero_;
    }
  }

  Term angle(NodeId id) const {
    const Node node = build_[id];
    const bool is_quotient = node.op == Op::divide && !parts(node.b).y.is_zero();
    return (is_quotient ? parts(node.a) * parts(node.b).mirrored() : parts(id)).angle();
  }

  Parts among_complex(const Node& node) {
    const Parts a = parts(node.a), b = parts(node.b), c = parts(node.c), one{zero_.number(1), zero_};
    const Term half = zero_.number(0.5);
    const auto asinh_of = [&](Parts u) { return log_of(u + power_of(u.squared() + one, 1, 2)); };
    const auto atanh_of = [&](Parts u) { return (log_of(one + u) - log_of(one - u)) * half; };
    switch (node.op) {
      case Op::variable: return {build_.term(build_.make(Variable::x)), build_.term(build_.make(Variable::y))};
      case Op::imaginary_unit: return one.times_i();
      case Op::negate: return {-a.x, -a.y};
      case Op::add: return a + b;
      case Op::subtract: return a - b;
      case Op::multiply: return a * b;
      case Op::divide: return b.x.is_zero() && b.y.is_zero() ? Parts{zero_.leaf(Op::undefined), zero_} : a / b;
      case Op::square: return a.squared();
      case Op::sqrt: return power_of(a, 1, 2);
      case Op::cbrt: return power_of(a, 1, 3);
      case Op::power_int:
      case Op::power_ratio: return power_of(a, node.integer, node.denominator);
      case Op::power:
        return b.y.is_zero() ? of_polar(power(length(node.a), b.x), b.x * angle(node.a)) : exp_of(b * log_of(a));
      case Op::exp: return exp_of(a);
      case Op::expm1: return exp_of(a) - one;
      case Op::log: return {log(length(node.a)), angle(node.a)};
      case Op::log1p: return log_of(a + one);
      case Op::sin: return sin_of(a);
      case Op::cos: return cos_of(a);
      case Op::tan: return sin_of(a) / cos_of(a);
      case Op::sinh: return sin_of(a.times_i()).over_i();
      case Op::cosh: return cos_of(a.times_i());
      case Op::tanh: return sin_of(a.times_i()).over_i() / cos_of(a.times_i());
      case Op::asinh: return asinh_of(a);
      case Op::asin: return asinh_of(a.times_i()).over_i();
      case Op::acos: return Parts{zero_.leaf(Op::pi) * half, zero_} - asinh_of(a.times_i()).over_i();
      case Op::acosh: return log_of(a + power_of(a + one, 1, 2) * power_of(a - one, 1, 2));
      case Op::atanh: return atanh_of(a);
      case Op::atan: return atanh_of(a.times_i()).over_i();
      case Op::abs: return {length(node.a), zero_};
      case Op::hypot: return {hypot(length(node.a), length(node.b)), zero_};
      case Op::arg: return {angle(node.a), zero_};
      case Op::re: return {only_where_defined(a.x, a.y), zero_};
      case Op::im: return {only_where_defined(a.y, a.x), zero_};
      case Op::conj: return a.mirrored();
      case Op::floor:
      case Op::ceil:
      case Op::round: return {a.x.with(node.op), a.y.with(node.op)};
      case Op::select: return {select(a.x, b.x, c.x), select(a.x, b.y, c.y)};
      case Op::equal: return {both(equal(a.x, b.x), equal(a.y, b.y)), zero_};
      case Op::not_equal: return {either(not_equal(a.x, b.x), not_equal(a.y, b.y)), zero_};
      case Op::less:
      case Op::less_equal: refuse(place_, "complex numbers have no order; compare their abs, re, im or arg");
      case Op::sum:
      case Op::integral:
        if (a.y.is_zero() && b.y.is_zero()) return {over(node, c.x), over(node, c.y)};
        refuse(place_, "in a plot, the bounds of a sum or an integral must be real");
      default: break;
    }
    const std::string name(name_of(node.op).empty() ? names_of(node.op).identifier : name_of(node.op));
    refuse(place_, "a plot cannot use " + name + " of a complex number; draw it as a field");
  }

  // The same loop, of another body.
  Term over(const Node& loop, Term body) {
    if (body.is_zero()) return body;
    const NodeId from = parts(loop.a).x.node(), to = parts(loop.b).x.node();
    return build_.term(build_.make({loop.op, from, to, body.id, loop.integer}));
  }

  Builder& build_;
  const Token& place_;
  Term zero_;
  std::unordered_map<NodeId, Value> values_;
};

}  // namespace

NodeId lower_locus(Builder& builder, NodeId root, const Token& place) {
  const Graph& graph = builder.graph();
  const auto is_axis = [&](NodeId id) { return graph[id].is(Variable::x) || graph[id].is(Variable::y); };
  const std::vector<NodeId> nodes = builder.nodes_under(root);
  if (graph.uses(root, Variable::z) && std::ranges::any_of(nodes, is_axis))
    refuse(place, "z is the complex number x + iy, and no third axis; beside z, write re(z) for x and im(z) for y");
  const NodeId lowered = Locus(builder, place).lower(root);
  // "y = e^(ix)" would be the few points where the right side is real.
  const bool is_graph = graph[root].op == Op::equal && (is_axis(graph[root].a) || is_axis(graph[root].b));
  if (is_graph && graph[lowered].op == Op::both)
    refuse(place, "one side is complex, because of i; plot its re, im or abs");
  return lowered;
}

}  // namespace fieldscope
