#include "cuda/driver.h"

#include <format>

#include "cuda/driver_version.h"

namespace fieldscope {
namespace {

const DeviceList& device_functions() {
  static const DeviceList functions;
  return functions;
}

}  // namespace

const SharedLibrary& driver_library() {
  static const SharedLibrary library = [] {
    try {
      return SharedLibrary("cuda", 1);
    } catch (const MissingCapability&) {
      throw MissingCapability(missing_driver_reason(CUDA_VERSION));
    }
  }();
  return library;
}

const DeviceList& device_list() {
  check<MissingCapability>(device_functions().cuInit(0), "cuInit");
  return device_functions();
}

std::optional<int> installed_driver_version() {
  try {
    int version = 0;
    check<MissingCapability>(device_functions().cuDriverGetVersion(&version), "cuDriverGetVersion");
    return version;
  } catch (const MissingCapability&) {
    return std::nullopt;
  }
}

std::string describe_failure(CUresult status, std::string_view call) {
  const char* words = nullptr;
  const char* name = nullptr;
  device_functions().cuGetErrorString(status, &words);
  device_functions().cuGetErrorName(status, &name);
  if (words == nullptr || name == nullptr)
    return std::format("{} failed with error {}", call, static_cast<int>(status));
  return std::format("{} failed: {} ({})", call, words, name);
}

Context::Context(int device) : driver_(std::make_shared<const Driver>()) {
  CUdevice handle = 0;
  check<MissingCapability>(device_list().cuDeviceGet(&handle, device), "cuDeviceGet");
  check<MissingCapability>(driver_->cuDevicePrimaryCtxRetain(&context_, handle), "cuDevicePrimaryCtxRetain");
}

const Driver& Context::bound() const noexcept {
  driver_->cuCtxSetCurrent(context_);
  return *driver_;
}

}  // namespace fieldscope
