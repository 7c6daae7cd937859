// A fractal layer's start, maps and stop test, joined into one step over one state.
#pragma once

#include <functional>
#include <string>

#include "core/formula/program.h"
#include "core/formula/term.h"
#include "core/math/complex.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Everything that a layer's graph depends on.
struct MapText {
  explicit MapText(const FractalLayer& layer, const std::vector<Parameter>& parameters = {});

  bool operator==(const MapText&) const = default;

  Plane plane;
  std::string start, until;
  std::vector<std::string> maps, complex_parameters;
};

// Counts the maps that take turns, from 0.
constexpr Variable turn_variable = free_variable(3);

// Whole powers are written out as products. First values are in c, and in the Julia plane also in z.
struct MapGraph {
  // A GPU thread cannot stop within a step, and this keeps one far below a launch budget.
  static constexpr size_t max_operations = 500;

  // Throws FormulaError, or BadInput if it is past the limits.
  explicit MapGraph(const FractalLayer& layer, const std::vector<Parameter>& parameters = {});

  bool takes_turns() const { return !others.empty() && graph[others.back().variable].is(turn_variable); }
  bool stops() const { return stop != no_node; }
  // Whether an orbit depends on it in any way.
  bool uses(Variable variable) const;
  // For each of `others`, whether it differs between pixels.
  std::vector<bool> others_of_pixel() const;

  // In the graph's order.
  std::vector<Decimal> parameter_values(const std::vector<Parameter>& parameters) const;
  // The most times that an operation runs in a step. Throws BadInput if that is too many.
  double repeats(std::span<const Decimal> parameters) const;
  // In doubles, for a few points. `parameters` is as from parameter_values, and `other` stands for all other state.
  std::vector<Complex<double>> evaluate(std::span<const NodeId> nodes, std::span<const Decimal> parameters,
                                        Complex<double> z = {}, Complex<double> c = {},
                                        Complex<double> other = {}) const;

  MapText text;
  Graph graph;
  NodeId step = no_node, start = no_node;  // The next z, and the first in the Mandelbrot plane.
  std::vector<NodeId> turn_steps;          // What `step` is in each turn.
  std::vector<Carried> others;             // The state beside z that a later step reads. The turn comes last.
  // The stop test, if there is one: as typed, of the first state, and of the state after the step.
  NodeId until = no_node, first_stop = no_node, stop = no_node;
};

// A condition as a StopTest reads it. value_of(node) gives the values of its parts.
Term stop_result(Graph& graph, NodeId condition, const std::function<Term(NodeId)>& value_of);

}  // namespace fieldscope
