// Flattens a map's graph into a tape that holds its leaves too, and writes a tape out as straight-line source for
// NVRTC.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/escape/pixel/leaf_machine.h"
#include "core/formula/graph.h"
#include "core/scene/scene.h"

namespace fieldscope {

struct LeafTape {
  std::vector<LeafInstruction> instructions;
  std::vector<NodeId> nodes;  // The node that each instruction computes.
  std::vector<int> results;   // The slot that holds each root at the end.
  int slot_count = 0;
};

// Orders the work so as to need few slots. Adding a constant to the graph afterwards outdates the tape.
LeafTape make_leaf_tape(const Graph& graph, std::span<const NodeId> roots);

// What a tape's constants and parameters index: the graph's constants, then its parameters' values in `scene`.
std::vector<Decimal> tape_numbers(const Graph& graph, const Scene& scene);

// "CALL(LeafInstruction{...});" for each instruction. It holds only numbers, never a user's text. Once `call` is
// inlined, the compiler drops its switch and keeps the slots in registers.
std::string leaf_source(const LeafTape& tape, std::string_view call);

}  // namespace fieldscope
