#include "core/formula/loops.h"

#include <algorithm>
#include <bit>
#include <format>
#include <set>
#include <unordered_map>

#include "core/base/error.h"
#include "core/formula/pixel/complex_ops.h"
#include "core/formula/tape.h"

namespace fieldscope {
namespace {

[[noreturn]] void refuse_nesting() {
  throw BadInput(std::format("sums, products and integrals may nest at most {} deep", most_nested_loops));
}

// The nodes under `root` that `is_followed` accepts, operands first.
template <class Next, class Test>
std::vector<NodeId> followed_from(NodeId root, const Next& next, const Test& is_followed) {
  std::vector<NodeId> found;
  for (std::set<NodeId, std::greater<>> waiting{root}; !waiting.empty(); waiting.erase(waiting.begin())) {
    const NodeId id = *waiting.begin();
    if (!is_followed(id)) continue;
    found.push_back(id);
    for (const NodeId operand : next(id)) waiting.insert(operand);
  }
  std::ranges::reverse(found);
  return found;
}

int depth_of(const Graph& graph, NodeId loop) {
  int inner = 0;
  for (const NodeId id : trip_nodes(graph, loop)) {
    if (is_loop(graph[id].op)) inner = std::max(inner, depth_of(graph, id));
  }
  return inner + 1;
}

struct Repeats {
  double known = 1, most = 1;
};

// Nothing if the bounds vary.
std::optional<double> term_count(const Graph& graph, NodeId loop, std::span<const Decimal> parameters) {
  const NodeId bounds[] = {graph[loop].a, graph[loop].b};
  const auto varies = [&](NodeId id) {
    const Node& node = graph[id];
    return node.op == Op::image || (node.op == Op::variable && !is_index(Variable(node.integer)));
  };
  if (graph.free_indices(bounds[0]) != 0 || graph.free_indices(bounds[1]) != 0) return std::nullopt;
  if (graph[loop].op == Op::integral || std::ranges::any_of(graph.reachable(bounds), varies)) return std::nullopt;
  const auto values = evaluate_nodes(ComplexArithmetic<double>(), graph, bounds, [&](const Node& leaf) {
    return Complex<double>{
        (leaf.op == Op::constant ? graph.constants()[leaf.integer] : parameters[leaf.integer]).to_double(), 0};
  });
  return std::max(1.0, std::round(values[1].re) - std::round(values[0].re) + 1);
}

Repeats repeats_of(const Graph& graph, NodeId loop, std::span<const Decimal> parameters, int most_terms) {
  Repeats inner;
  for (const NodeId id : trip_nodes(graph, loop)) {
    if (!is_loop(graph[id].op)) continue;
    const Repeats one = repeats_of(graph, id, parameters, most_terms);
    inner = {std::max(inner.known, one.known), std::max(inner.most, one.most)};
  }
  const std::optional<double> count = term_count(graph, loop, parameters);
  return {inner.known * count.value_or(1), inner.most * count.value_or(most_terms)};
}

}  // namespace

void refuse_long_loops() {
  throw BadInput(
      std::format("its sums, products and integrals take more than {} steps for one value", most_trips_for_a_value));
}

double most_repeats(const Graph& graph, std::span<const NodeId> roots, std::span<const Decimal> parameters,
                    int most_terms) {
  double most = 1;
  for (const NodeId id : graph.reachable(roots)) {
    if (!is_loop(graph[id].op)) continue;
    const Repeats repeats = repeats_of(graph, id, parameters, most_terms);
    if (repeats.known > most_terms) {
      throw BadInput(
          std::format("a sum or a product{} may have at most {} terms, with those inside it, and this has {}",
                      most_terms == most_terms_in_step ? " in a map" : "", most_terms,
                      std::isinf(repeats.known) ? "no end" : std::format("{:.9g}", repeats.known)));
    }
    most = std::max(most, repeats.most);
  }
  return most;
}

Variable fresh_index(int depth) {
  if (depth >= IndexNumbers::count - IndexNumbers::first_fresh) refuse_nesting();
  return index_variable(IndexNumbers::first_fresh + depth);
}

NodeId add_loop(Graph& graph, Op op, NodeId from, NodeId to, Variable index, NodeId body) {
  u32 taken = graph.free_indices(body) | graph.free_indices(from) | graph.free_indices(to);
  const auto operands = [&](NodeId id) { return operands_of(graph[id]); };
  for (const NodeId id : followed_from(body, operands, [&](NodeId part) { return graph.free_indices(part) != 0; })) {
    if (is_loop(graph[id].op)) taken |= index_bit(Variable(graph[id].integer));
  }
  const int first = op == Op::integral ? IndexNumbers::first_continuous : 0;
  const int number = first + std::countr_one(taken >> first);
  if (number >= first + IndexNumbers::first_continuous) refuse_nesting();
  const NodeId renamed = with_index_replaced(graph, body, index, graph.add(index_variable(number)));
  const NodeId loop = graph.add({op, from, to, renamed, static_cast<std::int32_t>(index_variable(number))});
  if (depth_of(graph, loop) > most_nested_loops) refuse_nesting();
  return loop;
}

Loop loop_at(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  return {node.op, node.a, node.b, node.c, Variable(node.integer)};
}

NodeId with_index_replaced(Graph& graph, NodeId root, Variable index, NodeId value) {
  std::unordered_map<NodeId, NodeId> changed;
  const auto operands = [&](NodeId id) { return operands_of(graph[id]); };
  const auto has_index = [&](NodeId id) { return (graph.free_indices(id) & index_bit(index)) != 0; };
  for (const NodeId id : followed_from(root, operands, has_index)) {
    Node node = graph[id];
    const NodeId body = node.c;
    for (NodeId* operand : {&node.a, &node.b, &node.c}) {
      if (const auto found = changed.find(*operand); found != changed.end()) *operand = found->second;
    }
    if (is_loop(node.op) && Variable(node.integer) == index) node.c = body;
    changed[id] = node.is(index) ? value : graph.add(node);
  }
  return has_index(root) ? changed[root] : root;
}

std::vector<NodeId> trip_nodes(const Graph& graph, NodeId loop) {
  const u32 bit = index_bit(Variable(graph[loop].integer));
  return followed_from(
      graph[loop].c, [&](NodeId id) { return needs_of(graph, id); },
      [&](NodeId id) { return (graph.free_indices(id) & bit) != 0; });
}

std::vector<NodeId> needs_of(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  const Operands operands = operands_of(node);
  if (!is_loop(node.op)) return {operands.begin(), operands.end()};
  std::set<NodeId> fixed{node.c};
  const std::vector<NodeId> changing = trip_nodes(graph, id);
  for (const NodeId part : changing) {
    for (const NodeId need : needs_of(graph, part)) fixed.insert(need);
  }
  for (const NodeId part : changing) fixed.erase(part);
  std::vector<NodeId> needs{node.a, node.b};
  needs.insert(needs.end(), fixed.begin(), fixed.end());
  return needs;
}

bool has_loops(const Graph& graph, NodeId root) {
  return std::ranges::any_of(graph.reachable({&root, 1}), [&](NodeId id) { return is_loop(graph[id].op); });
}

}  // namespace fieldscope
