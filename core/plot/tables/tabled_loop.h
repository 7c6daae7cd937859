// Finds the sums and integrals of a relation that are functions of one variable, and readies them for tabling.
#pragma once

#include <optional>

#include "core/formula/program.h"
#include "core/plot/pixel/arithmetic.h"

namespace fieldscope {

// Encloses some nodes on the host.
class Encloser {
 public:
  // Uniforms of a tape, and its slots.
  struct Memory {
    std::vector<Enclosure<double>> uniforms, slots;
  };

  Encloser() = default;
  Encloser(Graph& graph, std::vector<NodeId> inputs, std::vector<NodeId> outputs);

  // `parameters` has one value for each of the graph's.
  Memory prepare(const Graph& graph, std::span<const Decimal> parameters) const;
  void operator()(Memory& memory, std::initializer_list<Enclosure<double>> inputs,
                  std::span<Enclosure<double>> outputs) const;
  bool has_loops() const { return std::ranges::any_of(tape_.instructions, is_loop, &Instruction::op); }

 private:
  ProgramTape tape_;
};

// A sum or a product as a function of its argument, or an integral as a function of a bound.
struct TabledLoop {
  Op op;
  Encloser ends;         // From x and y: the two bounds, and the argument of a sum.
  int fixed_bound = -1;  // The one of an integral that does not vary, if any.

  // The body in series. Its first slot holds the argument, and the next ones the constants.
  ProgramTape body;
  std::vector<bool> constant_is_truth;
  Encloser constants;  // From the counter.
  Encloser tail;       // From a point: the integral to there from the fixed bound.
  Encloser integrand;  // For where it has no series.
};

struct TabledRelation {
  Graph graph;
  NodeId root;  // Loop k is replaced by Op::tabled nodes with that integer.
  std::vector<TabledLoop> loops;
};

// Nothing if no loop can be tabled.
std::optional<TabledRelation> with_tables(Graph graph, NodeId root);

}  // namespace fieldscope
