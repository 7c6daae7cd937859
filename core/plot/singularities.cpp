#include "core/plot/singularities.h"

namespace fieldscope {
namespace {

constexpr int highest_order = 5, whole_numbers_tried = 5, most_kinks = 2;
constexpr size_t nodes_near_a_pole = 60, most_places = 4, most_factors = 16;

int root_degree(const Node& node) { return node.op == Op::sqrt ? 2 : node.op == Op::root ? node.integer : 0; }

}  // namespace

// The place where `part` equals `value`, if it is linear in `variable`.
std::optional<SingularityRewriter::Place> SingularityRewriter::solved(NodeId part, NodeId value, NodeId variable) {
  const Polynomial& polynomial = algebra_.expanded(part);
  const auto linear = polynomial.find({{variable, 1}});
  if (linear == polynomial.end()) return std::nullopt;
  const NodeId rest = algebra_.make(Op::subtract, value, algebra_.substituted(part, variable, algebra_.number(0)));
  const NodeId at = algebra_.make(Op::multiply, algebra_.number(1 / linear->second), rest);
  const std::optional<mpq_class> exact = algebra_.value(at);
  return Place{variable, exact ? algebra_.number(*exact) : at};
}

// Of the angles that are `quarters` quarter turns past a whole turn, the one nearest to `angle` in the box.
NodeId SingularityRewriter::nearest_angle(NodeId angle, int quarters) {
  const NodeId turn = algebra_.make(Op::multiply, algebra_.number(2), algebra_.make(Op::pi));
  const NodeId phase = algebra_.number(mpq_class(quarters) / 4);
  const NodeId turns = algebra_.make(Op::subtract, algebra_.make(Op::divide, angle, turn), phase);
  const NodeId whole = algebra_.make(Op::round, algebra_.make(Op::centre, turns));
  return algebra_.make(Op::multiply, turn, algebra_.make(Op::add, whole, phase));
}

// The roots of linear parts, the quarter turns of angles, and small whole numbers. These are guesses, to be checked.
std::vector<SingularityRewriter::Place> SingularityRewriter::likely_zeros(NodeId variable,
                                                                          const std::vector<NodeId>& cone) {
  std::vector<Place> places;
  for (const NodeId id : cone) {
    const Node node = algebra_[id];
    if (const auto place = solved(id, algebra_.number(0), variable)) places.push_back(*place);
    for (int quarters = 0; quarters < 4 && is_among(node.op, {Op::sin, Op::cos, Op::tan}); ++quarters) {
      if (const auto place = solved(node.a, nearest_angle(node.a, quarters), variable)) places.push_back(*place);
    }
  }
  for (int whole = -whole_numbers_tried; whole <= whole_numbers_tried; ++whole) {
    places.push_back({variable, algebra_.number(whole)});
  }
  return places;
}

std::vector<SingularityRewriter::Place> SingularityRewriter::common_zeros(NodeId a, NodeId b) {
  const std::vector<NodeId> in_a = small_cone(algebra_.graph(), a, nodes_near_a_pole);
  const std::vector<NodeId> in_b = small_cone(algebra_.graph(), b, nodes_near_a_pole);
  if (in_a.empty() || in_b.empty() || algebra_.is_uniform(a) || !algebra_.can_afford(b)) return {};
  const auto is_common_zero = [&](Place place) { return vanishes(a, place) && vanishes(b, place); };

  std::vector<Place> shared;
  for (auto id = in_b.rbegin(); id != in_b.rend() && shared.empty(); ++id) {
    const Place place{*id, algebra_.number(0)};
    const bool is_compound = algebra_[*id].a != no_node && !algebra_.is_uniform(*id);
    if (is_compound && std::ranges::binary_search(in_a, *id) && is_common_zero(place)) shared.push_back(place);
  }
  // In sin(xy)/(xy), neither x nor y alone will do at the origin.
  const bool uses_both = std::ranges::binary_search(in_b, algebra_.make(Variable::x)) &&
                         std::ranges::binary_search(in_b, algebra_.make(Variable::y));
  if (!shared.empty() && uses_both) return shared;
  std::vector<NodeId> in_either;
  std::ranges::set_union(in_a, in_b, std::back_inserter(in_either));
  for (const Variable variable : {Variable::x, Variable::y}) {
    std::vector<Place> found;
    if (!std::ranges::binary_search(in_b, algebra_.make(variable))) continue;
    for (const Place place : likely_zeros(algebra_.make(variable), in_either)) {
      const bool is_new = std::ranges::find(found, place.at, &Place::at) == found.end();
      if (is_new && found.size() < most_places && is_common_zero(place)) found.push_back(place);
    }
    if (found.empty()) continue;
    found.insert(found.begin(), shared.begin(), shared.end());
    return found;
  }
  return shared;
}

// An absolute value that has its corner where the bottom is zero; otherwise no_node.
NodeId SingularityRewriter::kink_at_pole(Fraction fraction) {
  for (const NodeId id :
       small_cone(algebra_.graph(), algebra_.make(Op::divide, fraction.top, fraction.bottom), nodes_near_a_pole)) {
    if (algebra_[id].op != Op::abs || algebra_.graph().free_indices(id) != 0 || !algebra_.can_afford(id)) continue;
    const NodeId inside = algebra_[id].a;
    const auto smooth = [&](NodeId part) { return algebra_.substituted(part, id, inside); };
    const auto is_corner = [&](Place place) { return vanishes(inside, place); };
    if (std::ranges::any_of(common_zeros(smooth(fraction.top), smooth(fraction.bottom)), is_corner)) return id;
  }
  return no_node;
}

std::optional<SingularityRewriter::LeadingTerm> SingularityRewriter::leading_term(NodeId id, Place place) {
  LeadingTerm term{id, 0};
  for (; term.order < highest_order && vanishes(term.derivative, place); ++term.order) {
    term.derivative = algebra_.derivative(term.derivative, place.variable);
    if (term.derivative == no_node) return std::nullopt;
  }
  return term;
}

// By Taylor's theorem a function whose first k terms vanish is step^k times f^(k)(t) / k!, for some t between here and
// the place. That leaves a doubt as large as the step. Where rounding spoils the function itself near the place, one
// more term makes the doubt the square of the step.
NodeId SingularityRewriter::without_steps(LeadingTerm term, Place place, bool is_spoiled) {
  const auto coefficient = [&](NodeId derivative, NodeId at, int order) {
    const NodeId value = algebra_.substituted(derivative, place.variable, at);
    return order < 2 ? value : algebra_.make(Op::divide, value, algebra_.number(mpz_class::factorial(order)));
  };
  const NodeId between = algebra_.make(Op::between, place.variable, place.at);
  if (term.order == 0) return term.derivative;
  const NodeId next = is_spoiled ? algebra_.derivative(term.derivative, place.variable) : no_node;
  if (next == no_node || algebra_.is_zero(next)) return coefficient(term.derivative, between, term.order);
  const NodeId step = algebra_.make(Op::subtract, place.variable, place.at);
  return algebra_.make(Op::add, coefficient(term.derivative, place.at, term.order),
                       algebra_.make(Op::multiply, coefficient(next, between, term.order + 1), step));
}

// The powers of the step cancel exactly, and what is left is harmless.
NodeId SingularityRewriter::bounded_near(NodeId whole, Fraction fraction, Place place) {
  const auto top = leading_term(fraction.top, place), bottom = leading_term(fraction.bottom, place);
  if (!top || !bottom) return whole;
  const NodeId step = algebra_.make(Op::subtract, place.variable, place.at);
  const auto has_sum = [&](NodeId part) {
    return std::ranges::any_of(small_cone(algebra_.graph(), part, nodes_near_a_pole),
                               [&](NodeId id) { return is_among(algebra_[id].op, {Op::add, Op::subtract}); });
  };
  const bool is_spoiled = !algebra_.is_zero(place.at) || has_sum(fraction.top) || has_sum(fraction.bottom);
  const auto remainder = [&](LeadingTerm term) { return without_steps(term, place, is_spoiled); };
  const int excess = top->order - bottom->order;
  if (excess == 0) return algebra_.make(Op::bounded, whole, remainder(*top), remainder(*bottom));
  const NodeId steps = algebra_.power(step, std::abs(excess));
  if (excess > 0) {
    return algebra_.make(Op::bounded, whole, algebra_.make(Op::multiply, remainder(*top), steps), remainder(*bottom));
  }
  const NodeId residue = algebra_.make(Op::multiply, whole, steps);
  return algebra_.make(Op::divide, algebra_.make(Op::bounded, residue, remainder(*top), remainder(*bottom)), steps);
}

// For common zeros that are not among the `known` ones, such as irrational ones.
NodeId SingularityRewriter::bounded_by_lowest_terms(NodeId whole, Fraction fraction, size_t known) {
  if (algebra_.is_uniform(fraction.top) || !algebra_.can_afford(fraction.top) || !algebra_.can_afford(fraction.bottom))
    return whole;
  const Polynomial top = algebra_.expanded(fraction.top), bottom = algebra_.expanded(fraction.bottom);
  const std::optional<Polynomial> factor = common_factor(top, bottom);
  if (!factor || std::cmp_less_equal(fieldscope::leading_term(*factor).first.begin()->second, known)) return whole;
  const auto least_top = exact_quotient(top, *factor), least_bottom = exact_quotient(bottom, *factor);
  if (!least_top || !least_bottom) return whole;
  return algebra_.make(Op::bounded, whole, algebra_.node_of(*least_top), algebra_.node_of(*least_bottom));
}

// For a top and a bottom that may both overflow, as in e^x / (1 + e^x).
NodeId SingularityRewriter::bounded_by_logarithms(NodeId whole, Fraction fraction) {
  std::vector<SignedTerm> logarithms;
  const auto without_large_factors = [&](NodeId side, bool is_bottom) {
    NodeId rest = algebra_.number(1);
    const size_t before = logarithms.size();
    for (const NodeId factor : algebra_.factors(side)) {
      const NodeId logarithm = algebra_.is_uniform(factor) ? no_node : logarithms_.where_positive(factor);
      if (logarithm != no_node) logarithms.push_back({logarithm, is_bottom});
      if (logarithm == no_node) rest = algebra_.times(rest, factor);
    }
    return logarithms.size() > before ? rest : no_node;
  };
  const NodeId top = without_large_factors(fraction.top, false), bottom = without_large_factors(fraction.bottom, true);
  if (top == no_node || bottom == no_node) return whole;
  return algebra_.make(Op::bounded, whole, algebra_.times(top, algebra_.make(Op::exp, algebra_.sum(logarithms))),
                       bottom);
}

// gamma(u + n) / gamma(u) is u (u + 1) ... (u + n - 1), which has no poles and does not overflow. Gives no_node if the
// fraction has no such pair of factors.
NodeId SingularityRewriter::with_gammas_cancelled(Fraction fraction) {
  constexpr int longest_product = 32;
  std::vector<NodeId> tops = algebra_.factors(fraction.top), bottoms = algebra_.factors(fraction.bottom);
  const auto joined = [&](const std::vector<NodeId>& factors) {
    NodeId total = algebra_.number(1);
    for (const NodeId factor : factors) total = algebra_.times(total, factor);
    return total;
  };
  for (NodeId& top : tops) {
    for (NodeId& bottom : bottoms) {
      if (algebra_[top].op != Op::gamma || algebra_[bottom].op != Op::gamma) continue;
      const NodeId gap = algebra_.make(Op::subtract, algebra_[top].a, algebra_[bottom].a);
      const std::optional<mpq_class> steps = algebra_.can_afford(gap) ? algebra_.value(gap) : std::nullopt;
      if (!steps || steps->get_den() != 1 || abs(*steps) > longest_product) continue;
      NodeId &upper = *steps > 0 ? top : bottom, &lower = *steps > 0 ? bottom : top;
      const NodeId start = algebra_[lower].a;
      NodeId domain = algebra_.make(Op::defined, lower);
      if (!algebra_.is_total(gap)) domain = algebra_.make(Op::both, domain, algebra_.make(Op::defined, gap));
      upper = lower = algebra_.number(1);
      for (int step = 0; step < abs(*steps); ++step)
        upper = algebra_.times(upper, step == 0 ? start : algebra_.make(Op::add, start, algebra_.number(step)));
      return algebra_.make(Op::select, domain, quotient(joined(tops), joined(bottoms)), algebra_.make(Op::undefined));
    }
  }
  return no_node;
}

NodeId SingularityRewriter::quotient(NodeId top, NodeId bottom) {
  NodeId whole = algebra_.make(Op::divide, top, bottom);
  if (algebra_.is_uniform(bottom)) return whole;
  // A root has no slope at zero, but what is under it has.
  if (const int degree = root_degree(algebra_[bottom]); degree > 0 && !common_zeros(top, bottom).empty()) {
    return algebra_.make(Op::multiply, quotient(top, algebra_[bottom].a), algebra_.power(bottom, degree - 1));
  }
  if (const NodeId kink = kinks_open_ < most_kinks ? kink_at_pole({top, bottom}) : no_node; kink != no_node) {
    const NodeId inside = algebra_[kink].a;
    const auto with = [&](NodeId branch) {
      return quotient(algebra_.substituted(top, kink, branch), algebra_.substituted(bottom, kink, branch));
    };
    ++kinks_open_;
    const NodeId left = with(algebra_.make(Op::negate, inside)), right = with(inside);
    --kinks_open_;
    const NodeId pieces = algebra_.make(Op::select, algebra_.make(Op::less, inside), left, right);
    return algebra_.is_total(top) && algebra_.is_total(bottom)
               ? pieces
               : algebra_.make(Op::select, algebra_.make(Op::defined, whole), pieces, algebra_.make(Op::undefined));
  }
  if (const NodeId without_gammas = with_gammas_cancelled({top, bottom}); without_gammas != no_node)
    return without_gammas;
  const std::vector<Place> places = common_zeros(top, bottom);
  for (const Place place : places) whole = bounded_near(whole, {top, bottom}, place);
  whole = bounded_by_lowest_terms(whole, {top, bottom}, places.size());
  whole = bounded_by_logarithms(whole, {top, bottom});
  fractions_[whole] = {top, bottom};
  return whole;
}

// Finds log(u), and u or a root of it, among the factors of a product.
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
    const NodeId inside = logarithm.a;
    const auto own = std::ranges::find_if(factors, [&](NodeId other) {
      return other == inside || (root_degree(algebra_[other]) > 0 && algebra_[other].a == inside) ||
             (algebra_[inside].op == Op::abs && algebra_[inside].a == other);
    });
    if (own == factors.end()) continue;
    const bool is_root = *own != inside && algebra_[*own].a == inside;
    factor = algebra_.make(Op::own_logarithm, is_root ? *own : inside);
    *own = is_root          ? algebra_.number(root_degree(algebra_[*own]))
           : *own == inside ? algebra_.number(1)
                            : algebra_.make(Op::sign, *own);
    NodeId total = factors.front();
    for (size_t index = 1; index < factors.size(); ++index) total = algebra_.make(Op::multiply, total, factors[index]);
    return total;
  }
  return id;
}

