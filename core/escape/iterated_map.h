// A fractal layer's formulas, analysed and made ready to iterate.
#pragma once

#include <optional>
#include <string>

#include "core/escape/deep/perturbed_map.h"
#include "core/escape/map_graph.h"

namespace fieldscope {

struct IteratedMap : MapGraph {
  // Throws FormulaError, or BadInput if the map is past the limits.
  explicit IteratedMap(const FractalLayer& layer, const std::vector<Parameter>& parameters = {});

  // As good as none: only an overflow passes it.
  static constexpr double no_bailout = 1e300;

  // The layer's, or else the one that suits the map. `values` is as from parameter_values.
  double bailout(const FractalLayer& layer, std::span<const Decimal> values) const;
  // Whether an orbit that overflows counts as having escaped.
  bool ends_at_infinity(std::span<const Decimal> values) const;

  ProgramTape tape;  // For direct iteration, with its slots as MapSlot has them.
  u32 features = 0;  // Those MapFeatures that the formulas decide.
  bool starts_at_zero = false;
  bool is_quadratic = false;  // It is z^2+c, however spelled, and in the Mandelbrot plane it starts from 0.

  std::optional<PerturbedMap> perturbed;
  std::string why_not_perturbed;  // Finishes the sentence "This map cannot go deeper because ...".
};

// Makes the picture show where orbits are after so many steps. `map`, which may be null, is the fractal's.
void stop_after(u32 steps, FractalLayer& fractal, const IteratedMap* map);

// Runs a map's tape on the host, in doubles.
class DoubleOrbit {
 public:
  // The map must outlive it. Without a first z, it takes the map's start.
  DoubleOrbit(const IteratedMap& map, std::span<const Decimal> parameters, Complex<double> c,
              std::optional<Complex<double>> first_z);

  Complex<double> z() const;
  std::span<const Complex<double>> state() const;  // z, and then the map's others.
  bool is_stopped() const { return is_stopped_; }
  void step();

 private:
  Complex<double> run(Part part);

  const IteratedMap* map_;
  std::vector<Complex<double>> uniforms_, slots_;
  bool is_stopped_ = false;
};

}  // namespace fieldscope
