// A fractal layer's formulas, analysed and made ready to iterate.
#pragma once

#include <optional>
#include <string>

#include "core/escape/deep/perturbed_map.h"
#include "core/escape/leaf_tape.h"

namespace fieldscope {

struct IteratedMap {
  // A GPU thread cannot stop within a step, and this keeps one far below a launch budget.
  static constexpr size_t max_operations = 500;

  // Throws FormulaError, or BadInput if the map is past the limits.
  explicit IteratedMap(const FractalLayer& layer);

  Graph graph;
  LeafTape step, start;

  bool is_quadratic = false;  // It is z^2+c, however spelled, and in the Mandelbrot plane it starts from 0.
  bool may_converge = false;  // It is not a polynomial, so orbits that settle are worth colouring.

  std::optional<PerturbedMap> perturbed;
  std::string why_not_perturbed;  // Finishes the sentence "This map cannot go deeper because ...".
};

}  // namespace fieldscope
