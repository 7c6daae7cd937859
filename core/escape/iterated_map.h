// A fractal layer's formulas, analysed and made ready to iterate.
#pragma once

#include <optional>
#include <string>

#include "core/escape/deep/perturbed_map.h"
#include "core/formula/program.h"
#include "core/math/complex.h"
#include "core/scene/scene.h"

namespace fieldscope {

// The step and the start in one graph, with whole powers written out as products.
struct MapGraph {
  // A GPU thread cannot stop within a step, and this keeps one far below a launch budget.
  static constexpr size_t max_operations = 500;

  // Throws FormulaError.
  explicit MapGraph(const FractalLayer& layer);

  // In the graph's order.
  std::vector<Decimal> parameter_values(const std::vector<Parameter>& parameters) const;
  // In doubles, for a few points. `parameters` is as from parameter_values.
  std::vector<Complex<double>> evaluate(std::span<const NodeId> nodes, std::span<const Decimal> parameters,
                                        Complex<double> z = {}, Complex<double> c = {}) const;

  Graph graph;
  NodeId step, start;
};

struct IteratedMap : MapGraph {
  // Throws FormulaError, or BadInput if the map is past the limits.
  explicit IteratedMap(const FractalLayer& layer);

  ProgramTape tape;  // For direct iteration, with its slots as MapSlot has them.
  u32 features = 0;  // Those MapFeatures that the formulas decide.
  bool starts_at_zero = false;
  bool is_quadratic = false;  // It is z^2+c, however spelled, and in the Mandelbrot plane it starts from 0.

  std::optional<PerturbedMap> perturbed;
  std::string why_not_perturbed;  // Finishes the sentence "This map cannot go deeper because ...".
};

// Runs a map's tape on the host, in doubles.
class DoubleOrbit {
 public:
  // The map must outlive it. Without a first z, it takes the map's start.
  DoubleOrbit(const IteratedMap& map, std::span<const Decimal> parameters, Complex<double> c,
              std::optional<Complex<double>> first_z);

  Complex<double> z() const;
  Complex<double> previous_z() const;
  void step();

 private:
  Complex<double> run(Part part);

  const ProgramTape* tape_;
  std::vector<Complex<double>> uniforms_, slots_;
};

}  // namespace fieldscope
