// Whether a card and its driver can run this build, with the remedy if they cannot.
#pragma once

#include <format>
#include <string>

#include "core/base/error.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

constexpr int oldest_compute_capability = 75;

// Versions are CUDA's, such as 13000 for 13.0.
inline std::string missing_driver_reason(int built_for) {
  return std::format("no NVIDIA driver is installed; an NVIDIA card needs one for CUDA {}", built_for / 1000);
}

// The card comes first, since no driver would help an old one. Any driver of the same major version will do.
inline void require_support(const CudaDevice& card, int driver_version, int built_for) {
  if (card.compute_capability < oldest_compute_capability) {
    throw MissingCapability(std::format("the {} is sm_{}, and CUDA {} needs sm_{} or newer", card.name,
                                        card.compute_capability, built_for / 1000, oldest_compute_capability));
  }
  if (driver_version / 1000 < built_for / 1000) {
    throw MissingCapability(std::format("the NVIDIA driver is for CUDA {}.{}; update it to one for CUDA {}",
                                        driver_version / 1000, driver_version % 1000 / 10, built_for / 1000));
  }
}

}  // namespace fieldscope
