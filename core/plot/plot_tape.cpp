#include "core/plot/plot_tape.h"

#include <numbers>
#include <queue>
#include <ranges>
#include <unordered_set>

#include "core/math/big_float.h"
#include "core/plot/algebra.h"

namespace fieldscope {
namespace {

// Smaller formulas run whole, and are compiled.
constexpr size_t fewest_nodes_to_prune = 200;
constexpr size_t fewest_terms_in_chain = 4, most_nodes_in_term = 400, most_chains = 8;
// Each tile keeps a bit for each term, so past this many they are joined in groups.
constexpr size_t most_terms = 1024;

struct Chain {
  Op op;
  std::vector<NodeId> terms;
};

class TapeBuilder {
 public:
  explicit TapeBuilder(Graph& graph) : graph_(graph), algebra_(graph) {}

  PlotTape build(NodeId root) {
    const std::vector<NodeId> nodes = graph_.reachable({&root, 1});
    tape_.is_linear_in_x = is_linear(nodes, Variable::x);
    tape_.is_linear_in_y = is_linear(nodes, Variable::y);
    if (nodes.size() >= fewest_nodes_to_prune) root = without_terms(nodes);
    tape_.slots = first_free_slot();

    size_t terms = 0;
    for (size_t index = 0; index < chains_.size(); ++index) {
      const int start = operand(neutral(chains_[index].op), {});
      append(Op::copy, chain_slot(index), start, start);
      terms += chains_[index].terms.size();
    }
    const size_t group = divide_up(terms + 1, most_terms - most_chains);
    for (size_t index = 0; index < chains_.size(); ++index) {
      const Chain& chain = chains_[index];
      for (size_t first = 0; first < chain.terms.size(); first += group) {
        const NodeId term =
            joined(chain.op, std::span(chain.terms).subspan(first, std::min(group, chain.terms.size() - first)));
        start_part();
        append(chain.op, chain_slot(index), chain_slot(index), emit(term));
      }
    }
    start_part();
    const int result = emit(root);
    if (result >= first_free_slot()) {
      tape_.instructions.back().out = 0;
    } else {
      append(Op::copy, 0, result, result);
    }
    return std::move(tape_);
  }

 private:
  using Slots = std::unordered_map<NodeId, int>;

  static int chain_slot(size_t index) { return 2 + static_cast<int>(index); }
  int first_free_slot() const { return chain_slot(chains_.size()); }
  void start_part() { tape_.term_starts.push_back(static_cast<u32>(tape_.instructions.size())); }
  void append(Op op, int out, int a, int b) { tape_.instructions.push_back({u32(op), u32(out), a, b, 0}); }

  NodeId neutral(Op op) {
    const NodeId number = algebra_.number(op == Op::sign_min || op == Op::either ? 1 : -1);
    return op == Op::both || op == Op::either ? graph_.add(Op::less, number) : number;
  }

  NodeId joined(Op op, std::span<const NodeId> terms) {
    NodeId total = terms.front();
    for (const NodeId term : terms.subspan(1)) total = graph_.add(op, total, term);
    return total;
  }

  bool is_linear(const std::vector<NodeId>& nodes, Variable variable) {
    if (!is_among(graph_[nodes.back()].op, {Op::less, Op::less_equal, Op::equal})) return false;
    std::unordered_set<NodeId> varying;
    return std::ranges::all_of(std::span(nodes).first(nodes.size() - 1), [&](NodeId id) {
      const Node node = graph_[id];
      if (!node.is(variable) && !varying.contains(node.a) && !varying.contains(node.b) && !varying.contains(node.c)) {
        return true;
      }
      varying.insert(id);
      return is_among(node.op, {Op::variable, Op::negate, Op::add, Op::subtract}) ||
             (node.op == Op::multiply && algebra_.is_uniform(node.a)) ||
             (is_among(node.op, {Op::multiply, Op::divide}) && algebra_.is_uniform(node.b));
    });
  }

