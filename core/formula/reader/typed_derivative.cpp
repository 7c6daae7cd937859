#include "core/formula/reader/typed_derivative.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_set>

namespace fieldscope {
namespace {

// Each order may multiply the size several times.
constexpr size_t most_nodes_between_orders = 10'000;

using NodeSet = std::unordered_set<NodeId>;

bool jumps(Op op) {
  return op == Op::floor || op == Op::ceil || op == Op::round || op == Op::sign || op == Op::mod || op == Op::select;
}

bool has_pieces(Op op) { return jumps(op) || op == Op::abs || op == Op::min || op == Op::max; }

// Those of `nodes`, as nodes_under gives them, that are or depend on a node that `is_source` accepts.
template <class IsSource>
NodeSet dependents(const Graph& graph, std::span<const NodeId> nodes, const IsSource& is_source) {
  NodeSet found;
  for (const NodeId id : nodes) {
    const auto is_found = [&](NodeId operand) { return found.contains(operand); };
    if (is_source(id) || std::ranges::any_of(operands_of(graph[id]), is_found)) found.insert(id);
  }
  return found;
}

// Whether it may be undefined on the reals though its operands are not.
bool has_gaps(const Graph& graph, const Node& node) {
  if (node.op == Op::divide || node.op == Op::mod)
    return graph[node.b].op != Op::constant || graph.constants()[graph[node.b].integer].sign() == 0;
  if (node.op == Op::power_int) return node.integer < 0;
  constexpr Op partial[] = {Op::undefined, Op::power_ratio, Op::power,   Op::sqrt,    Op::log,     Op::log1p,  Op::tan,
                            Op::asin,      Op::acos,        Op::acosh,   Op::atanh,   Op::gamma,   Op::lgamma, Op::zeta,
                            Op::lambertw,  Op::polygamma,   Op::besselj, Op::bessely, Op::binomial};
  return std::ranges::count(partial, node.op) > 0;
}

// Takes out of a real function's slopes the points where it has a corner or a jump.
class Corners {
 public:
  Corners(Builder& builder, NodeId root, NodeId variable, const Token& place) : graph_(builder.graph()), place_(place) {
    const std::vector<NodeId> nodes = builder.nodes_under(root);
    varying_ = dependents(graph_, nodes, [&](NodeId id) { return id == variable; });
    pieced_ = dependents(graph_, nodes, [&](NodeId id) { return varying_.contains(id) && has_pieces(graph_[id].op); });
    for (const NodeId id : nodes) {
      if (graph_[id].op == Op::integral) note_integrand(builder, loop_at(graph_, id));
    }
  }

  Term amended(Differentiator& slope_of, Term f, Term slope) const {
    if (!varying_.contains(f.id)) return slope;
    const Node node = graph_[f.id];
    const Term a{f.graph, node.a}, b{f.graph, node.b}, zero{f.graph};
    const auto d = [&](Term operand) { return slope_of(operand).value_or(zero); };
    // One point of an integrand does not matter.
    const auto only_if = [&](Term condition, Term value) {
      const bool is_needless = condition.is_zero() || in_integrands_.contains(f.id);
      return is_needless ? value : select(condition, value, f.leaf(Op::undefined));
    };
    const auto off_steps = [&](Term u, Term du, Term nearest) { return no_crossing(not_equal(u, nearest), u, u, du); };
    switch (node.op) {
      case Op::abs: return only_if(no_corner(not_equal(a, zero), d(a)), select(less(a, zero), -d(a), d(a)));
      case Op::min:
      case Op::max: return only_if(no_corner(not_equal(a, b), d(a) - d(b)), slope);
      case Op::sign: return only_if(off_steps(a, d(a), zero), zero);
      case Op::floor:
      case Op::ceil: return only_if(off_steps(a, d(a), round(a)), zero);
      case Op::round: return only_if(off_steps(a, d(a), floor(a) + f.number(0.5)), zero);
      case Op::mod: {
        const Term ratio = a / b;
        return only_if(no_crossing(not_equal(ratio, round(ratio)), a, b, d(a) - ratio * d(b)), slope);
      }
      // The rule's x x^(x-1) is 0 times infinity at 0.
      case Op::power: return d(b).is_zero() ? slope : f * (b * d(a) / a + log(a) * d(b));
      case Op::arg: return only_if(off_steps(a, d(a), zero), zero);
      case Op::atan2:
        return only_if(d(a).is_zero() ? zero : either(less(zero, b), not_equal(a, zero)),
                       (b * d(a) - a * d(b)) / (square(a) + square(b)));
      case Op::select: {
        // At the end of a restriction the derivative is one-sided.
        if (graph_[node.c].op == Op::undefined) return select(a, d(b), f.leaf(Op::undefined));
        const Term c{f.graph, node.c}, inside = off_borders(slope_of, a);
        if (inside.is_zero()) return slope;
        return only_if(either(inside, both(equal(b, c), equal(d(b), d(c)))), slope);
      }
      default: return slope;
    }
  }

