#include "app/common/backend_choice.h"

#include <cstdio>

#include "core/base/error.h"
#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

std::unique_ptr<Backend> open_backend(BackendChoice choice, int cuda_device) {
  try {
    if (choice != BackendChoice::cpu) return make_cuda_backend(cuda_device);
  } catch (const MissingCapability& error) {
    if (choice == BackendChoice::cuda) throw MissingCapability(std::string("cannot use CUDA: ") + error.what());
    std::fprintf(stderr, "fieldscope: using the CPU, because %s\n", error.what());
  }
  return make_cpu_backend();
}

}  // namespace fieldscope
