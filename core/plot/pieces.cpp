#include "core/plot/pieces.h"

#include <array>
#include <ranges>
#include <unordered_set>

namespace fieldscope {
namespace {

constexpr int most_splits = 6;
constexpr size_t searched_nodes = 300, most_groups = 4;

// One of the two pieces of an abs, a min, a max or a select.
struct Case {
  NodeId value, condition;
  NodeId margin;  // Not negative on the piece or its edge; may be no_node.
};

class PieceSplitter {
 public:
  PieceSplitter(Algebra& algebra, Op op, const std::function<NodeId(NodeId)>& compare)
      : algebra_(algebra),
        op_(op),
        compare_(compare),
        always_(algebra.make(Op::equal, algebra.number(0))),
        never_(algebra.make(Op::equal, algebra.number(1))) {}

  bool cancels_on_a_piece(NodeId id, int splits_left) {
    if (!algebra_.can_afford(id)) return false;
    if (collected(id) != no_node) return true;
    const NodeId joint = splits_left > 0 ? first_joint(id) : no_node;
    return joint != no_node && std::ranges::any_of(pieces_of(joint), [&](const Case& piece) {
             return cancels_on_a_piece(algebra_.substituted(id, joint, piece.value), splits_left - 1);
           });
  }

  NodeId truth_of(NodeId id, int splits_left) {
    if (!algebra_.can_afford(id)) return compare_(id);
    const NodeId joint = splits_left > 0 ? first_joint(id) : no_node;
    if (joint == no_node) return truth_on_piece(id);
    const std::array<Case, 2> pieces = pieces_of(joint);
    for (const Case& piece : pieces) {
      if (algebra_[joint].op != Op::select && piece.margin != no_node &&
          follows_from_margins(algebra_.expanded(piece.margin)))
        return truth_of(algebra_.substituted(id, joint, piece.value), splits_left - 1);
    }
    const auto truth_on = [&](const Case& piece) {
      // A joint inside a select may be undefined where the whole is not, and its margin then says nothing.
      margins_.push_back(
          piece.margin == no_node || (has_select(id) && !algebra_.is_total(piece.margin)) ? no_node : piece.margin);
      const NodeId truth = truth_of(algebra_.substituted(id, joint, piece.value), splits_left - 1);
      margins_.pop_back();
      return truth;
    };
    const NodeId first = truth_on(pieces[0]), second = truth_on(pieces[1]);
    if (first == second) return first;
    if (first == always_) return either(pieces[0].condition, second);
    if (second == always_) return either(pieces[1].condition, first);
    // Where both hold, the piece does not matter. Without this a seam would be drawn along the joint.
    return either(both(first, second), either(both(pieces[0].condition, first), both(pieces[1].condition, second)));
  }

 private:
  NodeId both(NodeId a, NodeId b) {
    return a == b || a == never_ || b == always_ ? a : b == never_ || a == always_ ? b : algebra_.make(Op::both, a, b);
  }
  NodeId either(NodeId a, NodeId b) {
    return a == b || a == always_ || b == never_ ? a
           : b == always_ || a == never_         ? b
                                                 : algebra_.make(Op::either, a, b);
  }
  NodeId opposite(NodeId id) { return algebra_[id].op == Op::negate ? algebra_[id].a : algebra_.make(Op::negate, id); }

  NodeId with_zero(Op op, NodeId id) {
    const std::optional<mpq_class> value = algebra_.value(id);
    if (!value) return algebra_.make(op, id);
    return (*value < 0 && op != Op::equal) || (*value == 0 && op != Op::less) ? always_ : never_;
  }

  // Of a truth whose comparisons are defined everywhere; no_node unless it is made of inequalities.
  NodeId negation(NodeId truth, int depth = 0) {
    constexpr int deepest = 4;
    const Node node = algebra_[truth];
    if (is_among(node.op, {Op::less, Op::less_equal}))
      return algebra_.make(node.op == Op::less ? Op::less_equal : Op::less, opposite(node.a));
    if (!is_among(node.op, {Op::both, Op::either}) || depth == deepest) return no_node;
    const NodeId a = negation(node.a, depth + 1), b = negation(node.b, depth + 1);
    return a == no_node || b == no_node ? no_node : node.op == Op::both ? either(a, b) : both(a, b);
  }

  // The innermost first, so that the conditions of those round it are simplified too.
  NodeId first_joint(NodeId root) {
    for (const NodeId id : small_cone(algebra_.graph(), root, searched_nodes)) {
      const Node node = algebra_[id];
      // A condition on a loop's index has no meaning outside it.
      if (algebra_.is_uniform(id) || algebra_.graph().free_indices(id) != 0) continue;
      if (is_among(node.op, {Op::abs, Op::min, Op::max})) return id;
      if (node.op == Op::select && algebra_.is_total(node.a) && negation(node.a) != no_node) return id;
    }
    return no_node;
  }

  std::array<Case, 2> pieces_of(NodeId joint) {
    const Node node = algebra_[joint];
    if (node.op == Op::select) {
      const Node condition = algebra_[node.a];
      const bool is_plain = condition.b == no_node;
      return {{{node.b, node.a, is_plain ? opposite(condition.a) : no_node},
               {node.c, negation(node.a), is_plain ? condition.a : no_node}}};
    }
    const NodeId margin = node.op == Op::abs   ? node.a
                          : node.op == Op::max ? algebra_.make(Op::subtract, node.a, node.b)
                                               : algebra_.make(Op::subtract, node.b, node.a);
    // The pieces agree at the joint, so it may belong to both or to neither. It goes as the boundary does.
    const Op op = op_ == Op::less ? Op::less : Op::less_equal;
    return {{{node.a, with_zero(op, opposite(margin)), margin},
             {node.op == Op::abs ? opposite(node.a) : node.b, with_zero(op, margin), opposite(margin)}}};
  }