 private:
  // Differentiating under the sign would miss what a moving jump adds.
  void note_integrand(Builder& builder, const Loop& integral) {
    const auto has_index = [&](NodeId id) { return (graph_.free_indices(id) & index_bit(integral.index)) != 0; };
    for (const NodeId id : builder.nodes_under(integral.body)) {
      if (!has_index(id)) continue;
      in_integrands_.insert(id);
      const Node node = graph_[id];
      const NodeId place = node.op == Op::mod ? id : node.a;
      if (jumps(node.op) && varying_.contains(place) && has_index(place))
        refuse(place_, "this integral has no derivative that Fieldscope knows, as a jump in its integrand moves");
    }
  }

  // Where two sides are apart, or meet with the same slope. Zero if that is everywhere.
  Term no_corner(Term is_apart, Term closing) const {
    if (closing.is_zero()) return closing;
    return graph_[closing.id].op == Op::constant ? is_apart : either(is_apart, equal(closing, Term{closing.graph}));
  }

  // `is_apart`, of two sides whose gap has the slope `closing`. But sides that have pieces may stay together over a
  // whole stretch, and may jump. Zero if they never cross.
  Term no_crossing(Term is_apart, Term left, Term right, Term closing) const {
    const Term zero{closing.graph};
    if (closing.is_zero()) return zero;
    if (!pieced_.contains(left.id) && !pieced_.contains(right.id)) return is_apart;
    return either(equal(closing, zero), both(is_apart, not_equal(closing, zero)));
  }

  // Where no comparison in `condition` changes.
  Term off_borders(Differentiator& slope_of, Term condition) const {
    Term all{condition.graph};
    NodeSet seen;
    for (std::vector<NodeId> waiting{condition.id}; !waiting.empty();) {
      const NodeId id = waiting.back();
      const Node node = graph_[id];
      waiting.pop_back();
      if (!varying_.contains(id) || !seen.insert(id).second) continue;
      if (!is_comparison(node.op)) {
        waiting.insert(waiting.end(), {node.a, node.b});
        continue;
      }
      const Term a{all.graph, node.a}, b{all.graph, node.b}, unknown = all.number(1);
      const Term closing = slope_of(a).value_or(unknown) - slope_of(b).value_or(-unknown);
      const Term one = no_crossing(not_equal(a, b), a, b, closing);
      all = all.is_zero() ? one : one.is_zero() ? all : both(all, one);
    }
    return all;
  }

