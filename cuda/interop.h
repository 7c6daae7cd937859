// Lets kernels write straight into an OpenGL buffer. This header needs no CUDA Toolkit.
#pragma once

#include <functional>

#include "core/render/backend.h"

struct CUgraphicsResource_st;

namespace fieldscope {

// The CUDA device that runs the current OpenGL context, or the first device if none does.
int cuda_device_for_gl();

// Destroy it before the buffer, and while the buffer's context lives.
class RegisteredGlBuffer {
 public:
  // `backend` must come from make_cuda_backend. Throws MissingCapability with the driver's reason if it refuses.
  RegisteredGlBuffer(Backend& backend, unsigned gl_buffer);
  RegisteredGlBuffer(const RegisteredGlBuffer&) = delete;
  ~RegisteredGlBuffer();  // NOLINT(performance-trivially-destructible): only without a CUDA Toolkit.

  // Maps the buffer while `queue_kernels` runs; they must write all of it. Later OpenGL calls wait for them.
  void write(const std::function<void(Rgba*)>& queue_kernels);

 private:
  [[maybe_unused]] Backend* backend_;  // Without a CUDA Toolkit, neither is used.
  [[maybe_unused]] CUgraphicsResource_st* resource_ = nullptr;
};

}  // namespace fieldscope
