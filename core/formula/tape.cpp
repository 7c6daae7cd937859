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

TapeBuilder::TapeBuilder(const Graph& graph, std::span<const NodeId> inputs, int most_trips)
    : graph_(&graph), most_trips_(most_trips), is_slot_kept_(inputs.size(), true) {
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
    for (const NodeId operand : needs_of(*graph_, id)) waiting.insert(waiting.begin() + first, {operand, false});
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

int TapeBuilder::fresh_slots(int count) {
  if (tape_.slot_count + count > std::numeric_limits<u16>::max())
    throw BadInput("the formula holds too many values at once");
  is_slot_kept_.resize(tape_.slot_count += count);
  return tape_.slot_count - count;
}

int TapeBuilder::append_loop(NodeId id, std::span<const int> operands, std::span<const int> live_slots) {
  const Loop loop = loop_at(*graph_, id);
  const int count = LoopSlot::count(loop.op);
  const auto idle = idle_loop_slots_.find(count);
  const int first = idle != idle_loop_slots_.end() ? idle_loop_slots_.extract(idle).mapped() : fresh_slots(count);
  std::fill_n(is_slot_kept_.begin() + first, count, true);

  // The body sees the loop's needs and its index as inputs, and leaves alone whatever is read after it.
  const std::unordered_map<NodeId, int> kept_outside = kept_;
  const std::vector<NodeId> needs = needs_of(*graph_, id);
  for (size_t at = 2; at < needs.size(); ++at) kept_[needs[at]] = operands[at];
  for (const NodeId part : trip_nodes(*graph_, id)) {
    kept_.erase(part);  // An outer loop may have the same index.
    if ((*graph_)[part].is(loop.index)) kept_[part] = first + LoopSlot::index;
  }
  std::vector<int> held;
  std::ranges::copy_if(live_slots, std::back_inserter(held), [&](int slot) { return !is_slot_kept_[slot]; });
  for (const int slot : held) is_slot_kept_[slot] = true;

  append({.op = loop.op, .out = u16(first), .a = operands[0], .b = operands[1], .c = most_trips_});
  const auto begin = std::ssize(tape_.instructions);
  const int value = append({&loop.body, 1}).front();
  const auto length = static_cast<int>(std::ssize(tape_.instructions) - begin);
  append({Op::repeat, 0, u16(first), value, value, length * Instruction::operations + static_cast<int>(loop.op)});

  for (const int slot : held) is_slot_kept_[slot] = false;
  kept_ = kept_outside;
  idle_loop_slots_.emplace(count, first);
  return first + LoopSlot::total;
}

std::vector<int> TapeBuilder::append(std::span<const NodeId> roots) {
  const std::vector<NodeId> order = schedule(roots);
  std::unordered_map<NodeId, int> uses_left, slots;
  for (const NodeId root : roots) ++uses_left[root];
  for (const NodeId id : order) {
    for (const NodeId operand : needs_of(*graph_, id)) ++uses_left[operand];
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
    const std::vector<NodeId> needs = needs_of(*graph_, id);
    if (is_loop(node.op)) {
      std::vector<int> operands(needs.size()), live;
      std::ranges::transform(needs, operands.begin(), operand);
      for (const auto [held, slot] : slots) {
        if (uses_left[held] > 0) live.push_back(slot);
      }
      const int total = append_loop(id, operands, live);
      step = {.op = Op::copy, .a = total, .b = total};
    } else {
      step.a = operand(node.a);
      step.b = node.b == no_node ? step.a : operand(node.b);
      if (node.c != no_node) step.c = operand(node.c);
    }
    for (const NodeId used : needs) {
      if (is_computed(used) && --uses_left[used] == 0) free_slots.push(slots[used]);
    }
    if (free_slots.empty()) free_slots.push(fresh_slots(1));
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
    if (is_loop(step.op)) {
      const std::string call =
          std::format("run_loop(arithmetic, {{Op::{}, 0, 0, 0, 0, {}}}, {}, {}, StridedSlots<Value>{{slots + {}}})",
                      names_of(step.op).identifier, step.c, operand_source(step.a), operand_source(step.b), step.out);
      source += step.op == Op::repeat ? "} while (" + call + ");\n" : call + ";\nFS_NO_UNROLL do {\n";
      continue;
    }
    const int c = operand_count(step.op) == 3 ? step.c : step.a;
    source +=
        std::format("slots[{0}] = arithmetic.rule(Is<Op::{1}>(), {2}, {3}, {4}, {{Op::{1}, {5}, 0, 0, 0, {6}}});\n",
                    step.out, names_of(step.op).identifier, operand_source(step.a), operand_source(step.b),
                    operand_source(c), step.real_operands, step.c);
  }
  return source;
}

}  // namespace fieldscope
