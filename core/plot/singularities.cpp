#include "core/plot/singularities.h"

#include "core/plot/pixel/instruction.h"

namespace fieldscope {
namespace {

constexpr int highest_order = 5, whole_numbers_tried = 5;
constexpr size_t searched_nodes = 60, most_places = 3, most_factors = 16;

}  // namespace

// The roots of parts that are linear in `variable`, and small whole numbers. These are guesses, to be checked.
std::vector<SingularityRewriter::Place> SingularityRewriter::likely_zeros(NodeId variable,
                                                                          const std::vector<NodeId>& cone) {
  std::vector<Place> places;
  if (!std::ranges::binary_search(cone, variable)) return places;
  for (const NodeId id : cone) {
    const Polynomial& polynomial = algebra_.expanded(id);
    const auto linear = polynomial.find({{variable, 1}});
    if (linear == polynomial.end()) continue;
    const NodeId rest = algebra_.substituted(id, variable, algebra_.number(0));
    const NodeId at = algebra_.make(Op::multiply, algebra_.number(-1 / linear->second), rest);
    const std::optional<mpq_class> exact = algebra_.value(at);
    places.push_back({variable, exact ? algebra_.number(*exact) : at});
  }
  for (int whole = -whole_numbers_tried; whole <= whole_numbers_tried; ++whole) {
    places.push_back({variable, algebra_.number(whole)});
  }
  return places;
}

std::vector<SingularityRewriter::Place> SingularityRewriter::common_zeros(NodeId a, NodeId b) {
  const std::vector<NodeId> in_a = small_cone(algebra_.graph(), a, searched_nodes);
  const std::vector<NodeId> in_b = small_cone(algebra_.graph(), b, searched_nodes);
  if (in_a.empty() || in_b.empty() || algebra_.is_uniform(a) || !algebra_.can_afford(b)) return {};
  const auto is_common_zero = [&](Place place) { return vanishes(a, place) && vanishes(b, place); };

  // A shared part is the best variable: in sin(xy)/(xy), neither x nor y alone will do at the origin.
  for (auto id = in_b.rbegin(); id != in_b.rend(); ++id) {
    const Place place{*id, algebra_.number(0)};
    const bool is_compound = algebra_[*id].a != no_node && !algebra_.is_uniform(*id);
    if (is_compound && std::ranges::binary_search(in_a, *id) && is_common_zero(place)) return {place};
  }
  std::vector<Place> found;
  for (const Op variable : {Op::x, Op::y}) {
    for (const Place place : likely_zeros(algebra_.make(variable), in_b)) {
      const bool is_new = std::ranges::find(found, place.at, &Place::at) == found.end();
      if (is_new && found.size() < most_places && is_common_zero(place)) found.push_back(place);
    }
    if (!found.empty()) break;
  }
  return found;
}

std::optional<SingularityRewriter::LeadingTerm> SingularityRewriter::leading_term(NodeId id, Place place) {
  LeadingTerm term{id, 0};
  for (; term.order < highest_order && vanishes(term.derivative, place); ++term.order) {
    term.derivative = algebra_.derivative(term.derivative, place.variable);
    if (term.derivative == no_node) return std::nullopt;
  }
  return term;
}

// By Taylor's theorem a function whose first k terms vanish is f^(k)(t) step^k / k!, for some t between here and the
// place. The powers of the step cancel exactly, and what is left is harmless.
NodeId SingularityRewriter::bounded_near(NodeId whole, Fraction fraction, Place place) {
  const auto top = leading_term(fraction.top, place), bottom = leading_term(fraction.bottom, place);
  if (!top || !bottom) return whole;
  const NodeId step = algebra_.make(Op::subtract, place.variable, place.at);
  const NodeId between = algebra_.make(PlotOp::between, place.variable, place.at);
  const auto remainder = [&](LeadingTerm term) {
    const NodeId derivative = algebra_.substituted(term.derivative, place.variable, between);
    if (term.order < 2) return derivative;
    return algebra_.make(Op::divide, derivative, algebra_.number(mpz_class::factorial(term.order)));
  };
  const int excess = top->order - bottom->order;
  if (excess == 0) return algebra_.make(PlotOp::bounded, whole, remainder(*top), remainder(*bottom));
  const NodeId steps = algebra_.power(step, std::abs(excess));
  if (excess > 0) {
    return algebra_.make(PlotOp::bounded, whole, algebra_.make(Op::multiply, remainder(*top), steps),
                         remainder(*bottom));
  }
  const NodeId residue = algebra_.make(Op::multiply, whole, steps);
  return algebra_.make(Op::divide, algebra_.make(PlotOp::bounded, residue, remainder(*top), remainder(*bottom)), steps);
}

NodeId SingularityRewriter::quotient(NodeId top, NodeId bottom) {
  NodeId whole = algebra_.make(Op::divide, top, bottom);
  if (algebra_.is_uniform(bottom)) return whole;
  for (const auto& [size, signed_value] : {std::pair(top, bottom), std::pair(bottom, top)}) {
    if (algebra_[size].op == Op::abs && algebra_[size].a == signed_value) {
      return algebra_.make(Op::divide, algebra_.number(1), algebra_.make(Op::sign, signed_value));
    }
  }
  for (const Place place : common_zeros(top, bottom)) whole = bounded_near(whole, {top, bottom}, place);
  fractions_[whole] = {top, bottom};
  return whole;
}

// Finds u and log(u) among the factors of a product.
NodeId SingularityRewriter::with_own_logarithm(NodeId id) {
  std::vector<NodeId> factors;
  for (std::vector<NodeId> waiting{id}; !waiting.empty();) {
    const NodeId next = waiting.back();
    waiting.pop_back();
    const Node node = algebra_[next];
    if (factors.size() + waiting.size() > most_factors) return id;
    if (node.op == Op::multiply) {
      waiting.insert(waiting.end(), {node.a, node.b});
    } else if (node.op == Op::square || (node.op == Op::power_int && node.integer > 2)) {
      waiting.push_back(node.a);
      factors.push_back(algebra_.power(node.a, node.op == Op::square ? 1 : node.integer - 1));
    } else if (node.op == Op::negate || (node.op == Op::divide && algebra_.is_uniform(node.b))) {
      waiting.push_back(node.a);
      factors.push_back(node.op == Op::negate ? algebra_.number(-1)
                                              : algebra_.make(Op::divide, algebra_.number(1), node.b));
    } else {
      factors.push_back(next);
    }
  }
  for (NodeId& factor : factors) {
    const Node logarithm = algebra_[factor];
    if (logarithm.op != Op::log) continue;
    const bool is_of_size = algebra_[logarithm.a].op == Op::abs;
    auto own = std::ranges::find(factors, logarithm.a);
    if (own == factors.end() && is_of_size) own = std::ranges::find(factors, algebra_[logarithm.a].a);
    if (own == factors.end()) continue;
    factor = algebra_.make(PlotOp::own_logarithm, logarithm.a);
    *own = *own == logarithm.a ? algebra_.number(1) : algebra_.make(Op::sign, *own);
    NodeId total = factors.front();
    for (size_t index = 1; index < factors.size(); ++index) total = algebra_.make(Op::multiply, total, factors[index]);
    return total;
  }
  return id;
}

NodeId SingularityRewriter::product(NodeId a, NodeId b) {
  for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
    if (const auto found = fractions_.find(first); found != fractions_.end() && algebra_.can_afford(first)) {
      const Fraction fraction = found->second;
      return quotient(algebra_.make(Op::multiply, fraction.top, second), fraction.bottom);
    }
  }
  const NodeId plain = algebra_.make(Op::multiply, a, b);
  return algebra_.is_total(plain) ? plain : with_own_logarithm(plain);
}

// Fractions with a pole in common go over one denominator, where quotient can see what cancels.
NodeId SingularityRewriter::sum(Op op, NodeId a, NodeId b) {
  const NodeId plain = algebra_.make(op, a, b);
  if (!fractions_.contains(b)) return plain;
  const Fraction last = fractions_[b];
  std::vector<SignedTerm> terms = algebra_.terms(a);
  for (SignedTerm& term : terms) {
    if (!fractions_.contains(term.node)) continue;
    const Fraction other = fractions_[term.node];
    if (common_zeros(other.bottom, last.bottom).empty()) continue;
    const Op joining = term.is_negative == (op == Op::subtract) ? Op::add : Op::subtract;
    term.node = other.bottom == last.bottom
                    ? quotient(algebra_.make(joining, other.top, last.top), last.bottom)
                    : quotient(algebra_.make(joining, algebra_.make(Op::multiply, other.top, last.bottom),
                                             algebra_.make(Op::multiply, last.top, other.bottom)),
                               algebra_.make(Op::multiply, other.bottom, last.bottom));
    return algebra_.sum(terms);
  }
  return plain;
}

}  // namespace fieldscope
