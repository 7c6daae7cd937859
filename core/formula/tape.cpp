#include "core/formula/tape.h"

#include <algorithm>
#include <format>
#include <limits>
#include <queue>
#include <unordered_set>
#include <utility>

#include "core/base/error.h"

namespace fieldscope {

Instruction instruction_for(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  const auto is_real = [&](NodeId operand) { return operand != no_node && graph.is_real(operand); };
  const int integer =
      node.op == Op::power_ratio ? node.integer * Instruction::denominators + node.denominator : node.integer;
  return {.op = node.op,
          .real_operands = static_cast<u8>((is_real(node.a) ? 1 : 0) | (is_real(node.b) ? 2 : 0)),
          .a = 0,
          .b = node.b == no_node ? 0 : 1,
          .c = node.c == no_node ? integer : 2};
}

TapeBuilder::TapeBuilder(const Graph& graph, std::span<const NodeId> inputs)
    : graph_(&graph), is_slot_kept_(inputs.size(), true) {
  for (const NodeId input : inputs) {
    if (input != no_node) kept_.try_emplace(input, tape_.slot_count);
    ++tape_.slot_count;
  }
}

const TapeBuilder::Facts& TapeBuilder::facts(NodeId id) {
  while (std::ssize(facts_) <= id) {
    const auto next = static_cast<NodeId>(facts_.size());
    const Node& node = (*graph_)[next];
    // The host has no image to sample.
    Facts found{!kept_.contains(next) && node.op != Op::image, 0};
    int neediest = 0, ties = 0;
    for (const NodeId operand : operands_of(node)) {
      found.is_uniform = found.is_uniform && facts_[operand].is_uniform;
      const int need = facts_[operand].slots_needed;
      ties = need > neediest ? 0 : need == neediest ? 1 : ties;
      neediest = std::max(neediest, need);
    }
    if (!found.is_uniform && !kept_.contains(next)) found.slots_needed = neediest + ties;
    facts_.push_back(found);
  }
  return facts_[id];
}

// Operands first, and the hungriest operand first of all.
std::vector<NodeId> TapeBuilder::schedule(std::span<const NodeId> roots) {
  struct Visit {
    NodeId id;
    bool has_operands;
  };
  std::vector<Visit> waiting;
  for (size_t at = roots.size(); at-- > 0;) waiting.push_back({roots[at], false});
  std::vector<NodeId> order;
  std::unordered_set<NodeId> opened;
  while (!waiting.empty()) {
    const auto [id, has_operands] = waiting.back();
    waiting.pop_back();
    if (has_operands) order.push_back(id);
    if (has_operands || !is_computed(id) || !opened.insert(id).second) continue;
    waiting.push_back({id, true});
    const auto first = std::ssize(waiting);
    for (const NodeId operand : operands_of((*graph_)[id])) waiting.insert(waiting.begin() + first, {operand, false});
    std::ranges::stable_sort(waiting.begin() + first, waiting.end(), {},
                             [&](const Visit& visit) { return facts(visit.id).slots_needed; });
  }
  return order;
}

int TapeBuilder::uniform(NodeId id) {
  const auto [entry, is_new] = uniforms_.try_emplace(id, static_cast<int>(tape_.uniforms.size()));
  if (is_new) tape_.uniforms.push_back(id);
  return ~entry->second;
}

std::vector<int> TapeBuilder::append(std::span<const NodeId> roots) {
  const std::vector<NodeId> order = schedule(roots);
  std::unordered_map<NodeId, int> uses_left, slots;
  for (const NodeId root : roots) ++uses_left[root];
  for (const NodeId id : order) {
    for (const NodeId operand : operands_of((*graph_)[id])) ++uses_left[operand];
  }
  const auto operand = [&](NodeId id) {
    return kept_.contains(id) ? kept_[id] : is_computed(id) ? slots[id] : uniform(id);
  };

  // The lowest first, since interpreters keep only those in fast memory.
  std::priority_queue<int, std::vector<int>, std::greater<>> free_slots;
  for (int slot = 0; slot < tape_.slot_count; ++slot) {
    if (!is_slot_kept_[slot]) free_slots.push(slot);
  }
  for (const NodeId id : order) {
    const Node& node = (*graph_)[id];
    Instruction step = instruction_for(*graph_, id);
    step.a = operand(node.a);
    step.b = node.b == no_node ? step.a : operand(node.b);
    if (node.c != no_node) step.c = operand(node.c);
    for (const NodeId used : operands_of(node)) {
      if (is_computed(used) && --uses_left[used] == 0) free_slots.push(slots[used]);
    }
    if (free_slots.empty()) {
      if (tape_.slot_count > std::numeric_limits<u16>::max())
        throw BadInput("the formula holds too many values at once");
      free_slots.push(tape_.slot_count++);
      is_slot_kept_.push_back(false);
    }
    step.out = static_cast<u16>(slots[id] = free_slots.top());
    free_slots.pop();
    tape_.instructions.push_back(step);
    tape_.nodes.push_back(id);
  }
  std::vector<int> results(roots.size());
  std::ranges::transform(roots, results.begin(), operand);
  return results;
}

void TapeBuilder::append_kept(std::span<const NodeId> roots) {
  const std::vector<int> results = append(roots);
  for (size_t at = 0; at < roots.size(); ++at) {
    if (results[at] < 0) continue;
    kept_[roots[at]] = results[at];
    is_slot_kept_[results[at]] = true;
  }
}

std::vector<int> TapeBuilder::append_assigning(std::vector<NodeId> roots, std::span<const NodeId> values,
                                               int first_target) {
  const auto result_count = std::ssize(roots);
  roots.insert(roots.end(), values.begin(), values.end());
  std::vector<int> operands = append(roots);
  const auto copy = [&](int from, int to) {
    append(Instruction{.op = Op::copy, .out = u16(to), .a = from, .b = from});
  };
  // What is read from a target must be set aside before that is written.
  int spare = 0;
  for (int& operand : operands) {
    if (operand < first_target || operand >= first_target + std::ssize(values)) continue;
    while (spare < tape_.slot_count && (is_slot_kept_[spare] || std::ranges::count(operands, spare) > 0)) ++spare;
    tape_.slot_count = std::max(tape_.slot_count, spare + 1);
    is_slot_kept_.resize(tape_.slot_count);
    copy(std::exchange(operand, spare), spare);
  }
  for (int at = 0; at < std::ssize(values); ++at) copy(operands[result_count + at], first_target + at);
  operands.resize(result_count);
  return operands;
}

void TapeBuilder::append(const Instruction& step) {
  tape_.instructions.push_back(step);
  tape_.nodes.push_back(no_node);
}

std::string operand_source(int operand) {
  return operand < 0 ? std::format("tape.template uniform<{}>()", ~operand) : std::format("slots[{}]", operand);
}

std::string straight_line_source(std::span<const Instruction> instructions) {
  std::string source;
  for (const Instruction& step : instructions) {
    const int c = operand_count(step.op) == 3 ? step.c : step.a;
    source +=
        std::format("slots[{0}] = arithmetic.rule(Is<Op::{1}>(), {2}, {3}, {4}, {{Op::{1}, {5}, 0, 0, 0, {6}}});\n",
                    step.out, names_of(step.op).identifier, operand_source(step.a), operand_source(step.b),
                    operand_source(c), step.real_operands, step.c);
  }
  return source;
}

}  // namespace fieldscope
