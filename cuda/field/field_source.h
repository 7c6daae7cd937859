// Writes a field's tape as a kernel for NVRTC.
#pragma once

#include <optional>
#include <string>

#include "core/field/field_kernels.h"

namespace fieldscope {

constexpr const char* compiled_field_kernel = "compiled_field";

// Nothing if the tape is too long: compiled code takes long to make, and cannot stop in the middle of a sample.
std::optional<std::string> field_source(const Tape& tape, FieldNumbers numbers);

}  // namespace fieldscope
