#include "cuda/interop.h"

#include <cudaGL.h>

#include <bit>
#include <utility>

#include "cuda/gpu_of.h"

namespace fieldscope {
namespace {

struct GlFunctions {
  FS_DRIVER_FUNCTION(cuGLGetDevices)
  FS_DRIVER_FUNCTION(cuGraphicsGLRegisterBuffer)
};

class Mapping {
 public:
  Mapping(CUgraphicsResource resource, const Gpu& gpu) : resource_(resource), gpu_(&gpu) {
    FS_CALL(gpu.driver(), cuGraphicsMapResources, 1, &resource_, gpu.stream());
  }
  Mapping(const Mapping&) = delete;
  ~Mapping() {
    // An error is already on its way.
    if (resource_ != nullptr) gpu_->driver().cuGraphicsUnmapResources(1, &resource_, gpu_->stream());
  }

  // May differ from one mapping to the next.
  Rgba* pixels() const {
    CUdeviceptr address = 0;
    size_t bytes = 0;
    FS_CALL(gpu_->driver(), cuGraphicsResourceGetMappedPointer, &address, &bytes, resource_);
    return std::bit_cast<Rgba*>(address);
  }

  void end() {
    CUgraphicsResource resource = std::exchange(resource_, nullptr);
    FS_CALL(gpu_->driver(), cuGraphicsUnmapResources, 1, &resource, gpu_->stream());
  }

 private:
  CUgraphicsResource resource_;
  const Gpu* gpu_;
};

}  // namespace

int cuda_device_for_gl() {
  try {
    device_list();
    unsigned count = 0;
    CUdevice device = 0;
    const CUresult status = GlFunctions().cuGLGetDevices(&count, &device, 1, CU_GL_DEVICE_LIST_ALL);
    return status == CUDA_SUCCESS && count > 0 ? device : 0;
  } catch (const MissingCapability&) {
    return 0;  // Opening the back end will give the reason.
  }
}

RegisteredGlBuffer::RegisteredGlBuffer(Backend& backend, unsigned gl_buffer) : backend_(&backend) {
  gpu_of(backend).context().bound();
  check<MissingCapability>(
      GlFunctions().cuGraphicsGLRegisterBuffer(&resource_, gl_buffer, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD),
      "cuGraphicsGLRegisterBuffer");
}

RegisteredGlBuffer::~RegisteredGlBuffer() { gpu_of(*backend_).driver().cuGraphicsUnregisterResource(resource_); }

void RegisteredGlBuffer::write(const std::function<void(Rgba*)>& queue_kernels) {
  Mapping mapping(resource_, gpu_of(*backend_));
  queue_kernels(mapping.pixels());
  mapping.end();
}

}  // namespace fieldscope
