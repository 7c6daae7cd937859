#include "core/escape/leaf_tape.h"

#include <algorithm>
#include <array>
#include <format>

namespace fieldscope {
namespace {

// Depth first, and the taller operand first, so that few values wait at once.
std::vector<NodeId> evaluation_order(const Graph& graph, std::span<const NodeId> roots) {
  std::vector<int> heights(graph.size());
  const auto height = [&](NodeId id) { return id == no_node ? -1 : heights[id]; };
  for (NodeId id = 0; id < std::ssize(graph); ++id) {
    heights[id] = 1 + std::max({height(graph[id].a), height(graph[id].b), height(graph[id].c)});
  }
  std::vector<NodeId> order;
  std::vector<bool> placed(graph.size());
  for (std::vector<NodeId> stack(roots.rbegin(), roots.rend()); !stack.empty();) {
    const NodeId id = stack.back();
    NodeId tallest = no_node;
    for (const NodeId operand : operands_of(graph[id])) {
      if (operand != no_node && !placed[operand] && height(operand) > height(tallest)) tallest = operand;
    }
    if (tallest != no_node) {
      stack.push_back(tallest);
      continue;
    }
    stack.pop_back();
    if (!placed[id]) order.push_back(id);
    placed[id] = true;
  }
  return order;
}

}  // namespace

LeafTape make_leaf_tape(const Graph& graph, std::span<const NodeId> roots) {
  LeafTape tape{.nodes = evaluation_order(graph, roots)};
  std::vector<int> uses_left(graph.size());
  for (const NodeId root : roots) ++uses_left[root];
  for (const NodeId id : tape.nodes) {
    for (const NodeId operand : operands_of(graph[id])) {
      if (operand != no_node) ++uses_left[operand];
    }
  }

  std::vector<int> slots(graph.size());
  std::vector<int> free_slots;
  const auto use = [&](NodeId operand) {
    if (operand == no_node) return 0;
    if (--uses_left[operand] == 0) free_slots.push_back(slots[operand]);
    return slots[operand];
  };
  for (const NodeId id : tape.nodes) {
    const Node& node = graph[id];
    LeafInstruction instruction{
        .op = node.op,
        .a_is_real = node.a != no_node && graph.is_real(node.a),
        .b_is_real = node.b != no_node && graph.is_real(node.b),
        .a = use(node.a),
        .b = use(node.b),
        .c = use(node.c),
        .integer = node.integer + (node.op == Op::parameter ? static_cast<int>(graph.constants().size()) : 0),
        .denominator = node.denominator};
    if (free_slots.empty()) free_slots.push_back(tape.slot_count++);
    instruction.out = slots[id] = free_slots.back();
    free_slots.pop_back();
    tape.instructions.push_back(instruction);
  }
  for (const NodeId root : roots) tape.results.push_back(slots[root]);
  return tape;
}

std::vector<Decimal> tape_numbers(const Graph& graph, const Scene& scene) {
  std::vector<Decimal> numbers = graph.constants();
  for (const std::string& name : graph.parameters()) numbers.push_back(parameter_value(scene, name));
  return numbers;
}

std::string leaf_source(const LeafTape& tape, std::string_view call) {
  std::string source;
  for (const LeafInstruction& step : tape.instructions) {
    source +=
        std::format("{}(LeafInstruction{{Op({}), {}, {}, {}, {}, {}, {}, {}, {}}});\n", call, static_cast<int>(step.op),
                    step.a_is_real, step.b_is_real, step.out, step.a, step.b, step.c, step.integer, step.denominator);
  }
  return source;
}

}  // namespace fieldscope
