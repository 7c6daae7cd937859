// Writes a map's tapes as the kernel that NVRTC compiles in place of the interpreter.
#pragma once

#include <string>

#include "core/escape/iterated_map.h"

namespace fieldscope {

// For Backend::compile. It holds numbers and fixed words, never a user's text.
struct MapSource {
  std::string text;
  int blocks_per_multiprocessor;
};

// With MapFeature::cheap if it applies to the tape.
u32 with_pace(u32 features, const ProgramTape& tape);

// `terms` is a TermProgram's source, if the features say that the map is noted.
MapSource direct_source(const IteratedMap& map, bool floats, u32 features, const std::string& terms = {});
MapSource perturbed_source(const PerturbedMap& map, bool floats, u32 features, const std::string& terms = {});
// For a reference with a tail.
MapSource long_source(const PerturbedMap& map, u32 features, const std::string& terms = {});

}  // namespace fieldscope
