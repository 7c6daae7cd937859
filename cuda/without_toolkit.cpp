// Takes the place of this folder in a build without the CUDA Toolkit.
#include "core/base/error.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {
namespace {

[[noreturn]] void refuse() { throw MissingCapability("this program was built without the CUDA Toolkit"); }

}  // namespace

std::vector<CudaDevice> cuda_devices() { refuse(); }
std::unique_ptr<Backend> make_cuda_backend(int /*device*/) { refuse(); }

}  // namespace fieldscope
