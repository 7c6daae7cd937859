// The perturbed form of a map, derived from its graph.
#pragma once

#include <vector>

#include "core/escape/pixel/offset_ops.h"
#include "core/formula/formula.h"

namespace fieldscope {

struct OffsetTape {
  std::vector<OffsetInstruction> instructions;
  std::vector<NodeId> nodes;    // The node that each instruction computes.
  std::vector<int> results;     // The slot that holds each root's offset at the end.
  std::vector<NodeId> columns;  // The node whose reference value each column of a row holds.
  int slot_count = 0;
};

struct PerturbedMap {
  // Neither formula may have an unperturbable operation.
  PerturbedMap(const Formula& step_formula, const Formula& start_formula);

  Graph graph;
  NodeId step, z_slope, c_slope, start;
  OffsetTape step_tape;  // Gives the offsets of step and z_slope. Its rows begin with the ReferenceColumns.
  OffsetTape start_tape;
  bool is_holomorphic, uses_previous;
};

}  // namespace fieldscope
