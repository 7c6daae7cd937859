// Which cards and drivers can run this build and each CUDA Toolkit's libraries, with the remedy if they cannot.
#pragma once

#include <array>
#include <format>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

// Versions are CUDA's, such as 12090 for 12.9. Binaries run on every driver of their major version, and on later ones.
struct Toolkit {
  int major, oldest_card, oldest_driver, cufft_major;

  bool has_driver(int driver_version) const { return driver_version / 1000 >= major; }
};

inline constexpr std::array toolkits{Toolkit{.major = 12, .oldest_card = 50, .oldest_driver = 525, .cufft_major = 11},
                                     Toolkit{.major = 13, .oldest_card = 75, .oldest_driver = 580, .cufft_major = 12}};

constexpr Toolkit toolkit_of(int version) { return toolkits.at(version / 1000 - toolkits.front().major); }

// Those whose libraries would work, with the build's own first.
inline std::vector<Toolkit> usable_toolkits(int compute_capability, int driver_version, int built_for) {
  std::vector<Toolkit> usable;
  for (const Toolkit& toolkit : toolkits) {
    if (compute_capability < toolkit.oldest_card || !toolkit.has_driver(driver_version)) continue;
    usable.insert(toolkit.major == built_for / 1000 ? usable.begin() : usable.end(), toolkit);
  }
  return usable;
}

inline std::string missing_driver_reason(int built_for) {
  return std::format("no NVIDIA driver is installed; an NVIDIA card needs version {} or newer",
                     toolkit_of(built_for).oldest_driver);
}

// The card comes first, since no driver would help an old one.
inline void require_support(const CudaDevice& card, int driver_version, int built_for) {
  const Toolkit toolkit = toolkit_of(built_for);
  if (card.compute_capability < toolkit.oldest_card) {
    throw MissingCapability(std::format("the {} is sm_{}, and CUDA {} needs sm_{} or newer", card.name,
                                        card.compute_capability, toolkit.major, toolkit.oldest_card));
  }
  if (!toolkit.has_driver(driver_version)) {
    throw MissingCapability(std::format("the NVIDIA driver is for CUDA {}.{}; update it to version {} or newer",
                                        driver_version / 1000, driver_version % 1000 / 10, toolkit.oldest_driver));
  }
}

}  // namespace fieldscope
