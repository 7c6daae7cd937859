// Opens the back end that the user asked for.
#pragma once

#include <memory>
#include <string>

#include "core/render/backend.h"

namespace fieldscope {

enum class BackendChoice { automatic, cuda, cpu };

// Without a usable GPU, `cuda` throws MissingCapability, and `automatic` takes the CPU and prints one line on why.
std::unique_ptr<Backend> open_backend(BackendChoice choice, int cuda_device = 0);

}  // namespace fieldscope
