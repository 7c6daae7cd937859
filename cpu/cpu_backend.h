// The back end that runs on the CPU's cores.
#pragma once

#include <memory>

#include "core/render/backend.h"

namespace fieldscope {

// `threads` of 0 takes every core.
std::unique_ptr<Backend> make_cpu_backend(int threads = 0);

}  // namespace fieldscope
