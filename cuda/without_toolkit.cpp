// Takes the place of this folder in a build without the CUDA Toolkit.
#include "core/base/error.h"
#include "cuda/compiler_check.h"
#include "cuda/cuda_backend.h"
#include "cuda/interop.h"

namespace fieldscope {
namespace {

[[noreturn]] void refuse() {
  throw MissingCapability("this program was built without CUDA, which ./run adds when it finds an NVIDIA card");
}

}  // namespace

std::vector<CudaDevice> cuda_devices() { refuse(); }
std::unique_ptr<Backend> make_cuda_backend(int /*device*/) { refuse(); }
std::shared_ptr<const CompiledCode> load_fatbin(Backend& /*backend*/, const char* /*fatbin*/) { refuse(); }
void check_formula_compiler() { refuse(); }

int cuda_device_for_gl() { return 0; }
RegisteredGlBuffer::RegisteredGlBuffer(Backend& backend, unsigned /*gl_buffer*/) : backend_(&backend) { refuse(); }
RegisteredGlBuffer::~RegisteredGlBuffer() = default;
void RegisteredGlBuffer::write(const std::function<void(Rgba*)>& /*queue_kernels*/) { refuse(); }

}  // namespace fieldscope
