// Opens the back end that the user asked for, and falls back on the CPU where that is allowed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/base/error.h"
#include "core/render/backend.h"

namespace fieldscope {

enum class BackendChoice { automatic, cuda, cpu };

// Without a usable GPU, `cuda` throws MissingCapability, and `automatic` takes the CPU and prints one line on why.
// That reason also goes to `cpu_reason`, if given.
std::unique_ptr<Backend> open_backend(BackendChoice choice, int cuda_device = 0, std::string* cpu_reason = nullptr);

// Runs `job` on that back end. If the GPU fails meanwhile, `automatic` says so and runs the job again on the CPU.
void with_backend(BackendChoice choice, int cuda_device, const std::function<void(Backend&)>& job);

void print_gpu_failure(const GpuFailure& failure);

}  // namespace fieldscope
