// The tapes that deep zoom needs for a map, all derived from its graph.
#pragma once

#include "core/escape/deep/big_machine.h"
#include "core/escape/deep/perturbation.h"
#include "core/escape/map_graph.h"

namespace fieldscope {

// The results of PerturbedMap::slopes and ::jumps: the step's derivatives by the parts of z and c. Where the map does
// not fold, those by the imaginary parts are not worked out, and repeat the others.
enum Derivative : int { by_x, by_y, by_c_x, by_c_y, by_xx, by_xy, by_yy, derivative_count };

// Then ::jumps has these for each constraint.
enum ConstraintResult : int { margin, real_part, rate_x, rate_y, rate_c_x, rate_c_y, constraint_results };

struct PerturbedMap {
  // Rebasing alone keeps the digits of an offset up to this degree; past it, a pixel can be too far inside its
  // reference.
  static constexpr int highest_rebased_degree = 6;

  // `features` are the map's. Throws Unperturbable.
  PerturbedMap(const MapGraph& map, u32 map_features);

  bool has(u32 feature) const { return (features & feature) != 0; }
  // Like z^3+c and the Burning Ship: 0 is its only critical point, and it has no pole or cut.
  bool is_unicritical() const { return degree > 0; }
  // The others that have offsets, as the turn has not.
  int offset_count() const { return static_cast<int>(others.size()) - (turn_count > 1 ? 1 : 0); }
  // For an orbit that starts at z.
  std::vector<BigComplex> first_state(const BigInputs& inputs, const BigComplex& z, int turn = 0) const;

  Graph graph;
  // The reference's. Where other state is coupled to z, the slopes are 0.
  NodeId step, start, z_slope, c_slope, first_stop;
  std::vector<Carried> others;
  u32 features;
  int degree = 0;  // The highest of any turn.
  int turn_count;
  bool adds_c = false;  // c only enters through a term of its own.

  std::vector<NodeId> columns;  // Of a reference's rows; see ReferenceColumn.
  OrbitTape orbit;              // The next state, and then the columns.
  ProgramTape narrow, wide;     // Of offsets, with their slots as MapSlot has them.

  ProgramTape slope_at_point;  // Gives z_slope from z and the other state.
  // The state of these two is a row.
  ProgramTape slopes, jumps;
  std::vector<Constraint> constraints;
};

}  // namespace fieldscope
