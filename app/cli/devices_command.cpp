#include "app/cli/devices_command.h"

#include <cstdio>

#include "core/base/error.h"
#include "cpu/cpu_backend.h"
#include "cuda/compiler_check.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {
namespace {

void list_devices() {
  try {
    for (const CudaDevice& gpu : cuda_devices()) {
      std::printf("cuda %d: %s, sm_%d, %d multiprocessors, %zu MiB, watchdog %s, FP32:FP64 ratio %d:1\n", gpu.index,
                  gpu.name.c_str(), gpu.compute_capability, gpu.multiprocessors, gpu.memory_bytes >> 20,
                  gpu.watchdog ? "on" : "off", gpu.fp64_ratio);
    }
  } catch (const MissingCapability& error) {
    std::printf("cuda: none, because %s\n", error.what());
  }
  try {
    check_formula_compiler();
    std::puts("nvrtc: compiles formulas");
  } catch (const std::runtime_error& error) {
    std::printf("nvrtc: none, because %s\n", error.what());
  }
  std::printf("cpu: %s\n", make_cpu_backend()->info().device.c_str());
}

}  // namespace

Command devices_command() {
  return {.name = "devices",
          .summary = "List each GPU with its watchdog and FP64 ratio, the formula compiler, and the CPU",
          .run = list_devices};
}

}  // namespace fieldscope