// factor * log(a), if a has a pole where the factor is zero; otherwise no_node. With a = top / bottom, the trouble is
// all in bottom * log|bottom|.
NodeId SingularityRewriter::times_logarithm_of_pole(NodeId factor, NodeId a) {
  std::vector<SignedTerm> terms = algebra_.terms(a);
  const auto pole = std::ranges::find_if(terms, [&](SignedTerm term) {
    return fractions_.contains(term.node) && !common_zeros(factor, fractions_[term.node].bottom).empty();
  });
  if (pole == terms.end()) return no_node;
  const Fraction fraction = fractions_[pole->node];
  for (SignedTerm& term : terms) term.node = algebra_.make(Op::multiply, term.node, fraction.bottom);
  pole->node = fraction.top;
  const auto log_size = [&](NodeId id) { return algebra_.make(Op::log, algebra_.make(Op::abs, id)); };
  const NodeId trouble = with_own_logarithm(algebra_.make(Op::multiply, fraction.bottom, log_size(fraction.bottom)));
  const NodeId value = algebra_.make(Op::subtract, algebra_.make(Op::multiply, factor, log_size(algebra_.sum(terms))),
                                     algebra_.make(Op::multiply, quotient(factor, fraction.bottom), trouble));
  return where_positive(a, value, algebra_.make(Op::undefined));
}

