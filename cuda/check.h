// Turns CUDA's status codes into errors that name the call and give the driver's reason.
#pragma once

#include <cuda_runtime_api.h>

#include <string>
#include <string_view>

#include "core/base/error.h"

namespace fieldscope {

template <class Error = GpuFailure>
void check(cudaError_t status, std::string_view call) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise the error stays behind and blames an innocent call.
  throw Error(std::string(call) + " failed: " + cudaGetErrorString(status) + " (" + cudaGetErrorName(status) + ")");
}

}  // namespace fieldscope
