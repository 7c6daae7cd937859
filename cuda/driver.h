// NVIDIA's driver, loaded at run time, so that the program starts without it and host code needs no nvcc.
#pragma once

#include <cuda.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace fieldscope {

// cuda.h's macros turn each name into that of its current version.
#define FS_QUOTED(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): a name.
#define FS_DRIVER_FUNCTION(name) decltype(&::name) name = driver_library().function<decltype(::name)>(FS_QUOTED(name));

// Throws MissingCapability if no driver is installed.
const SharedLibrary& driver_library();

// What every driver has, however old.
struct DeviceList {
  FS_DRIVER_FUNCTION(cuInit)
  FS_DRIVER_FUNCTION(cuDriverGetVersion)
  FS_DRIVER_FUNCTION(cuGetErrorName)
  FS_DRIVER_FUNCTION(cuGetErrorString)
  FS_DRIVER_FUNCTION(cuDeviceGetCount)
  FS_DRIVER_FUNCTION(cuDeviceGet)
  FS_DRIVER_FUNCTION(cuDeviceGetName)
  FS_DRIVER_FUNCTION(cuDeviceGetAttribute)
  FS_DRIVER_FUNCTION(cuDeviceTotalMem)
};

// Only what driver 525 has. A later function must be looked up where it is used, and be optional.
struct Driver {
  FS_DRIVER_FUNCTION(cuDevicePrimaryCtxRetain)
  FS_DRIVER_FUNCTION(cuCtxSetCurrent)
  FS_DRIVER_FUNCTION(cuStreamCreate)
  FS_DRIVER_FUNCTION(cuStreamDestroy)
  FS_DRIVER_FUNCTION(cuStreamSynchronize)
  FS_DRIVER_FUNCTION(cuEventCreate)
  FS_DRIVER_FUNCTION(cuEventDestroy)
  FS_DRIVER_FUNCTION(cuEventRecord)
  FS_DRIVER_FUNCTION(cuEventQuery)
  FS_DRIVER_FUNCTION(cuEventSynchronize)
  FS_DRIVER_FUNCTION(cuEventElapsedTime)
  FS_DRIVER_FUNCTION(cuMemAlloc)
  FS_DRIVER_FUNCTION(cuMemFree)
  FS_DRIVER_FUNCTION(cuMemAllocHost)
  FS_DRIVER_FUNCTION(cuMemFreeHost)
  FS_DRIVER_FUNCTION(cuMemsetD8Async)
  FS_DRIVER_FUNCTION(cuMemcpyHtoDAsync)
  FS_DRIVER_FUNCTION(cuMemcpyDtoHAsync)
  FS_DRIVER_FUNCTION(cuMemcpy2DAsync)
  FS_DRIVER_FUNCTION(cuArray3DCreate)
  FS_DRIVER_FUNCTION(cuArrayDestroy)
  FS_DRIVER_FUNCTION(cuTexObjectCreate)
  FS_DRIVER_FUNCTION(cuTexObjectDestroy)
  FS_DRIVER_FUNCTION(cuLinkCreate)
  FS_DRIVER_FUNCTION(cuLinkAddData)
  FS_DRIVER_FUNCTION(cuLinkComplete)
  FS_DRIVER_FUNCTION(cuLinkDestroy)
  FS_DRIVER_FUNCTION(cuModuleLoadData)
  FS_DRIVER_FUNCTION(cuModuleUnload)
  FS_DRIVER_FUNCTION(cuModuleGetFunction)
  FS_DRIVER_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor)
  FS_DRIVER_FUNCTION(cuLaunchKernel)
  FS_DRIVER_FUNCTION(cuGraphicsMapResources)
  FS_DRIVER_FUNCTION(cuGraphicsUnmapResources)
  FS_DRIVER_FUNCTION(cuGraphicsResourceGetMappedPointer)
  FS_DRIVER_FUNCTION(cuGraphicsUnregisterResource)
};

// It has been initialised. Throws MissingCapability with the driver's reason.
const DeviceList& device_list();

// The CUDA version that it is for, such as 12020 for 12.2.
std::optional<int> installed_driver_version();

// The driver's own words for a failed call.
std::string describe_failure(CUresult status, std::string_view call);

template <class Error = GpuFailure>
void check(CUresult status, std::string_view call) {
  if (status != CUDA_SUCCESS) throw Error(describe_failure(status, call));
}

#define FS_CALL(functions, name, ...) check((functions).name(__VA_ARGS__), #name)

// A device's primary context, which cuFFT shares. It is never released, since making it again would take 0.3 s.
class Context {
 public:
  // Throws MissingCapability.
  explicit Context(int device);

  // Makes it the calling thread's.
  const Driver& bound() const noexcept;

 private:
  std::shared_ptr<const Driver> driver_;
  CUcontext context_ = nullptr;
};

// The deleter of a handle. A failure there means a lost device, which the next checked call reports.
template <auto destroy>
struct Destroy {
  const Context* context = nullptr;

  void operator()(auto* handle) const noexcept { (context->bound().*destroy)(handle); }
};

}  // namespace fieldscope
