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

// Throws MissingCapability with the driver's reason if there is none.
std::vector<CudaDevice> cuda_devices();

// Throws MissingCapability with the reason if the device is absent or too old.
std::unique_ptr<Backend> make_cuda_backend(int device = 0);

}  // namespace fieldscope
