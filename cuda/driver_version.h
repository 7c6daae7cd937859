// Whether the installed driver can run this build, with the remedy if it cannot.
#pragma once

#include <string>

#include "core/base/error.h"

namespace fieldscope {

constexpr int oldest_compute_capability = 75;

// Versions are CUDA's, such as 13000 for 13.0; a missing driver's is 0. Any driver of the same major version will do.
inline void require_driver(int driver_version, int runtime_version) {
  const std::string needed = "CUDA " + std::to_string(runtime_version / 1000);
  if (driver_version == 0) {
    throw MissingCapability("no NVIDIA driver is installed; an NVIDIA card needs one for " + needed);
  }
  if (driver_version / 1000 < runtime_version / 1000) {
    throw MissingCapability("the NVIDIA driver is for CUDA " + std::to_string(driver_version / 1000) + "." +
                            std::to_string(driver_version % 1000 / 10) + "; update it to one for " + needed);
  }
}

}  // namespace fieldscope
