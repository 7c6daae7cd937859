#include "app/common/backend_choice.h"

#include <cstdio>

#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

std::unique_ptr<Backend> open_backend(BackendChoice choice, int cuda_device, std::string* cpu_reason) {
  try {
    if (choice != BackendChoice::cpu) return make_cuda_backend(cuda_device);
  } catch (const MissingCapability& error) {
    if (choice == BackendChoice::cuda) throw MissingCapability(std::string("cannot use CUDA: ") + error.what());
    std::fprintf(stderr, "fieldscope: using the CPU, because %s\n", error.what());
    if (cpu_reason != nullptr) *cpu_reason = error.what();
  }
  return make_cpu_backend();
}

void with_backend(BackendChoice choice, int cuda_device, const std::function<void(Backend&)>& job) {
  try {
    const std::unique_ptr<Backend> backend = open_backend(choice, cuda_device);
    job(*backend);
    if (const std::string problem = backend->compiler_problem(true); !problem.empty())
      std::fprintf(stderr, "fieldscope: formulas were interpreted, because %s\n", problem.c_str());
  } catch (const GpuFailure& failure) {
    if (choice != BackendChoice::automatic) {
      throw GpuFailure(std::string(failure.what()) + "; with --backend auto and no --device, the CPU would carry on");
    }
    print_gpu_failure(failure);
    job(*make_cpu_backend());
  }
}

void print_gpu_failure(const GpuFailure& failure) {
  std::fprintf(stderr, "fieldscope: carrying on with the CPU, because %s\n", failure.what());
}

}  // namespace fieldscope
