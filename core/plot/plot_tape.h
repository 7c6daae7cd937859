// A lowered relation as instructions over slots, and the values in it that are the same in the whole picture.
#pragma once

#include <string>
#include <vector>

#include "core/formula/graph.h"
#include "core/plot/pixel/instruction.h"

namespace fieldscope {

// Laid out as PlotProgram describes.
struct PlotTape {
  std::vector<PlotInstruction> instructions;
  std::vector<u32> term_starts;
  int slots = 0;
  // Whether the relation is one comparison, in which that variable only ever is added or scaled by a uniform.
  bool is_linear_in_x = false, is_linear_in_y = false;

  // The uniforms: these, with the parameters' values put in place, and then these steps run with uniforms as slots.
  std::vector<Enclosure<double>> constants;
  std::vector<std::pair<std::string, int>> parameters;
  std::vector<PlotInstruction> uniform_steps;

  u32 terms() const { return static_cast<u32>(term_starts.size() - 1); }
};

PlotTape make_plot_tape(Graph& graph, NodeId lowered_root);

// `values` has one for each of the tape's parameters.
std::vector<Enclosure<double>> plot_uniforms(const PlotTape& tape, std::span<const Decimal> values);

Interval<double> enclose(const Decimal& value);
Interval<float> to_floats(Interval<double> interval);

}  // namespace fieldscope
