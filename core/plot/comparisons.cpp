#include "core/plot/comparisons.h"

#include <array>

#include "core/plot/pixel/instruction.h"

namespace fieldscope {
namespace {

constexpr int deepest = 100;  // Rewriting stops here, so that it cannot overflow the stack.

// Rises over the whole line, and is zero at zero unless it is exp.
bool always_rises(const Node& node) {
  return is_among(node.op, {Op::exp, Op::sinh, Op::atan, Op::tanh, Op::asinh, Op::erf}) ||
         (is_among(node.op, {Op::power_int, Op::root}) && node.integer % 2 == 1);
}

bool keeps_zeros(const Node& node) {
  return (always_rises(node) && node.op != Op::exp) || (node.op == Op::power_int && node.integer > 0) ||
         is_among(node.op, {Op::negate, Op::abs, Op::square, Op::sqrt, Op::root, Op::sign, Op::asin, Op::atanh});
}

int constant_sign(const Graph& graph, NodeId id) {
  if (is_among(graph[id].op, {Op::pi, Op::euler})) return 1;
  return graph[id].op == Op::constant ? graph.constants()[graph[id].integer].sign() : 0;
}

// The operand of a positive multiple of an even power or an absolute value; otherwise no_node.
NodeId base_of_nonnegative(const Graph& graph, NodeId id) {
  Node node = graph[id];
  if (node.op == Op::multiply && constant_sign(graph, node.a) > 0) {
    node = graph[node.b];
  } else if (is_among(node.op, {Op::multiply, Op::divide}) && constant_sign(graph, node.b) > 0) {
    node = graph[node.a];
  }
  const bool is_even_power = node.op == Op::power_int && node.integer > 0 && node.integer % 2 == 0;
  return is_even_power || is_among(node.op, {Op::square, Op::abs, Op::sqrt}) ? node.a : no_node;
}

}  // namespace

NodeId ComparisonRewriter::where_defined(NodeId truth, NodeId value) {
  return algebra_.is_total(value) ? truth : algebra_.make(Op::both, truth, algebra_.make(Op::defined, value));
}

// For what is built from exponentials and positive constants, a logarithm that does not overflow; otherwise no_node.
NodeId ComparisonRewriter::logarithm_of(NodeId id, int depth) {
  if (const auto known = logarithms_.find(id); known != logarithms_.end()) return known->second;
  const Node node = algebra_[id];
  const auto make = [&](Op op, NodeId a, NodeId b = no_node) { return algebra_.make(op, a, b); };
  const auto of_sum = [&](NodeId a, NodeId b) {
    const NodeId lesser_share = make(Op::exp, make(Op::negate, make(Op::abs, make(Op::subtract, a, b))));
    return make(Op::add, make(Op::max, a, b), make(Op::log, make(Op::add, algebra_.number(1), lesser_share)));
  };
  if (constant_sign(algebra_.graph(), id) > 0) return make(Op::log, id);
  if (node.op == Op::exp) return node.a;
  if (node.op == Op::cosh) {
    return make(Op::subtract, of_sum(node.a, make(Op::negate, node.a)), make(Op::log, algebra_.number(2)));
  }
  const bool is_binary = is_among(node.op, {Op::add, Op::multiply, Op::divide});
  if (depth > deepest || !(is_binary || is_among(node.op, {Op::power, Op::square}))) return no_node;
  const NodeId a = logarithm_of(node.a, depth + 1);
  const NodeId b = is_binary && a != no_node ? logarithm_of(node.b, depth + 1)
                   : node.op == Op::square   ? algebra_.number(2)
                                             : node.b;
  if (a == no_node || b == no_node) return logarithms_[id] = no_node;
  const Op joining = !is_binary ? Op::multiply : node.op == Op::multiply ? Op::add : Op::subtract;
  return logarithms_[id] = node.op == Op::add ? of_sum(a, b) : make(joining, a, b);
}

// A function with the same sign, in which min and max can drop any operand whose sign is known.
NodeId ComparisonRewriter::sign_form(NodeId id, int depth) {
  if (depth > deepest || sign_terms_left_ < 0) return id;
  if (const auto known = sign_forms_.find(id); known != sign_forms_.end()) return known->second;
  const Node node = algebra_[id];
  if (node.op == Op::negate) return algebra_.make(Op::negate, sign_form(node.a, depth + 1));

  const auto is_chain = [&](NodeId operand) { return is_among(algebra_[operand].op, {Op::min, Op::max}); };
  const bool is_shifted = is_among(node.op, {Op::add, Op::subtract}) && (is_chain(node.a) || is_chain(node.b));
  if (!is_shifted && !is_chain(id)) return id;
  const NodeId chain = !is_shifted ? id : is_chain(node.a) ? node.a : node.b;
  const bool is_flipped = node.op == Op::subtract && chain != node.a;
  const Op joining = (algebra_[chain].op == Op::min) != is_flipped ? Op::sign_min : Op::sign_max;
  NodeId total = no_node;
  for (NodeId term : chain_operands(algebra_.graph(), chain)) {
    --sign_terms_left_;
    if (is_shifted)
      term = chain == node.a ? algebra_.make(node.op, term, node.b) : algebra_.make(node.op, node.a, term);
    term = sign_form(term, depth + 1);
    total = total == no_node ? term : algebra_.make(joining, total, term);
  }
  return sign_forms_[id] = total;
}

// A sum of squares is zero where each is. Gives no_node for any other sum.
NodeId ComparisonRewriter::zeros_of_every_term(NodeId id, int depth) {
  const std::vector<SignedTerm> terms = algebra_.terms(id);
  const auto is_alike = [&](SignedTerm term) {
    return term.is_negative == terms.front().is_negative && base_of_nonnegative(algebra_.graph(), term.node) != no_node;
  };
  if (terms.size() < 2 || !std::ranges::all_of(terms, is_alike)) return no_node;
  NodeId truth = no_node;
  for (const SignedTerm term : terms) {
    const NodeId zeros = zero_set(base_of_nonnegative(algebra_.graph(), term.node), depth + 1);
    truth = truth == no_node ? zeros : algebra_.make(Op::both, truth, zeros);
  }
  return truth;
}

// The regions in which each abs, min and max takes one branch and everything cancels; no_node if there is none.
NodeId ComparisonRewriter::area_of_zeros(NodeId id, int kinks_left) {
  const NodeId always = algebra_.make(Op::equal, algebra_.number(0));
  if (algebra_.is_zero(id)) return always;
  NodeId kink = no_node;
  for (const auto& [monomial, coefficient] : algebra_.expanded(id)) {
    for (const auto& [atom, degree] : monomial) {
      if (is_among(algebra_[atom].op, {Op::abs, Op::min, Op::max})) kink = std::max(kink, atom);
    }
  }
  if (kink == no_node || kinks_left == 0 || !algebra_.can_afford(id)) return no_node;
  const Node node = algebra_[kink];
  const NodeId other = node.op == Op::abs ? algebra_.make(Op::negate, node.a) : node.b;
  NodeId truth = no_node;
  for (const auto& [taken, left] : {std::pair(node.a, other), std::pair(other, node.a)}) {
    const NodeId rest = area_of_zeros(algebra_.substituted(id, kink, taken), kinks_left - 1);
    if (rest == no_node) continue;
    const NodeId margin = node.op == Op::abs   ? left
                          : node.op == Op::min ? algebra_.make(Op::subtract, taken, left)
                                               : algebra_.make(Op::subtract, left, taken);
    const NodeId is_taken = algebra_.make(Op::less_equal, margin);
    const NodeId region = rest == always ? is_taken : algebra_.make(Op::both, is_taken, rest);
    truth = truth == no_node ? region : algebra_.make(Op::either, truth, region);
  }
  return truth;
}

// Takes away the powers and products that hide sign changes.
NodeId ComparisonRewriter::zero_set(NodeId id, int depth) {
  if (depth > deepest) return algebra_.make(Op::equal, id);
  if (const auto known = zero_sets_.find(id); known != zero_sets_.end()) return known->second;
  const Node node = algebra_[id];
  NodeId truth = no_node;
  if (keeps_zeros(node)) {
    truth = zero_set(node.a, depth + 1);
  } else if (node.op == Op::multiply) {
    truth = where_defined(algebra_.make(Op::either, zero_set(node.a, depth + 1), zero_set(node.b, depth + 1)), id);
  } else if (node.op == Op::divide) {
    truth = where_defined(zero_set(node.a, depth + 1), id);
  } else if (logarithm_of(id, 0) != no_node) {
    truth = algebra_.make(Op::equal, algebra_.number(1));
  } else {
    truth = zeros_of_every_term(id, depth);
  }
  if (const NodeId base = truth == no_node && algebra_.can_afford(id) ? algebra_.base_of_power(id) : no_node;
      base != no_node) {
    truth = where_defined(zero_set(base, depth + 1), id);
  }
  if (truth == no_node) {
    constexpr int most_kinks = 5;
    truth = with_zero(Op::equal, id);
    const NodeId area = algebra_.can_afford(id) && !algebra_.is_zero(id) ? area_of_zeros(id, most_kinks) : no_node;
    if (area != no_node) truth = algebra_.make(Op::either, where_defined(area, id), truth);
  }
  return zero_sets_[id] = truth;
}

// The terms of a polynomial that is written out can be far larger than their sum, and then so is the slack. Expanding
// about the middle of each box instead leaves only terms that are as small as the box.
NodeId ComparisonRewriter::recentred(NodeId id, Variable variable) {
  constexpr size_t fewest_terms = 4, highest_degree = 20;
  const NodeId along = algebra_.make(variable);
  std::map<size_t, std::vector<SignedTerm>> by_degree;
  std::vector<SignedTerm> others;
  for (const SignedTerm term : algebra_.terms(id)) {
    const Polynomial& polynomial = algebra_.expanded(term.node);
    Monomial rest = polynomial.size() == 1 ? polynomial.begin()->first : Monomial();
    const size_t degree = rest[along];
    rest.erase(along);
    const bool is_power =
        degree > 0 && degree <= highest_degree && algebra_.is_total(term.node) &&
        std::ranges::all_of(rest, [&](const auto& factor) { return algebra_.is_uniform(factor.first); });
    if (is_power) {
      by_degree[degree].push_back({algebra_.substituted(term.node, along, algebra_.number(1)), term.is_negative});
    } else {
      others.push_back(term);
    }
  }
  if (by_degree.size() < fewest_terms) return id;

  const size_t degree = by_degree.rbegin()->first;
  std::vector<NodeId> coefficients;
  for (size_t power = 0; power <= degree; ++power) coefficients.push_back(algebra_.sum(by_degree[power]));
  const NodeId centre = algebra_.make(Op::centre, along);
  const auto horner_step = [&](NodeId low, NodeId high, NodeId at) {
    return algebra_.make(Op::add, algebra_.make(Op::multiply, high, at), low);
  };
  for (size_t done = 0; done < degree; ++done) {
    for (size_t power = degree; power-- > done;) {
      coefficients[power] = horner_step(coefficients[power], coefficients[power + 1], centre);
    }
  }
  const NodeId step = algebra_.make(Op::subtract, along, centre);
  NodeId total = coefficients[degree];
  for (size_t power = degree; power-- > 0;) total = horner_step(coefficients[power], total, step);
  others.insert(others.begin(), {total, false});
  return algebra_.sum(others);
}

NodeId ComparisonRewriter::with_zero(Op op, NodeId difference) {
  if (!algebra_.can_afford(difference)) return algebra_.make(op, sign_form(difference, 0));
  if (const auto constant = algebra_.value(difference)) {
    return where_defined(algebra_.make(op, algebra_.number(sgn(*constant))), difference);
  }
  return algebra_.make(op, sign_form(recentred(recentred(difference, Variable::x), Variable::y), 0));
}

// Compares sums of exponentials by their logarithms. Gives no_node for anything else, and where only one side varies,
// since overflow then does no harm.
NodeId ComparisonRewriter::in_logarithms(Op op, NodeId left, NodeId right) {
  const NodeId difference = algebra_.make(Op::subtract, left, right);
  std::array<NodeId, 2> sides{no_node, no_node};
  for (const SignedTerm term : algebra_.terms(difference)) {
    if (term.node == algebra_.number(0)) continue;
    if (logarithm_of(term.node, 0) == no_node) return no_node;
    NodeId& side = sides.at(term.is_negative ? 1 : 0);
    side = side == no_node ? term.node : algebra_.make(Op::add, side, term.node);
  }
  if (sides[0] == no_node && sides[1] == no_node) return no_node;
  if (sides[0] == no_node || sides[1] == no_node) {
    return where_defined(algebra_.make(op, algebra_.number(sides[0] == no_node ? -1 : 1)), difference);
  }
  const NodeId log_left = logarithm_of(sides[0], 0), log_right = logarithm_of(sides[1], 0);
  if (log_left == no_node || log_right == no_node || algebra_.is_uniform(log_left) || algebra_.is_uniform(log_right))
    return no_node;
  const NodeId log_ratio = algebra_.make(Op::subtract, log_left, log_right);
  return op == Op::equal ? zero_set(log_ratio, 0) : with_zero(op, log_ratio);
}

NodeId ComparisonRewriter::comparison(Op op, NodeId left, NodeId right) {
  if (op == Op::not_equal) {
    return algebra_.make(Op::either, comparison(Op::less, left, right), comparison(Op::less, right, left));
  }
  const NodeId zero = algebra_.number(0);
  if (right == zero && algebra_[left].op == Op::subtract) {
    right = algebra_[left].b;
    left = algebra_[left].a;
  }
  for (Node a = algebra_[left], b = algebra_[right]; always_rises(a) && a.op == b.op && a.integer == b.integer;) {
    a = algebra_[left = a.a];
    b = algebra_[right = b.a];
  }

  if (const NodeId truth = in_logarithms(op, left, right); truth != no_node) return truth;

  const NodeId difference = right == zero  ? left
                            : left == zero ? algebra_.make(Op::negate, right)
                                           : algebra_.make(Op::subtract, left, right);
  if (op == Op::equal) return zero_set(difference, 0);
  if (op == Op::less_equal && right == zero) {
    const NodeId base = base_of_nonnegative(algebra_.graph(), left);
    const NodeId zeros = base != no_node ? zero_set(base, 0) : zeros_of_every_term(left, 0);
    if (zeros != no_node) return zeros;
  }
  const NodeId truth = with_zero(op, difference);
  if (algebra_[left].op != Op::abs || !algebra_.is_uniform(right)) return truth;
  // A band may be too thin for any box to fit in, but it holds the curve along its middle.
  const NodeId middle =
      algebra_.make(Op::both, zero_set(algebra_[left].a, 0), with_zero(op, algebra_.make(Op::negate, right)));
  return algebra_.make(Op::either, middle, truth);
}

}  // namespace fieldscope
