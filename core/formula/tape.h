// Flattens a graph into instructions over a few slots, and writes those out as source for NVRTC.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formula/graph.h"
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
  TapeBuilder(const Graph& graph, std::span<const NodeId> inputs);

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
  bool is_computed(NodeId id) { return !kept_.contains(id) && !facts(id).is_uniform; }
  std::vector<NodeId> schedule(std::span<const NodeId> roots);
  int uniform(NodeId id);

  const Graph* graph_;
  Tape tape_;
  std::vector<Facts> facts_;
  std::unordered_map<NodeId, int> kept_, uniforms_;
  std::vector<bool> is_slot_kept_;
};

// The instruction for a node whose operands are in slots 0, 1 and 2.
Instruction instruction_for(const Graph& graph, NodeId id);

// The values of `nodes` in some arithmetic. leaf(node) gives those of constants, parameters and variables.
template <class Arithmetic, class Leaf>
std::vector<typename Arithmetic::Value> evaluate_nodes(const Arithmetic& arithmetic, const Graph& graph,
                                                       std::span<const NodeId> nodes, const Leaf& leaf) {
  using Value = Arithmetic::Value;
  std::vector<Value> values(graph.size()), wanted;
  for (const NodeId id : graph.reachable(nodes)) {
    const Node& node = graph[id];
    const NodeId operands[] = {node.a, node.b, node.c};
    const auto operand = [&](int slot) { return operands[slot] == no_node ? Value{} : values[operands[slot]]; };
    values[id] = is_given(node.op) ? leaf(node) : execute(arithmetic, instruction_for(graph, id), operand);
  }
  for (const NodeId id : nodes) wanted.push_back(values[id]);
  return wanted;
}

// A statement for each instruction, in terms of `arithmetic`, `slots` and `tape.uniform<k>()`. It holds only numbers
// and fixed words, never a user's text.
std::string straight_line_source(std::span<const Instruction> instructions);
std::string operand_source(int operand);

}  // namespace fieldscope
