#include "core/formula/reader/polar.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fieldscope {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
// Enough for a spiral to look like one, and what Desmos draws.
constexpr int default_turns = 6;
constexpr int max_turns = 100;

// What a node depends on, and how.
struct Facts {
  bool x = false, y = false, r = false, theta = false;
  bool r_in_function = false;   // As in sin(r), where nobody means a negative radius.
  double gain = 0;              // What one more turn adds, in turns. NaN if that varies.
  double value = std::nan("");  // Of arithmetic on constants.
};

double arithmetic(Op op, double a, double b) {
  switch (op) {
    case Op::negate: return -a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    default: return std::nan("");
  }
}

double gain_of(Op op, const Facts& a, const Facts& b, const Facts& c) {
  if (a.gain == 0 && b.gain == 0 && c.gain == 0) return 0;
  if (op == Op::multiply) return a.gain == 0 ? a.value * b.gain : a.gain * b.value;
  if (op == Op::divide) return a.gain / b.value;
  if (op == Op::sin || op == Op::cos || op == Op::tan) return a.gain == std::round(a.gain) ? 0 : std::nan("");
  return arithmetic(op, a.gain, b.gain);
}

class Polar {
 public:
  Polar(Builder& builder, NodeId root) : build_(builder), root_(root), nodes_(builder.nodes_under(root)) {
    r_ = used("r") == no_node ? used("R") : used("r");
    theta_ = used("theta");
  }

  NodeId lower() {
    if (r_ == no_node && theta_ == no_node) return root_;
    gather_facts();
    if (names_a_slider()) return root_;
    // Each alternative gets its own branches: the negative radii of one would satisfy "r < 1" in another.
    NodeId result = no_node;
    for (std::vector<NodeId> pending{root_}; !pending.empty();) {
      const NodeId id = pending.back();
      pending.pop_back();
      if (build_[id].op == Op::either) {
        pending.insert(pending.end(), {build_[id].b, build_[id].a});
      } else {
        result = join(result, lower_alternative(id));
      }
    }
    return result;
  }

 private:
  struct Branches {
    double lowest = 0, highest = std::numbers::pi;  // Angles that the turns must cover.
    bool negative_r = false;
  };

  NodeId used(std::string_view name) const {
    const NodeId id = build_.find_parameter(name).value_or(no_node);
    return std::ranges::binary_search(nodes_, id) ? id : no_node;
  }

  NodeId join(NodeId a, NodeId b) { return a == no_node || a == b ? b : build_.make(Op::either, a, b); }

  void gather_facts() {
    facts_[no_node] = {};
    for (const NodeId id : nodes_) {
      const Node node = build_[id];
      const Facts a = facts_[node.a], b = facts_[node.b], c = facts_[node.c];
      Facts& facts = facts_[id];
      facts.x = node.is(Variable::x) || a.x || b.x || c.x;
      facts.y = node.is(Variable::y) || a.y || b.y || c.y;
      facts.r = id == r_ || a.r || b.r || c.r;
      facts.theta = id == theta_ || a.theta || b.theta || c.theta;
      const bool is_algebra = operand_count(node.op) == 0 || has_any(node.op, Property::polynomial | Property::truth) ||
                              node.op == Op::divide || node.op == Op::power_int || node.op == Op::select;
      facts.r_in_function = (facts.r && !is_algebra) || a.r_in_function || b.r_in_function || c.r_in_function;
      facts.gain = id == theta_ ? 1 : gain_of(node.op, a, b, c);
      facts.value = node.op == Op::constant ? build_.graph().constants()[node.integer].to_double()
                    : node.op == Op::pi     ? std::numbers::pi
                                            : arithmetic(node.op, a.value, b.value);
    }
  }

  // As r does in x^2 + y^2 = r^2, and theta in y = x tan(theta).
  bool names_a_slider() {
    return (r_ == no_node || theta_ == no_node) && std::ranges::any_of(nodes_, [&](NodeId id) {
             const Facts& facts = facts_[id];
             const Op op = build_[id].op;
             return build_.is_truth(root_) && is_comparison(op) && facts.x && facts.y && (facts.r || facts.theta);
           });
  }

