// Follows one solution of a flow by the Dormand-Prince method, and draws it.
#pragma once

#include <stop_token>

#include "core/curve/paths.h"
#include "core/curve/plane_function.h"

namespace fieldscope {

struct Integration {
  double pixel_tolerance;     // For the estimated error of one step.
  double relative_tolerance;  // Also applies: what is far less than a pixel now may grow later.
  double chord_tolerance;     // In pixels.
  int most_steps;             // Rejected ones count.
  size_t most_points;
  int most_steps_away;             // In a row, far outside the picture and far beyond its start. It is then given up.
  bool may_close;                  // It ends on coming back to its start, if further turns would not show.
  bool is_slope_field;             // Then it ends where it turns upright.
  double first_shown, last_shown;  // In time.
};

enum class SolutionEnd {
  arrived,
  singular,  // It blew up, or left the formula's domain.
  closed,
  gone_away,
  out_of_steps,
};

// `end_time` may be before `start_time`.
SolutionEnd follow_solution(PlaneFunction& velocity, PlanePoint start, double start_time, double end_time,
                            const Integration& how, const PlaneMap& map, Paths& paths, const std::stop_token& stop);

}  // namespace fieldscope
