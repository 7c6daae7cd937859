// Compiles generated CUDA source with NVRTC, which is loaded on first use. Needs no GPU.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/render/kernel.h"

namespace fieldscope {

// `source` may include core/math/*.h, core/*/pixel/*.h and cuda/**/*.cuh. Gives a binary for the device where NVRTC
// knows its generation and PTX otherwise, or nothing if `is_cancelled` came true meanwhile. Throws MissingCapability
// without NVRTC, and DeviceError with the compiler's log. Code for a shell is relocatable.
std::optional<std::string> compile_with_nvrtc(const std::string& source, int compute_capability,
                                              std::function<bool()> is_cancelled = {}, KernelShell shell = {});

// Everything that the result of that depends on. It is known without loading NVRTC.
std::string compilation_key(const std::string& source, int compute_capability);

}  // namespace fieldscope
