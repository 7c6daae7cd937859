// A flow's velocities at the corners of square cells that cover the picture, and the curves on which they vanish.
#pragma once

#include <functional>
#include <stop_token>

#include "core/curve/paths.h"
#include "core/curve/plane_function.h"

namespace fieldscope {

// Calls work(velocity, number) for each number below `count`, on all cores if there are more than `grain`. Each
// thread has its own copy of the function.
void for_each_in_parallel(int count, int grain, const PlaneFunction& velocity, const std::stop_token& stop,
                          const std::function<void(PlaneFunction&, int)>& work);

struct FieldSamples {
  int columns, rows;
  double spacing;
  PixelPoint corner;
  std::vector<glm::dvec2> velocities;  // In the plane, row by row.

  // `first` is the place of the first sample, which is not right of or below the picture's corner.
  FieldSamples(const PlaneFunction& velocity, double time, const PlaneMap& map, double cell, PixelPoint first,
               const std::stop_token& stop);

  PixelPoint place(int index) const { return corner + glm::dvec2(index % columns, index / columns) * spacing; }
};

// Where the velocity's part along `axis` changes sign, other than at a pole or a jump.
Paths nullcline(PlaneFunction velocity, double time, int axis, const FieldSamples& samples, const PlaneMap& map,
                const std::stop_token& stop);

}  // namespace fieldscope
