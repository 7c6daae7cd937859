// A fractal layer's start, maps and stop test, joined into one step over one state.
#pragma once

#include <functional>
#include <string>

#include "core/formula/formula.h"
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

std::vector<std::string> complex_names(const std::vector<Parameter>& parameters);

// Copies part of a formula into `graph`, in the forms that iterate fastest. stand_in(node) gives what is to replace
// one of the formula's nodes, or no_node. Throws BadInput if that part is too large.
NodeId copy_for_iteration(Graph& graph, const Formula& formula, NodeId root,
                          std::span<const std::string> complex_parameters,
                          const std::function<NodeId(NodeId)>& stand_in);

// In the graph's order.
std::vector<Decimal> parameter_values_in(const Graph& graph, const std::vector<Parameter>& parameters);
// The most times that an operation runs in a step. Throws BadInput if that is too many.
double repeats_in(const Graph& graph, std::span<const Decimal> parameters);
// In doubles, for a few points. `parameters` is as from parameter_values_in, and `other` stands for all other state.
std::vector<Complex<double>> evaluate_in(const Graph& graph, std::span<const NodeId> nodes,
                                         std::span<const Decimal> parameters, Complex<double> z = {},
                                         Complex<double> c = {}, Complex<double> other = {});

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

  std::vector<Decimal> parameter_values(const std::vector<Parameter>& parameters) const {
    return parameter_values_in(graph, parameters);
  }
  double repeats(std::span<const Decimal> parameters) const { return repeats_in(graph, parameters); }
  std::vector<Complex<double>> evaluate(std::span<const NodeId> nodes, std::span<const Decimal> parameters,
                                        Complex<double> z = {}, Complex<double> c = {},
                                        Complex<double> other = {}) const {
    return evaluate_in(graph, nodes, parameters, z, c, other);
  }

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
