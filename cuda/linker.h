// Joins generated code to a kernel that came with the program, with the driver's linker.
#pragma once

#include "core/render/kernel.h"
#include "cuda/driver.h"

namespace fieldscope {

// `code` is relocatable, and a binary or PTX. Gives a binary for the context's device. Throws DeviceError with the
// linker's log.
std::string link_into(const Context& context, KernelShell shell, const std::string& code);

// A driver's linker refuses code from a newer toolkit than its own.
bool driver_can_link();

// The shell and `source` as one whole kernel, which takes longer to compile and needs no linker.
std::string source_with_shell(KernelShell shell, const std::string& source);

}  // namespace fieldscope
