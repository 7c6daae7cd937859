// A cloud's formulas as one tape, in which whatever is real is known to be.
#pragma once

#include <span>
#include <string>

#include "core/cloud/pixel/orbits.h"
#include "core/escape/map_graph.h"

namespace fieldscope {

// The tape's input is the seed: c, or for an attractor an offset from the start. There c is a parameter like any other.
class CloudMap {
 public:
  // Of a start and a step together. A launch cannot end within those.
  static constexpr int most_cost = 30'000;

  // Throws FormulaError, or BadInput if the map is past the limits.
  explicit CloudMap(const CloudLayer& cloud, const std::vector<Parameter>& parameters = {});

  // Whether it is what the constructor would make of these.
  bool serves(const CloudLayer& cloud, const std::vector<Parameter>& parameters) const;

  // These throw BadInput if a loop is too long.
  std::vector<Complex<double>> uniforms(const std::vector<Parameter>& parameters) const;
  // Of a step, in additions. Also throws past `most_cost`.
  double cost(const std::vector<Parameter>& parameters) const;

  // For Backend::compile. It holds numbers and fixed words, never a user's text.
  std::string source(bool floats) const;

  CloudKind kind;
  ProgramTape tape;  // Its slots are as CloudSlot has them.
  int state_slots = 0;
  bool has_stop = false, is_quadratic = false;
  std::string doubt;  // A sentence, if the picture is probably not the one intended.

 private:
  CloudLayer layer_;
  std::vector<std::string> complex_parameters_;
  MapGraph map_;
};

}  // namespace fieldscope
