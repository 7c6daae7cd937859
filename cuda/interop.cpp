#include "cuda/interop.h"

#include <cuda_gl_interop.h>

#include <utility>

#include "cuda/check.h"
#include "cuda/gpu_of.h"

namespace fieldscope {
namespace {

class Mapping {
 public:
  Mapping(cudaGraphicsResource* resource, cudaStream_t stream) : resource_(resource), stream_(stream) {
    check(cudaGraphicsMapResources(1, &resource_, stream_), "cudaGraphicsMapResources");
  }
  Mapping(const Mapping&) = delete;
  ~Mapping() {
    if (resource_ != nullptr) cudaGraphicsUnmapResources(1, &resource_, stream_);  // An error is already on its way.
  }

  // May differ from one mapping to the next.
  Rgba* pixels() const {
    void* memory = nullptr;
    size_t bytes = 0;
    check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, resource_), "cudaGraphicsResourceGetMappedPointer");
    return static_cast<Rgba*>(memory);
  }

  void end() {
    cudaGraphicsResource* resource = std::exchange(resource_, nullptr);
    check(cudaGraphicsUnmapResources(1, &resource, stream_), "cudaGraphicsUnmapResources");
  }

 private:
  cudaGraphicsResource* resource_;
  cudaStream_t stream_;
};

}  // namespace

int cuda_device_for_gl() {
  unsigned count = 0;
  int device = 0;
  if (cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll) == cudaSuccess && count > 0) return device;
  cudaGetLastError();  // Opening the back end or registering a buffer will give the reason.
  return 0;
}

RegisteredGlBuffer::RegisteredGlBuffer(Backend& backend, unsigned gl_buffer) : backend_(&backend) {
  check<MissingCapability>(cudaGraphicsGLRegisterBuffer(&resource_, gl_buffer, cudaGraphicsRegisterFlagsWriteDiscard),
                           "cudaGraphicsGLRegisterBuffer");
}

RegisteredGlBuffer::~RegisteredGlBuffer() { cudaGraphicsUnregisterResource(resource_); }

void RegisteredGlBuffer::write(const std::function<void(Rgba*)>& queue_kernels) {
  Mapping mapping(resource_, gpu_of(*backend_).stream());
  queue_kernels(mapping.pixels());
  mapping.end();
}

}  // namespace fieldscope
