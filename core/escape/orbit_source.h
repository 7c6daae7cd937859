// Writes a typed map's tapes as the class that NVRTC compiles in place of the interpreter.
#pragma once

#include <string>

#include "core/escape/iterated_map.h"

namespace fieldscope {

constexpr int compiled_steps_unrolled = 4;

// Definitions for EscapeKernels::compile. They hold numbers and fixed words, never a user's text.
std::string direct_orbits_source(const IteratedMap& map, bool floats, bool observes);
std::string perturbed_orbits_source(const IteratedMap& map, bool floats);

}  // namespace fieldscope
