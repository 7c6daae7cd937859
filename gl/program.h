// Builds shader programs from the GLSL files embedded from shaders/.
#pragma once

#include <string>

#include "gl/object.h"

namespace fieldscope {

// Links NAME.vert and NAME.frag. Throws DeviceError with the driver's log.
GlObject build_program(const std::string& name);

}  // namespace fieldscope
