#include "core/plot/comparisons.h"

#include <array>

#include "core/plot/pieces.h"

namespace fieldscope {
namespace {

constexpr int deepest_rewriting = 100;  // Rewriting stops here, so that it cannot overflow the stack.

// Rises over the whole line, and is zero at zero unless it is exp.
bool always_rises(const Node& node) {
  return is_among(node.op, {Op::exp, Op::expm1, Op::sinh, Op::atan, Op::tanh, Op::asinh, Op::erf}) ||
         (is_among(node.op, {Op::power_int, Op::root}) && node.integer % 2 == 1);
}

bool keeps_zeros(const Node& node) {
  return (always_rises(node) && node.op != Op::exp) || (node.op == Op::power_int && node.integer > 0) ||
         is_among(node.op,
                  {Op::negate, Op::abs, Op::square, Op::sqrt, Op::root, Op::sign, Op::asin, Op::atanh, Op::log1p});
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

// A function with the same sign, in which min and max can drop any operand whose sign is known.
NodeId ComparisonRewriter::sign_form(NodeId id, int depth) {
  if (depth > deepest_rewriting || sign_terms_left_ < 0) return id;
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

// The relation piece by piece, if everything cancels on some piece; otherwise no_node.
NodeId ComparisonRewriter::by_pieces(Op op, NodeId difference, int depth) {
  if (is_in_piece_) return no_node;
  is_in_piece_ = true;
  const NodeId truth = compared_by_pieces(algebra_, op, difference, [&](NodeId piece) {
    return op == Op::equal ? zero_set(piece, depth + 1) : with_zero(op, piece);
  });
  is_in_piece_ = false;
  return truth == no_node ? no_node : where_defined(truth, difference);
}

// Takes away the powers and products that hide sign changes.
NodeId ComparisonRewriter::zero_set(NodeId id, int depth) {
  if (depth > deepest_rewriting) return algebra_.make(Op::equal, id);
  if (const auto known = zero_sets_.find(id); known != zero_sets_.end()) return known->second;
  const Node node = algebra_[id];
  NodeId truth = no_node;
  if (keeps_zeros(node)) {
    truth = zero_set(node.a, depth + 1);
  } else if (node.op == Op::multiply) {
    truth = where_defined(algebra_.make(Op::either, zero_set(node.a, depth + 1), zero_set(node.b, depth + 1)), id);
  } else if (node.op == Op::divide) {
    truth = where_defined(zero_set(node.a, depth + 1), id);
  } else if (logarithms_.of(id) != no_node) {
    truth = algebra_.make(Op::equal, algebra_.number(1));
  } else {
    truth = zeros_of_every_term(id, depth);
  }
  if (const NodeId base = truth == no_node && algebra_.can_afford(id) ? algebra_.base_of_power(id) : no_node;
      base != no_node) {
    truth = where_defined(zero_set(base, depth + 1), id);
  }
  if (truth == no_node) truth = by_pieces(Op::equal, id, depth);
  if (truth == no_node) truth = with_zero(Op::equal, id);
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
    if (logarithms_.of(term.node) == no_node) return no_node;
    NodeId& side = sides.at(term.is_negative ? 1 : 0);
    side = side == no_node ? term.node : algebra_.make(Op::add, side, term.node);
  }
  if (sides[0] == no_node && sides[1] == no_node) return no_node;
  if (sides[0] == no_node || sides[1] == no_node) {
    return where_defined(algebra_.make(op, algebra_.number(sides[0] == no_node ? -1 : 1)), difference);
  }
  const NodeId log_left = logarithms_.of(sides[0]), log_right = logarithms_.of(sides[1]);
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
  const NodeId pieces = by_pieces(op, difference, 0);
  const NodeId truth = pieces != no_node ? pieces : with_zero(op, difference);
  if (algebra_[left].op != Op::abs || !algebra_.is_uniform(right)) return truth;
  // A band may be too thin for any box to fit in, but it holds the curve along its middle.
  const NodeId middle =
      algebra_.make(Op::both, zero_set(algebra_[left].a, 0), with_zero(op, algebra_.make(Op::negate, right)));
  return algebra_.make(Op::either, middle, truth);
}

}  // namespace fieldscope
