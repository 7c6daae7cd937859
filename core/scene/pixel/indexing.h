// Colouring as Fractint does it: an orbit gives a whole number, which picks one of 256 colours.
#pragma once

#include "core/math/portable.h"

namespace fieldscope {

// The number of an orbit that escapes. n is its count, and z its last point.
enum class OutsideRule : u8 {
  count,
  fixed,
  real,       // n + 7 + re z.
  imaginary,  // n + 7 + im z.
  sum,        // n + re z + im z.
  ratio,      // n re z / im z.
  angle,
  length,     // Of the orbit, without its last step.
  last_near,  // The last |z|^2 below the proximity, in 256ths of it.
  potential,
};

// The number of any other orbit.
enum class InsideRule : u8 {
  fixed,
  top_count,
  least_size,  // 75 times the least |z|.
  least_step,  // When that was.
  last_size,   // |z|^2 times half the top count.
  angle,
  last_near,
  cross,  // Any orbit that comes within the proximity of an axis gives 2 or 6.
};

struct IndexRules {
  static constexpr int colours = 256;

  OutsideRule outside = OutsideRule::count;
  InsideRule inside = InsideRule::fixed;
  int outside_index = 0, inside_index = 1;  // For the fixed rules.
  int top_count = 150;                      // Fractint's maxiter.
  int count_shift = 0;                      // Added to each count, which stays at least 1.
  int stray_index = 1;                      // For a number from the last point or the orbit that is not a count's size.
  int angle_steps = 180;                    // In half a turn.
  double proximity = 0.01;
  int sectors = 0;           // If above 0, an escaped orbit gives the sector of its last point instead.
  double biomorph_size = 0;  // Else it gives the next index, if either part of that point is smaller than this.
  int biomorph_index = 0;
  double potential_top = 255, potential_slope = 0;

#if !defined(__CUDACC__)
  bool operator==(const IndexRules&) const = default;
#endif
};

}  // namespace fieldscope