  // Moves the small operands of long chains into chains_, and returns the root of what is left.
  NodeId without_terms(const std::vector<NodeId>& nodes) {
    // Terms share nothing, so those with much in common could make the tape far longer than the graph.
    auto nodes_left = static_cast<long>(8 * nodes.size());
    std::unordered_map<NodeId, std::vector<NodeId>> rests;
    std::unordered_set<NodeId> needed{nodes.back()}, inside_chain;
    for (const NodeId id : std::views::reverse(nodes)) {
      if (!needed.contains(id)) continue;
      const Node node = graph_[id];
      const bool is_chain = is_among(node.op, {Op::both, Op::either, Op::sign_min, Op::sign_max});
      if (is_chain && !inside_chain.contains(id) && chains_.size() < most_chains && nodes_left > 0) {
        Chain chain{node.op, {}};
        std::vector<NodeId> rest;
        for (const NodeId term : chain_operands(graph_, id)) {
          const size_t size = nodes_left > 0 ? small_cone(graph_, term, most_nodes_in_term).size() : 0;
          nodes_left -= static_cast<long>(size > 0 ? size : most_nodes_in_term);
          (size > 0 ? chain.terms : rest).push_back(term);
        }
        if (chain.terms.size() >= fewest_terms_in_chain) {
          needed.insert(rest.begin(), rest.end());
          rest.push_back(graph_.add(free_variable(static_cast<int>(chains_.size()))));
          rests[id] = std::move(rest);
          chains_.push_back(std::move(chain));
          continue;
        }
      }
      for (const NodeId next : {node.a, node.b, node.c}) {
        needed.insert(next);
        if (is_chain && next != no_node && graph_[next].op == node.op) inside_chain.insert(next);
      }
    }

    std::unordered_map<NodeId, NodeId> changed;
    const auto update = [&](NodeId& id) { id = changed.contains(id) ? changed[id] : id; };
    for (const NodeId id : nodes) {
      if (!needed.contains(id)) continue;
      Node node = graph_[id];
      for (NodeId* next : {&node.a, &node.b, &node.c}) update(*next);
      const auto rest = rests.find(id);
      if (rest != rests.end()) std::ranges::for_each(rest->second, update);
      changed[id] = rest == rests.end() ? graph_.add(node) : joined(node.op, rest->second);
    }
    return changed[nodes.back()];
  }

  bool is_computed(NodeId id) { return id != no_node && graph_[id].a != no_node && !algebra_.is_uniform(id); }

  // How many slots a node needs if its operands go in the best order, ignoring that they may share work.
  int slots_needed(NodeId id) {
    while (std::ssize(needs_) <= id) {
      const Node node = graph_[static_cast<NodeId>(needs_.size())];
      const auto need = [&](NodeId next) { return is_computed(next) ? needs_[next] : 0; };
      needs_.push_back(std::max({need(node.a), need(node.b), need(node.c)}) + (need(node.a) == need(node.b) ? 1 : 0));
    }
    return id == no_node ? 0 : needs_[id];
  }

  // The nodes under `root` for which `is_wanted` holds, operands first, and the hungriest operand first of all.
  template <class IsWanted>
  std::vector<NodeId> schedule(NodeId root, IsWanted is_wanted) {
    std::vector<NodeId> order;
    std::unordered_set<NodeId> opened;
    for (std::vector<std::pair<NodeId, bool>> waiting{{root, false}}; !waiting.empty();) {
      const auto [id, is_ready] = waiting.back();
      waiting.pop_back();
      if (is_ready) order.push_back(id);
      if (is_ready || id == no_node || !is_wanted(id) || !opened.insert(id).second) continue;
      const Node node = graph_[id];
      const bool b_first = slots_needed(node.b) > slots_needed(node.a);
      waiting.insert(
          waiting.end(),
          {{id, true}, {node.c, false}, {b_first ? node.a : node.b, false}, {b_first ? node.b : node.a, false}});
    }
    return order;
  }

