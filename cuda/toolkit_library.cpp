#include "cuda/toolkit_library.h"

#include <exception>
#include <format>
#include <limits>

#include "cuda/driver.h"
#include "cuda/driver_version.h"

namespace fieldscope {
namespace {

SharedLibrary open_toolkit_library(const std::string& stem, int Toolkit::* major, int compute_capability) {
  // Without a driver nothing will run, so any compiler will do.
  const int driver = installed_driver_version().value_or(std::numeric_limits<int>::max());
  std::exception_ptr first_failure;
  for (const Toolkit& toolkit : usable_toolkits(compute_capability, driver, CUDA_VERSION)) {
    try {
      return {stem, toolkit.*major};
    } catch (const MissingCapability&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
  throw MissingCapability(std::format("no version of {} suits sm_{} with this driver", stem, compute_capability));
}

}  // namespace

SharedLibrary open_nvrtc(int compute_capability) {
  return open_toolkit_library("nvrtc", &Toolkit::major, compute_capability);
}

SharedLibrary open_cufft(int compute_capability) {
  return open_toolkit_library("cufft", &Toolkit::cufft_major, compute_capability);
}

}  // namespace fieldscope
