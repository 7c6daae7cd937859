// Runs a geometry's expressions on the host, in doubles.
#pragma once

#include "core/curve/plane_map.h"
#include "core/formula/geometry.h"
#include "core/formula/program.h"
#include "core/scene/scene.h"

namespace fieldscope {

// Two expressions in x, y and t. A value that is undefined or not real is NaN. Each thread needs its own copy.
class PlaneFunction {
 public:
  // `time` is the node that stands for t, if it is another, such as a slider. Throws BadInput if its loops are too
  // long.
  PlaneFunction(const Graph& graph, NodeId x, NodeId y, const std::vector<Parameter>& parameters,
                NodeId time = no_node);
  PlaneFunction(const Graph& graph, const TypedPoint& point, const std::vector<Parameter>& parameters)
      : PlaneFunction(graph, point.x, point.y, parameters) {}

  glm::dvec2 operator()(PlanePoint at, double t = 0);

 private:
  template <class Value>
  struct Numbers {
    std::vector<Value> uniforms, slots;
  };

  ProgramTape tape_;
  bool is_complex_;
  Numbers<double> real_;
  Numbers<Complex<double>> complex_;
};

// For expressions without variables.
inline PlanePoint place_of(const Graph& graph, const TypedPoint& point, const std::vector<Parameter>& parameters) {
  return PlaneFunction(graph, point, parameters)({});
}
inline double value_or(const Graph& graph, NodeId node, const std::vector<Parameter>& parameters, double if_missing) {
  return node == no_node ? if_missing : PlaneFunction(graph, node, node, parameters)({}).x;
}

// The first and the last t, with the usual ones for any that are not typed.
std::array<double, 2> range_of_curve(const Graph& graph, const TypedRange& range,
                                     const std::vector<Parameter>& parameters);

}  // namespace fieldscope
