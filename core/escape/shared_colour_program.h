// Remembers the latest colour programs, since the window asks for each several times a frame.
#pragma once

#include "core/escape/colour_program.h"

namespace fieldscope {

// Throws as ColourProgram does.
std::shared_ptr<const ColourProgram> shared_colour_program(const FractalLayer& layer,
                                                           const std::vector<Parameter>& parameters);

}  // namespace fieldscope
