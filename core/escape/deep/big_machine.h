// Runs part of a map's graph in high precision.
#pragma once

#include <span>
#include <vector>

#include "core/formula/program.h"
#include "core/math/big_complex.h"

namespace fieldscope {

// The values that stay the same along an orbit. All work is at the precision of `c`.
struct BigInputs {
  std::span<const Decimal> parameters;  // In the graph's order.
  const BigComplex& c;
  const BigComplex* home = nullptr;
};

// Any variable but c has the value of `home`.
std::vector<BigComplex> big_values(const Graph& graph, std::span<const NodeId> nodes, const BigInputs& inputs);

// Its state is z and then any other, and its first results are their next values.
struct OrbitTape : ProgramTape {
  int state_count = 1;
};

OrbitTape make_orbit_tape(Graph& graph, std::vector<NodeId> results, const std::vector<Carried>& others = {});

class BigMachine {
 public:
  // The tape must outlive the machine.
  BigMachine(const Graph& graph, const OrbitTape& tape, const BigInputs& inputs);

  BigComplex& z() { return slots_[0]; }
  const BigComplex& z() const { return slots_[0]; }
  std::span<BigComplex> state() { return {slots_.data(), next_.size()}; }
  std::span<const BigComplex> state() const { return {slots_.data(), next_.size()}; }
  const std::vector<BigComplex>& uniforms() const { return uniforms_; }

  void run();
  const BigComplex& result(size_t number) const { return operand(tape_->results[number]); }
  // After a run: the first results become the state.
  void move_on();

 private:
  const BigComplex& operand(int number) const { return number < 0 ? uniforms_[~number] : slots_[number]; }

  const OrbitTape* tape_;
  std::vector<BigComplex> uniforms_, slots_, next_;
  BigComplex scratch_;
};

}  // namespace fieldscope
