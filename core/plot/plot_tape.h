// A lowered relation on a tape, in the parts that let a box skip most of a large one.
#pragma once

#include <algorithm>

#include "core/formula/tape.h"
#include "core/plot/pixel/interpreter.h"

namespace fieldscope {

// Laid out as PlotProgram describes.
struct PlotTape : Tape {
  std::vector<u32> term_starts;
  RememberedOpening remembered{};
  // Whether the relation is one comparison, in which that variable only ever is added or scaled by a uniform.
  bool is_linear_in_x = false, is_linear_in_y = false;

  Graph uniform_graph;  // Of the `uniforms` alone, so that a slider's move costs little.
  std::vector<Enclosure<double>> constants;

  u32 terms() const { return static_cast<u32>(term_starts.size() - 1); }
  bool has_loops() const { return std::ranges::any_of(instructions, is_loop, &Instruction::op); }
  // What every box runs, whichever terms it drops.
  size_t length_outside_terms() const { return instructions.size() - (term_starts.back() - term_starts.front()); }
};

PlotTape make_plot_tape(Graph& graph, NodeId lowered_root);

// `values` has one for each parameter of the tape's uniform_graph.
std::vector<Enclosure<double>> plot_uniforms(const PlotTape& tape, std::span<const Decimal> values);

enum class Linkage {
  linked,  // The relation alone, for a kernel in cuda/kernels/shells/. It compiles several times sooner.
  inlined  // A whole kernel. It runs faster, since its calls need not save registers.
};

// For a tape without terms or loops.
std::string relation_source(const PlotTape& tape, bool in_doubles, Linkage linkage);

Interval<double> enclose(const Decimal& value);
Interval<float> to_floats(Interval<double> interval);

}  // namespace fieldscope
