// The few functions of the stand-in driver that answer. Its one card is a GTX 1060, and runs nothing.
#include <cuda.h>

#include <cstdio>
#include <cstdlib>

namespace {

template <class T>
CUresult answer(T* place, T value) {
  *place = value;
  return CUDA_SUCCESS;
}

}  // namespace

CUresult cuInit(unsigned /*flags*/) { return CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { return answer(version, 12000); }
CUresult cuDeviceGetCount(int* count) { return answer(count, 1); }
CUresult cuDeviceGet(CUdevice* device, int index) { return answer(device, index); }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice /*device*/) { return answer(bytes, size_t{3} << 30); }
CUresult cuDevicePrimaryCtxRetain(CUcontext* /*context*/, CUdevice /*device*/) { return CUDA_SUCCESS; }
CUresult cuStreamCreate(CUstream* /*stream*/, unsigned /*flags*/) { return CUDA_SUCCESS; }

CUresult cuDeviceGetName(char* name, int size, CUdevice /*device*/) {
  std::snprintf(name, size, "GTX 1060");
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute name, CUdevice /*device*/) {
  return answer(value, name == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 6 : 1);
}

// NOLINTNEXTLINE(readability-identifier-naming): its own header would need OpenGL's.
extern "C" CUresult cuGLGetDevices_v2(unsigned* count, CUdevice* devices, unsigned /*room*/, int /*list*/) {
  *count = 1;
  return answer(devices, 7);
}

// Takes binaries. As a real one does, it refuses PTX from a newer toolkit.
CUresult cuModuleLoadData(CUmodule* /*module*/, const void* image) {
  if (std::getenv("OLD_DRIVER_HAS_ANOTHER_CARD") != nullptr) return CUDA_ERROR_NO_BINARY_FOR_GPU;
  return *static_cast<const char*>(image) == '/' ? CUDA_ERROR_UNSUPPORTED_PTX_VERSION : CUDA_SUCCESS;
}

CUresult cuModuleGetFunction(CUfunction* /*function*/, CUmodule /*module*/, const char* /*name*/) {
  return CUDA_SUCCESS;
}
