// Flattens a graph into a tape, and writes a tape out as straight-line source for NVRTC.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formula/graph.h"
#include "core/formula/pixel/tape.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct Tape {
  std::vector<Instruction> instructions;
  std::vector<NodeId> nodes;  // The node that each instruction computes.
  std::vector<int> results;   // The slot that holds each root at the end.
  int slot_count = 0;
};

// Orders the work so as to need few slots. Adding a constant to the graph afterwards outdates the tape.
Tape make_tape(const Graph& graph, std::span<const NodeId> roots);

// What a tape's constants and parameters index: the graph's constants, then its parameters' values in `scene`.
std::vector<Decimal> tape_numbers(const Graph& graph, const Scene& scene);

// For each node, whether it is real even when z and c are complex.
std::vector<bool> real_nodes(const Graph& graph);

// "CALL(Instruction{...});" for each instruction. It holds only numbers, never a user's text. Once `call` is inlined,
// the compiler drops its switch and keeps the slots in registers.
std::string straight_line_source(const Tape& tape, std::string_view call);

}  // namespace fieldscope
