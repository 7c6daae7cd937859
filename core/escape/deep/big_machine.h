// Runs part of a map's graph in high precision.
#pragma once

#include <span>
#include <vector>

#include "core/formula/program.h"
#include "core/math/big_complex.h"

namespace fieldscope {

// A reference's graph has this variable for the point at which its home orbit starts.
constexpr Variable home_variable = free_variable(0);

// The values that stay the same along an orbit. All work is at the precision of `c`.
struct BigInputs {
  std::span<const Decimal> parameters;  // In the graph's order.
  const BigComplex& c;
  const BigComplex* home = nullptr;
};

// For nodes that do not depend on z.
std::vector<BigComplex> big_values(const Graph& graph, std::span<const NodeId> nodes, const BigInputs& inputs);

// Its state is z and the previous z.
ProgramTape make_orbit_tape(Graph& graph, std::vector<NodeId> results);

class BigMachine {
 public:
  // For a tape from make_orbit_tape, which must outlive the machine.
  BigMachine(const Graph& graph, const ProgramTape& tape, const BigInputs& inputs);

  BigComplex& z() { return slots_[0]; }
  BigComplex& previous_z() { return slots_[1]; }
  const BigComplex& z() const { return slots_[0]; }
  const BigComplex& previous_z() const { return slots_[1]; }
  const std::vector<BigComplex>& uniforms() const { return uniforms_; }

  void run();
  const BigComplex& result(size_t number) const { return operand(tape_->results[number]); }
  // After a run: the first result becomes z.
  void move_on();

 private:
  const BigComplex& operand(int number) const { return number < 0 ? uniforms_[~number] : slots_[number]; }

  const ProgramTape* tape_;
  std::vector<BigComplex> uniforms_, slots_;
  BigComplex scratch_;
};

}  // namespace fieldscope
