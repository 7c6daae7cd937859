// What is computed for one point, over one graph: a field has only outputs, and a map has state that it steps.
#pragma once

#include <algorithm>
#include <array>

#include "core/formula/tape.h"

namespace fieldscope {

// State that the tape itself sets and steps, so that its caller only has to keep the slot.
struct Carried {
  NodeId variable, first, next;
};

// Whatever depends on none of the inputs and state is a uniform, even a variable.
struct Program {
  std::vector<NodeId> inputs;    // Fixed for a point.
  std::vector<NodeId> state;     // Set before each step. The first have a `step`; the caller knows the rest.
  std::vector<NodeId> init;      // The first values of the state, in the inputs.
  std::vector<NodeId> step;      // Its next values.
  std::vector<NodeId> outputs;   // Further results of each step.
  std::vector<Carried> carried;  // Its slots follow those of the state.
  int most_trips = most_terms_in_loop;
};

// The inputs are in the first slots, and the state in those that follow.
struct ProgramTape : Tape {
  std::array<TapePart, 3> parts{};
  std::vector<int> results;  // All of the step's.

  const TapePart& operator[](Part part) const { return parts[static_cast<int>(part)]; }
  std::span<const Instruction> instructions_of(Part part) const {
    return std::span(instructions).subspan((*this)[part].begin, (*this)[part].end - (*this)[part].begin);
  }

  // `on_device` and `device_uniforms` are wherever the view will be read.
  template <class Value>
  TapeView<Value> view(const Instruction* on_device, const Value* device_uniforms,
                       std::span<const Value> values) const {
    TapeView<Value> made{on_device, device_uniforms, {}, {parts[0], parts[1], parts[2]}};
    std::copy_n(values.begin(), std::min<size_t>(values.size(), TapeView<Value>::near_count), made.near);
    return made;
  }
};

// Hoists out of the step whatever does not depend on the state.
ProgramTape make_tape(const Graph& graph, const Program& program);

// The same program for complex numbers, with each product that is only added to something fused with that sum.
Program fused(Graph& graph, Program program);

// Source for a class `name` that stands in for Interpreted.
std::string generate_code(std::string_view name, const ProgramTape& tape);

// Roughly, in additions, with the body of each loop counted once.
int cost_of(std::span<const Instruction> instructions, bool is_complex);

}  // namespace fieldscope