  PlotInstruction instruction(NodeId id, int out, const Slots& slots) {
    const Node node = graph_[id];
    const int a = operand(node.a, slots);
    const int integer = is_among(node.op, {Op::less, Op::less_equal, Op::equal}) ? id + 1 : node.integer;
    return {u32(node.op), u32(out), a, node.b == no_node ? a : operand(node.b, slots),
            node.c == no_node ? integer : operand(node.c, slots)};
  }

  int operand(NodeId id, const Slots& slots) {
    const Node node = graph_[id];
    if (node.is(Variable::x) || node.is(Variable::y)) return node.is(Variable::x) ? 0 : 1;
    if (node.op == Op::variable) return chain_slot(node.integer - static_cast<int>(Variable::first_free));
    if (!algebra_.is_uniform(id)) return slots.at(id);
    if (!uniforms_.contains(id)) {
      for (const NodeId next : schedule(id, [&](NodeId part) { return !uniforms_.contains(part); })) add_uniform(next);
    }
    return ~uniforms_[id];
  }

  void add_uniform(NodeId id) {
    const Node node = graph_[id];
    const auto number = static_cast<int>(tape_.constants.size());
    uniforms_[id] = number;
    tape_.constants.push_back(node.op == Op::constant ? flat(enclose(graph_.constants()[node.integer]))
                              : node.op == Op::pi     ? flat(pi_interval<double>())
                              : node.op == Op::euler  ? flat(padded(std::numbers::e, 0))
                                                      : exactly(0.0, Doubt::all));
    if (node.op == Op::parameter) tape_.parameters.emplace_back(graph_.parameters()[node.integer], number);
    if (node.a != no_node) tape_.uniform_steps.push_back(instruction(id, number, {}));
  }

  // Returns the operand that holds the result.
  int emit(NodeId root) {
    const std::vector<NodeId> order = schedule(root, [&](NodeId id) { return is_computed(id); });
    std::unordered_map<NodeId, int> uses;
    for (const NodeId id : order) {
      for (const NodeId next : {graph_[id].a, graph_[id].b, graph_[id].c}) ++uses[next];
    }
    Slots slots;
    std::priority_queue<int, std::vector<int>, std::greater<>> free_slots;
    int unused_slot = first_free_slot();
    for (const NodeId id : order) {
      for (const NodeId next : {graph_[id].a, graph_[id].b, graph_[id].c}) {
        if (is_computed(next) && --uses[next] == 0) free_slots.push(slots[next]);
      }
      if (free_slots.empty()) free_slots.push(unused_slot++);
      slots[id] = free_slots.top();
      free_slots.pop();
      tape_.instructions.push_back(instruction(id, slots[id], slots));
    }
    tape_.slots = std::max(tape_.slots, unused_slot);
    return operand(root, slots);
  }

  Graph& graph_;
  Algebra algebra_;
  PlotTape tape_;
  std::vector<Chain> chains_;
  std::vector<int> needs_;
  Slots uniforms_;
};

}  // namespace

PlotTape make_plot_tape(Graph& graph, NodeId lowered_root) { return TapeBuilder(graph).build(lowered_root); }

std::vector<Enclosure<double>> plot_uniforms(const PlotTape& tape, std::span<const Decimal> values) {
  std::vector<Enclosure<double>> uniforms = tape.constants;
  for (size_t index = 0; index < values.size(); ++index) {
    uniforms[tape.parameters[index].second] = flat(enclose(values[index]));
  }
  for (const PlotInstruction step : tape.uniform_steps) {
    Inquiry inquiry{};
    uniforms[step.out] = execute<double>(step, [&](int number) -> auto& { return uniforms[~number]; }, inquiry);
  }
  return uniforms;
}

Interval<double> enclose(const Decimal& value) {
  return {BigFloat(value, 53, MPFR_RNDD).to_double(MPFR_RNDD), BigFloat(value, 53, MPFR_RNDU).to_double(MPFR_RNDU)};
}

Interval<float> to_floats(Interval<double> interval) {
  const auto up = [](double value) {
    const auto nearest = static_cast<float>(value);
    return nearest < value ? std::nextafter(nearest, infinity<float>()) : nearest;
  };
  return {-up(-interval.lo), up(interval.hi)};
}

}  // namespace fieldscope
