#include "core/plot/plot_tape.h"

#include <format>
#include <ranges>
#include <unordered_set>

#include "core/math/big_float.h"
#include "core/plot/algebra.h"
#include "core/render/kernel.h"

namespace fieldscope {
namespace {

// Smaller formulas run whole, and are compiled.
constexpr size_t fewest_nodes_to_prune = 200;
constexpr size_t fewest_terms_in_chain = 4, most_nodes_in_term = 400, most_chains = 8;
// Each tile keeps a bit for each term, so past this many they are joined in groups.
constexpr size_t most_terms = 1024;
// Looking up a value costs as much as a few instructions.
constexpr size_t fewest_nodes_to_remember = 24;

struct Chain {
  Op op;
  std::vector<NodeId> terms;
};

// Decides what goes in which part of the tape.
class TapePlanner {
 public:
  explicit TapePlanner(Graph& graph) : graph_(graph), algebra_(graph) {}

  PlotTape build(NodeId root) {
    const std::vector<NodeId> nodes = graph_.reachable({&root, 1});
    PlotTape tape;
    tape.is_linear_in_x = is_linear(nodes, Variable::x);
    tape.is_linear_in_y = is_linear(nodes, Variable::y);
    if (nodes.size() >= fewest_nodes_to_prune && !has_loops(graph_, root)) root = without_terms(nodes);

    std::vector<NodeId> inputs{graph_.add(Variable::x), graph_.add(Variable::y)};
    for (size_t index = 0; index < chains_.size(); ++index) inputs.push_back(chain_variable(index));
    TapeBuilder builder(graph_, inputs);
    const auto start_part = [&] { tape.term_starts.push_back(static_cast<u32>(builder.tape().instructions.size())); };
    const auto computed = [&](NodeId id) { return builder.append({&id, 1}).front(); };

    if (chains_.empty()) tape.remembered = append_remembered(builder, nodes);
    size_t terms = 0;
    for (size_t index = 0; index < chains_.size(); ++index) {
      const int start = computed(neutral(chains_[index].op));
      builder.append({.op = Op::copy, .out = chain_slot(index), .a = start, .b = start});
      terms += chains_[index].terms.size();
    }
    const size_t group = divide_up(terms + 1, most_terms - most_chains);
    for (size_t index = 0; index < chains_.size(); ++index) {
      const Chain& chain = chains_[index];
      for (size_t first = 0; first < chain.terms.size(); first += group) {
        start_part();
        const int term = computed(
            joined(chain.op, std::span(chain.terms).subspan(first, std::min(group, chain.terms.size() - first))));
        builder.append({.op = chain.op, .out = chain_slot(index), .a = chain_slot(index), .b = term});
      }
    }
    start_part();
    const int result = computed(root);
    if (builder.tape().instructions.size() == tape.term_starts.back())
      builder.append({.op = Op::copy, .a = result, .b = result});
    static_cast<Tape&>(tape) = builder.take();
    tape.instructions.back().out = 0;
    number_comparisons(tape);
    copy_uniforms(tape);
    return tape;
  }

 private:
  static u16 chain_slot(size_t index) { return static_cast<u16>(2 + index); }
  NodeId chain_variable(size_t index) { return graph_.add(free_variable(static_cast<int>(index))); }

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
          rest.push_back(chain_variable(chains_.size()));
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

  // Opens the tape with the largest parts of the relation that depend on only x, or on only y.
  RememberedOpening append_remembered(TapeBuilder& builder, const std::vector<NodeId>& nodes) {
    constexpr u32 on_x = 1, on_y = 2;
    struct Facts {
      u32 depends = 0;
      size_t size = 0;  // As a tree.
    };
    std::vector<Facts> facts(graph_.size());
    std::vector<NodeId> parts;
    for (const NodeId id : nodes) {
      Facts& own = facts[id];
      own.depends = graph_[id].is(Variable::x) ? on_x : graph_[id].is(Variable::y) ? on_y : 0;
      for (const NodeId operand : operands_of(graph_[id])) {
        own = {own.depends | facts[operand].depends, own.size + facts[operand].size};
      }
      own.size = own.depends == 0 ? 0 : std::min(own.size + 1, nodes.size() + fewest_nodes_to_remember);
      if (own.depends != 0 && is_loop(graph_[id].op)) own.size = std::max(own.size, fewest_nodes_to_remember);
      if (own.depends == (on_x | on_y)) std::ranges::copy(operands_of(graph_[id]), std::back_inserter(parts));
    }
    parts.push_back(nodes.back());
    std::erase_if(parts, [&](NodeId id) {
      return facts[id].depends == (on_x | on_y) || facts[id].size < fewest_nodes_to_remember ||
             graph_.free_indices(id) != 0;
    });
    if (parts.empty()) return {};
    std::ranges::sort(parts, std::greater(), [&](NodeId id) { return std::pair(facts[id].size, id); });
    parts.erase(std::ranges::unique(parts).begin(), parts.end());
    const u32 depends = facts[parts.front()].depends;
    std::erase_if(parts, [&](NodeId id) { return facts[id].depends != depends; });
    parts.resize(RememberedOpening::count, parts.front());

    builder.append_kept(parts);
    RememberedOpening opening{.coordinate = depends == on_x ? 0 : 1};
    std::ranges::copy(builder.append(parts), opening.slots);
    return opening;
  }

  static void number_comparisons(PlotTape& tape) {
    std::unordered_map<NodeId, int> numbers;
    for (size_t at = 0; at < tape.instructions.size(); ++at) {
      if (!is_comparison(tape.instructions[at].op)) continue;
      tape.instructions[at].c = numbers.try_emplace(tape.nodes[at], std::ssize(numbers) + 1).first->second;
    }
  }

  void copy_uniforms(PlotTape& tape) const {
    std::vector<NodeId> copies(graph_.size(), no_node);
    for (const NodeId id : graph_.reachable(tape.uniforms))
      copies[id] = tape.uniform_graph.add_from(graph_, with_operands_from(copies, graph_[id]));
    for (NodeId& id : tape.uniforms) id = copies[id];
    for (const Decimal& constant : tape.uniform_graph.constants()) tape.constants.push_back(flat(enclose(constant)));
  }

  Graph& graph_;
  Algebra algebra_;
  std::vector<Chain> chains_;
};

}  // namespace

PlotTape make_plot_tape(Graph& graph, NodeId lowered_root) { return TapePlanner(graph).build(lowered_root); }

std::vector<Enclosure<double>> plot_uniforms(const PlotTape& tape, std::span<const Decimal> values) {
  EvaluationState state{};
  return evaluate_nodes(EnclosureArithmetic<double>{state}, tape.uniform_graph, tape.uniforms, [&](const Node& leaf) {
    return leaf.op == Op::constant    ? tape.constants[leaf.integer]
           : leaf.op == Op::parameter ? flat(enclose(values[leaf.integer]))
                                      : exactly(0.0, Doubt::all);
  });
}

std::string relation_source(const PlotTape& tape, bool in_doubles, Linkage linkage) {
  const char* real = in_doubles ? "double" : "float";
  const std::string function =
      std::format("FS_DEFINE_RELATION({}, {},\n{})\n", real, tape.slot_count, straight_line_source(tape.instructions));
  if (linkage == Linkage::inlined) {
    return kernel_source("generated_plot", "__forceinline__ " + function,
                         std::format("GeneratedPlotLaunch<{0}, GeneratedRelation<{0}, generated_relation>>", real));
  }
  return "#include \"core/plot/pixel/generated_relation.h\"\nnamespace fieldscope {\nextern \"C\" " + function + "}\n";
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