// `then` must be undefined where `id` is. The test is for the opposite, which can be ruled out even beside a pole.
NodeId SingularityRewriter::where_positive(NodeId id, NodeId then, NodeId otherwise) {
  return algebra_.make(Op::select, algebra_.make(Op::less_equal, id), otherwise, then);
}

// 1 to the infinity and infinity to the 0 are 0 * infinity in the exponent.
NodeId SingularityRewriter::power(NodeId base, NodeId exponent) {
  const NodeId plain = algebra_.make({.op = Op::power, .a = base, .b = exponent, .integer = base == exponent ? 1 : 0});
  if (base == exponent || algebra_.is_uniform(base) || algebra_.is_uniform(exponent)) return plain;
  const NodeId logarithm = algebra_.make(Op::log, base), rewritten = product(exponent, logarithm);
  if (algebra_[rewritten].op == Op::divide || rewritten == algebra_.make(Op::multiply, exponent, logarithm))
    return plain;
  return where_positive(base, algebra_.make(Op::exp, rewritten), plain);
}

// What the logarithm is taken of may overflow where the logarithm itself is modest.
NodeId SingularityRewriter::logarithm(NodeId a) {
  const Node node = algebra_[a];
  const NodeId plain = algebra_.make(Op::log, a);
  if (node.op == Op::exp) return node.a;
  if (node.op == Op::abs && algebra_[node.a].op == Op::gamma) return algebra_.make(Op::lgamma, algebra_[node.a].a);
  if (node.op == Op::gamma) return where_positive(node.a, algebra_.make(Op::lgamma, node.a), plain);
  return plain;
}