  Branches branches_of(std::span<const NodeId> nodes) {
    Branches branches;
    for (const NodeId id : nodes) {
      const Node node = build_[id];
      if (node.op == Op::abs && node.a == theta_) branches.lowest = std::min(branches.lowest, -std::numbers::pi);
      if (!is_comparison(node.op) || !build_.is_truth(nodes.back())) continue;
      const Facts& facts = facts_[id];
      for (const auto& [side, other] : {std::pair(node.a, node.b), std::pair(node.b, node.a)}) {
        const double bound = facts_[other].value;
        if (side == r_ && node.op == Op::equal && bound < 0) branches.negative_r = true;
        if (side != theta_ || !std::isfinite(bound)) continue;
        branches.lowest = std::min(branches.lowest, bound);
        branches.highest = std::max(branches.highest, bound);
      }
      if (node.op == Op::equal && facts.r && facts.theta) {
        branches.negative_r = branches.negative_r || !facts.r_in_function;
        if (facts.gain != 0) branches.highest = std::max(branches.highest, default_turns * full_turn);
      }
    }
    if (!(branches.highest - branches.lowest <= max_turns * full_turn)) {
      throw FormulaError("theta may range over at most " + std::to_string(max_turns) + " turns", 0, 0);
    }
    return branches;
  }

  NodeId plus_half_turns(NodeId angle, int count) {
    if (count == 0) return angle;
    const NodeId pi = build_.make(Op::pi);
    const NodeId offset = std::abs(count) == 1 ? pi : build_.make(Op::multiply, build_.number(std::abs(count)), pi);
    return build_.make(count > 0 ? Op::add : Op::subtract, angle, offset);
  }

  NodeId lower_alternative(NodeId id) {
    const std::vector<NodeId> nodes = build_.nodes_under(id);
    const Branches branches = branches_of(nodes);
    const NodeId x = build_.make(Variable::x), y = build_.make(Variable::y);
    const NodeId radius = build_.make(Op::hypot, x, y);
    const auto minus = [&](NodeId value) { return build_.make(Op::negate, value); };
    // Turns begin at -pi where theta may be negative, so that no seam lies along theta = 0.
    const bool centred = branches.lowest < 0 || facts_[id].gain == 0;
    const double start = centred ? -std::numbers::pi : 0;
    constexpr double slack = 1e-9;  // A bound of 4 pi does not begin a third turn.
    int first = static_cast<int>(std::floor((branches.lowest - start) / full_turn + slack));
    int last = static_cast<int>(std::ceil((branches.highest - start) / full_turn - slack)) - 1;
    if (facts_[id].gain == 0 || !build_.is_truth(id)) first = last = 0;

    NodeId result = no_node;
    for (const bool negative : {false, true}) {
      if (negative && !branches.negative_r) break;
      // Of (x, y) or (-x, -y), in (-pi, pi] if centred, else in [-pi, pi) and half a turn short.
      const NodeId up = negative ? minus(y) : y;
      const NodeId angle = centred ? build_.make(Op::atan2, up, negative ? minus(x) : x)
                                   : minus(build_.make(Op::atan2, up, negative ? x : minus(x)));
      for (int turn = first; turn <= last; ++turn) {
        Substitution values{{r_, negative ? minus(radius) : radius}};
        values[theta_] = plus_half_turns(angle, 2 * turn + (centred ? 0 : 1));
        values.erase(no_node);
        result = join(result, build_.substitute(nodes, std::move(values)));
      }
    }
    return result;
  }

  Builder& build_;
  NodeId root_, r_, theta_;
  std::vector<NodeId> nodes_;
  std::unordered_map<NodeId, Facts> facts_;
};

}  // namespace

NodeId lower_polar(Builder& builder, NodeId root) { return Polar(builder, root).lower(); }

}  // namespace fieldscope
