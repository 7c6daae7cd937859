// What the window shows beside the fractal that is drawn, and how it moves that fractal. None of it is saved with the
// scene.
#pragma once

#include <cstdint>
#include <optional>

#include "core/math/decimal.h"

namespace fieldscope {

enum class PathOfC {
  none,
  circle,    // Round the origin, from where c is.
  cardioid,  // The edge of the Mandelbrot set's main body.
};

// X swaps the picture and the inset. Z and Shift+Z, held, zoom in and out. Space starts and stops the autopilot.
struct Aids {
  // I. The other plane, in a corner of the picture.
  bool inset = false;
  // O, held, shows the orbit under the pointer, and a click then pins it. This is the point of the picture's plane.
  std::optional<DecimalComplex> pinned_orbit;
  // S; comma and full stop step it. Takes the place of the fractal's iteration limit, and may be 0.
  std::optional<std::uint32_t> stepped_limit;
  // C goes to the next.
  PathOfC path = PathOfC::none;

  bool operator==(const Aids&) const = default;
};

}  // namespace fieldscope