NodeId SingularityRewriter::tangent(NodeId angle) {
  const NodeId whole = algebra_.make(Op::tan, angle);
  fractions_[whole] = {algebra_.make(Op::sin, angle), algebra_.make(Op::cos, angle)};
  return whole;
}

NodeId SingularityRewriter::product(NodeId a, NodeId b) {
  for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
    const NodeId tamed = algebra_[first].op == Op::log ? times_logarithm_of_pole(second, algebra_[first].a) : no_node;
    if (tamed != no_node) return tamed;
    if (const auto found = fractions_.find(first); found != fractions_.end() && algebra_.can_afford(first)) {
      const Fraction fraction = found->second;
      if (algebra_[first].op == Op::tan && common_zeros(second, fraction.bottom).empty()) continue;
      return quotient(algebra_.make(Op::multiply, fraction.top, second), fraction.bottom);
    }
  }
  const NodeId plain = algebra_.make(Op::multiply, a, b);
  return algebra_.is_total(plain) ? plain : with_own_logarithm(plain);
}

// Terms with a pole in common go over one denominator, where quotient can see what cancels.
NodeId SingularityRewriter::sum(Op op, NodeId a, NodeId b) {
  const NodeId plain = algebra_.make(op, a, b);
  for (const auto& [logarithm, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (algebra_[logarithm].op != Op::log || !fractions_.contains(other)) continue;
    const Fraction fraction = fractions_[other];
    const NodeId scaled = algebra_.make(Op::multiply, fraction.bottom, logarithm), tamed = with_own_logarithm(scaled);
    if (tamed == scaled) continue;
    return quotient(logarithm == a ? algebra_.make(op, tamed, fraction.top) : algebra_.make(op, fraction.top, tamed),
                    fraction.bottom);
  }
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
