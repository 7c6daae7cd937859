// Flattens a graph into instructions over a few slots, and writes those out as source for NVRTC.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formula/loops.h"
#include "core/formula/pixel/tape.h"

namespace fieldscope {

struct Tape {
  std::vector<Instruction> instructions;
  std::vector<NodeId> nodes;     // The node that each instruction computes.
  std::vector<NodeId> uniforms;  // The node of each uniform; see evaluate_nodes.
  int slot_count = 0;
};

// Orders the work so as to need few slots. Whatever depends on no input is left to the host, as a uniform.
class TapeBuilder {
 public:
  // Input k is in slot k. It may be any node, and what lies below it is then not computed; or no_node, to leave a gap.
  // The graph may grow meanwhile.
  TapeBuilder(const Graph& graph, std::span<const NodeId> inputs, int most_trips = most_terms_in_loop);

  // Appends the work for `roots`, and gives the operand that holds each until the next call.
  std::vector<int> append(std::span<const NodeId> roots);
  // The same, but they keep their slots for good, and serve later calls like inputs.
  void append_kept(std::span<const NodeId> roots);
  // The same as append, and then slot `first_target + k` takes the value of `values[k]`, all at once.
  std::vector<int> append_assigning(std::vector<NodeId> roots, std::span<const NodeId> values, int first_target);
  // For an instruction that is no node's.
  void append(const Instruction& step);

  const Tape& tape() const { return tape_; }
  Tape take() { return std::move(tape_); }

 private:
  struct Facts {
    bool is_uniform;
    int slots_needed;  // If its operands go in the best order, ignoring that they may share work.
  };

  const Facts& facts(NodeId id);
  bool is_computed(NodeId id) {
    return !kept_.contains(id) && (!facts(id).is_uniform || graph_->free_indices(id) != 0);
  }
  // `operands` hold its needs. Gives the slot of its result, which is good until the next loop.
  int append_loop(NodeId id, std::span<const int> operands, std::span<const int> live_slots);
  int fresh_slots(int count);
  std::vector<NodeId> schedule(std::span<const NodeId> roots);
  int uniform(NodeId id);

  const Graph* graph_;
  int most_trips_;
  Tape tape_;
  std::vector<Facts> facts_;
  std::unordered_map<NodeId, int> kept_, uniforms_;
  std::vector<bool> is_slot_kept_;
  std::multimap<int, int> idle_loop_slots_;  // The first of each run, by its length.
};

// The instruction for a node whose operands are in slots 0, 1 and 2.
Instruction instruction_for(const Graph& graph, NodeId id);

// For all of a tape, or one of its parts.
template <class Arithmetic, class Operand>
void run_instructions(const Arithmetic& arithmetic, std::span<const Instruction> instructions,
                      typename Arithmetic::Value* slots, const Operand& operand) {
  for (int at = 0; at < std::ssize(instructions);)
    at = run_instruction(arithmetic, instructions[at], at, slots, operand);
}

// Gives a graph's nodes their values one at a time, with no tape.
template <class Arithmetic>
class NodeEvaluator {
 public:
  using Value = Arithmetic::Value;

  NodeEvaluator(const Arithmetic& arithmetic, const Graph& graph)
      : values(graph.size()), arithmetic_(&arithmetic), graph_(&graph) {}

  // Its needs must have their values.
  void compute(NodeId id) {
    const Node& node = (*graph_)[id];
    if (is_loop(node.op)) return compute_loop(id);
    const NodeId operands[] = {node.a, node.b, node.c};
    const auto operand = [&](int slot) { return operands[slot] == no_node ? Value{} : values[operands[slot]]; };
    values[id] = execute(*arithmetic_, instruction_for(*graph_, id), operand);
  }

  std::vector<Value> values;

 private:
  void compute_loop(NodeId id) {
    const Loop loop = loop_at(*graph_, id);
    if (!trips_.contains(id)) trips_[id] = trip_nodes(*graph_, id);
    Value state[LoopSlot::count(Op::integral)]{};
    const auto run = [&](Op op, int integer, Value a, Value b) {
      return interpret_loop(*arithmetic_, {.op = op, .c = integer}, a, b, StridedSlots<Value>{state});
    };
    run(loop.op, most_terms_in_loop, values[loop.from], values[loop.to]);
    do {
      if (--trips_left_ < 0) refuse_long_loops();
      for (const NodeId part : trips_[id]) {
        (*graph_)[part].is(loop.index) ? void(values[part] = state[LoopSlot::index]) : compute(part);
      }
    } while (run(Op::repeat, static_cast<int>(loop.op), values[loop.body], values[loop.body]));
    values[id] = state[LoopSlot::total];
  }

  const Arithmetic* arithmetic_;
  const Graph* graph_;
  std::map<NodeId, std::vector<NodeId>> trips_;
  int trips_left_ = most_trips_for_a_value;
};

// The values of `nodes` in some arithmetic. leaf(node) gives those of constants, parameters and variables.
// Throws BadInput if their loops take too long.
template <class Arithmetic, class Leaf>
std::vector<typename Arithmetic::Value> evaluate_nodes(const Arithmetic& arithmetic, const Graph& graph,
                                                       std::span<const NodeId> nodes, const Leaf& leaf) {
  NodeEvaluator evaluator(arithmetic, graph);
  for (const NodeId id : graph.reachable(nodes)) {
    if (graph.free_indices(id) != 0) continue;
    is_given(graph[id].op) ? void(evaluator.values[id] = leaf(graph[id])) : evaluator.compute(id);
  }
  std::vector<typename Arithmetic::Value> wanted;
  for (const NodeId id : nodes) wanted.push_back(evaluator.values[id]);
  return wanted;
}

// A statement for each instruction, in terms of `arithmetic`, `slots` and `tape.uniform<k>()`. It holds only numbers
// and fixed words, never a user's text.
std::string straight_line_source(std::span<const Instruction> instructions);
std::string operand_source(int operand);

}  // namespace fieldscope
