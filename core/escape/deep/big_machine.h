// Evaluates a map's graph in high precision, and keeps every node's value.
#pragma once

#include <span>
#include <vector>

#include "core/formula/graph.h"
#include "core/math/big_complex.h"

namespace fieldscope {

// For graphs from copy_for_perturbation. It works at the precision of `c`.
class BigMachine {
 public:
  // `numbers` is as from tape_numbers. The graph must outlive the machine.
  BigMachine(const Graph& graph, const std::vector<NodeId>& roots, std::span<const Decimal> numbers,
             const BigComplex& c);

  void run(const BigComplex& z, const BigComplex& previous_z);
  const BigComplex& operator[](NodeId id) const { return values_[id]; }

 private:
  void evaluate(const Node& node, BigComplex& result) const;

  const Graph* graph_;
  std::vector<BigComplex> values_;
  std::vector<NodeId> varying_;  // The nodes that depend on z; the rest are computed once.
};

}  // namespace fieldscope