  const Graph& graph_;
  const Token& place_;
  NodeSet varying_, pieced_, in_integrands_;
};

void refuse_folds(Builder& builder, NodeId body, NodeId variable, bool is_complex_variable, const Token& place) {
  const Graph& graph = builder.graph();
  const std::vector<NodeId> nodes = builder.nodes_under(body);
  const NodeSet varying = dependents(graph, nodes, [&](NodeId id) { return id == variable; });
  for (const NodeId id : nodes) {
    const Op op = graph[id].op;
    const bool folds = has_any(op, Property::folds) || op == Op::sign;
    if (varying.contains(id) && (op == Op::atan2 || (folds && is_complex_variable)))
      refuse(place, "this has no derivative here, because of its " + std::string(name_of(op)));
  }
}

NodeId derivative_of(Builder& builder, Names& names, NodeId body, NodeId variable, bool is_complex_variable, int order,
                     const Token& place) {
  if (order > max_derivative_order)
    refuse(place, "a derivative's order may be at most " + std::to_string(max_derivative_order));
  const bool is_complex = is_complex_variable || names.is_complex(body);
  if (is_complex) refuse_folds(builder, body, variable, is_complex_variable, place);
  NodeId result = body;
  for (; order > 0; --order) {
    if (result != body && builder.nodes_under(result).size() > most_nodes_between_orders)
      refuse(place, "this derivative grows past " + std::to_string(most_nodes_between_orders) +
                        " operations; lower its order");
    if (is_complex) {
      result = builder.derivative(result, variable);
    } else {
      const Corners corners(builder, result, variable, place);
      result = builder.derivative(result, variable, std::bind_front(&Corners::amended, &corners));
    }
    if (result != no_node) continue;
    const auto uses = [&](Op op) { return builder.graph().uses(body, op); };
    refuse(place, std::string("Fieldscope has no derivative ") + (uses(Op::zeta)    ? "of zeta"
                                                                  : uses(Op::image) ? "of an image"
                                                                                    : "by a Bessel function's order"));
  }
  return is_complex ? result : within_domain_of(builder, result, body);
}

}  // namespace

NodeId derivative_at(Builder& builder, Names& names, NodeId body, NodeId variable, NodeId argument, int order,
                     const Token& place) {
  const NodeId slope = derivative_of(builder, names, body, variable, names.is_complex(argument), order, place);
  const std::vector<NodeId> nodes = builder.nodes_under(slope);
  const NodeId value = builder.substitute(nodes, {{variable, argument}});
  const bool needs_argument = std::ranges::binary_search(nodes, variable) &&
                              std::ranges::none_of(nodes, [&](NodeId id) { return builder[id].op == Op::select; });
  return needs_argument || names.is_complex(argument) ? value : within_domain_of(builder, value, argument);
}

NodeId partial_derivative(Builder& builder, Names& names, NodeId body, NodeId variable, int order, const Token& place) {
  const Node node = builder[variable];
  if (node.op != Op::variable && node.op != Op::parameter)
    refuse(place, "a derivative is by a variable or a slider, but this name stands for something else");
  const Graph& graph = builder.graph();
  const bool is_by_z = node.is(Variable::z), is_by_axis = node.is(Variable::x) || node.is(Variable::y);
  if (is_by_z && (graph.uses(body, Variable::x) || graph.uses(body, Variable::y)))
    refuse(place, "a derivative by z needs a formula in z alone, without x and y");
  if (is_by_axis && graph.uses(body, Variable::z)) {
    const NodeId up = builder.make(Op::multiply, builder.make(Variable::y), builder.make(Op::imaginary_unit));
    const NodeId z = builder.make(Op::add, builder.make(Variable::x), up);
    body = builder.substitute(builder.nodes_under(body), {{builder.make(Variable::z), z}});
  }
  const auto is_polar = [&](NodeId id) {
    return id == builder.find_parameter("r") || id == builder.find_parameter("R") ||
           id == builder.find_parameter("theta");
  };
  const auto is_axis = [&](NodeId id) { return graph[id].is(Variable::x) || graph[id].is(Variable::y); };
  const std::vector<NodeId> nodes = builder.nodes_under(body);
  if (is_by_axis ? std::ranges::any_of(nodes, is_polar) : is_polar(variable) && std::ranges::any_of(nodes, is_axis))
    names.note_mixed_derivative(place);
  const bool is_complex_variable = node.op == Op::variable && names.is_complex(variable);
  return derivative_of(builder, names, body, variable, is_complex_variable, order, place);
}

NodeId within_domain_of(Builder& builder, NodeId value, NodeId source) {
  const Graph& graph = builder.graph();
  // Any quotient by the same divisor has the same gaps, and a power has those of the power above it.
  // Those of Bessel's functions and of gamma's relatives are the same at every order that a derivative brings in.
  const auto cause = [&](NodeId id) {
    const Node node = graph[id];
    if (node.op == Op::divide || node.op == Op::besselj || node.op == Op::bessely) return Node{node.op, node.b};
    return node.op == Op::polygamma || node.op == Op::lgamma ? Node{Op::gamma, node.a} : node;
  };
  const NodeId one = builder.number(1);
  std::set<Node> kept;
  bool has_choice = false;
  for (const NodeId id : builder.nodes_under(value)) {
    kept.insert(cause(id));
    for (Node power = graph[id];
         power.op == Op::power && graph[power.b].op == Op::subtract && graph[power.b].b == one;) {
      power.b = graph[power.b].a;
      kept.insert(power);
    }
    has_choice = has_choice || graph[id].op == Op::select;
  }
  const auto is_lost = [&](NodeId id) {
    return has_gaps(graph, graph[id]) && (has_choice || !kept.contains(cause(id)));
  };
  if (std::ranges::none_of(builder.nodes_under(source), is_lost)) return value;
  return builder.restricted(value, builder.make(Op::equal, source, source));
}

}  // namespace fieldscope
