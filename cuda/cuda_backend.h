// The back end that runs on an NVIDIA GPU. This header needs no CUDA Toolkit.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/render/backend.h"

namespace fieldscope {

struct CudaDevice {
  int index = 0;
  std::string name;
  int compute_capability = 0;  // 90 for sm_90.
  int multiprocessors = 0;
  size_t memory_bytes = 0;
  bool watchdog = false;  // Whether the driver kills long launches.
  int fp64_ratio = 0;     // How many times faster floats are than doubles.
};

// Throws MissingCapability with the reason if there is none that this build can use.
std::vector<CudaDevice> cuda_devices();

// Throws MissingCapability with the reason if the device is absent or too old.
std::unique_ptr<Backend> make_cuda_backend(int device = 0);

// For kernels from outside cuda/. `backend` must come from make_cuda_backend, and outlive the result.
std::shared_ptr<const CompiledCode> load_fatbin(Backend& backend, const char* fatbin);

}  // namespace fieldscope