  bool has_select(NodeId root) {
    return std::ranges::any_of(small_cone(algebra_.graph(), root, searched_nodes),
                               [&](NodeId id) { return algebra_[id].op == Op::select; });
  }

  // Whether it is a constant and a few margins added with weights, none of them negative.
  bool follows_from_margins(const Polynomial& polynomial, int margins_left = 3) {
    if (polynomial.empty() || leading_term(polynomial).first.empty())
      return polynomial.empty() || polynomial.begin()->second > 0;
    const auto& [lead, coefficient] = leading_term(polynomial);
    return margins_left > 0 && std::ranges::any_of(margins_, [&](NodeId margin) {
             if (margin == no_node || !algebra_.expanded(margin).contains(lead)) return false;
             const mpq_class weight = coefficient / algebra_.expanded(margin).at(lead);
             return weight > 0 && follows_from_margins(plus_multiple(polynomial, algebra_.expanded(margin), -weight),
                                                       margins_left - 1);
           });
  }

  // Beside a piece that cancels, the difference is a multiple of the margin, whose sign is known.
  NodeId truth_on_piece(NodeId id) {
    if (algebra_.value(id)) return with_zero(op_, id);
    const Polynomial polynomial = algebra_.expanded(id);
    for (const NodeId margin : margins_) {
      if (margin == no_node || algebra_.value(margin)) continue;
      const std::optional<Polynomial> rest = exact_quotient(polynomial, algebra_.expanded(margin));
      if (!rest || rest->size() > most_groups) continue;
      const NodeId truth = truth_on_piece(algebra_.node_of(*rest));
      return op_ == Op::less ? both(with_zero(op_, opposite(margin)), truth) : either(with_zero(op_, margin), truth);
    }
    const NodeId exact = collected(id);
    return exact == no_node ? compare_(id) : algebra_.value(exact) ? with_zero(op_, exact) : compare_(exact);
  }

  // Whether it is constant between jumps. Its enclosure is then exact there, if its numbers are.
  bool is_stepwise(NodeId root) {
    std::unordered_set<NodeId> sloping;
    for (const NodeId id : small_cone(algebra_.graph(), root, searched_nodes)) {
      const Node node = algebra_[id];
      if (is_among(node.op, {Op::floor, Op::ceil, Op::round, Op::sign}) || algebra_.is_uniform(id)) continue;
      const bool slopes = node.a == no_node || (node.op != Op::select && sloping.contains(node.a)) ||
                          sloping.contains(node.b) || sloping.contains(node.c);
      if (slopes) sloping.insert(id);
    }
    return !sloping.contains(root);
  }

  NodeId with_remainders_as_steps(NodeId id) {
    const std::vector<NodeId> cone = small_cone(algebra_.graph(), id, searched_nodes);
    for (const NodeId part : std::views::reverse(cone)) {
      const Node node = algebra_[part];
      if (node.op != Op::mod || !algebra_.is_uniform(node.b) || !algebra_.can_afford(id)) continue;
      const NodeId ratio = node.b == algebra_.number(1) ? node.a : algebra_.make(Op::divide, node.a, node.b);
      const NodeId steps = algebra_.times(node.b, algebra_.make(Op::floor, ratio));
      id = algebra_.substituted(id, part, algebra_.make(Op::subtract, node.a, steps));
    }
    return id;
  }

  // The same value as a sum of sloping terms with stepwise coefficients, whose enclosure is exactly zero wherever they
  // all are. Gives no_node if that cannot happen, or would show anyway.
  NodeId collected(NodeId id) {
    if (is_stepwise(id)) return no_node;
    std::map<Monomial, Polynomial> groups;
    bool has_step = false;
    for (const auto& [monomial, coefficient] : Polynomial(algebra_.expanded(with_remainders_as_steps(id)))) {
      Monomial sloping, stepwise;
      for (const auto& [atom, degree] : monomial) {
        (is_stepwise(atom) ? stepwise : sloping)[atom] = degree;
        has_step = has_step || (stepwise.contains(atom) && !algebra_.is_uniform(atom));
      }
      groups[sloping][stepwise] = coefficient;
    }
    if (groups.size() > most_groups) return no_node;
    std::vector<SignedTerm> terms;
    for (const auto& [sloping, coefficient] : groups) {
      if (leading_term(coefficient).first.empty() || (!has_step && !sloping.empty())) return no_node;
      const Polynomial shared = common_term(coefficient);
      const std::optional<Polynomial> whole = exact_quotient(coefficient, shared);
      if (!whole) return no_node;
      const NodeId outside = algebra_.node_of(product(shared, {{sloping, 1}}));
      terms.push_back({algebra_.times(outside, algebra_.node_of(*whole)), false});
    }
    return algebra_.sum(terms);
  }

  Algebra& algebra_;
  Op op_;
  const std::function<NodeId(NodeId)>& compare_;
  NodeId always_, never_;
  std::vector<NodeId> margins_;  // Of the pieces that are being looked into.
};

}  // namespace

NodeId compared_by_pieces(Algebra& algebra, Op op, NodeId difference, const std::function<NodeId(NodeId)>& compare) {
  PieceSplitter splitter(algebra, op, compare);
  return splitter.cancels_on_a_piece(difference, most_splits) ? splitter.truth_of(difference, most_splits) : no_node;
}

}  // namespace fieldscope
