// Finds NVRTC and cuFFT, of whichever CUDA Toolkit is installed and suits the card and its driver.
#pragma once

#include "core/base/platform.h"

namespace fieldscope {

// Each tries the build's own version first, and throws MissingCapability with the reason why that one is missing.
SharedLibrary open_nvrtc(int compute_capability);
SharedLibrary open_cufft(int compute_capability);

}  // namespace fieldscope
