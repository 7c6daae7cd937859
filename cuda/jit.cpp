#include "cuda/jit.h"

#include <algorithm>

#include "cuda/check.h"
#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

// Loads every kernel now, so that the first launch does not stall a frame.
cudaLibrary_t load_library(const std::string& image) {
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0), "cudaLibraryLoadData");
  unsigned count = 0;
  check(cudaLibraryGetKernelCount(&count, library), "cudaLibraryGetKernelCount");
  std::vector<cudaKernel_t> kernels(count);
  check(cudaLibraryEnumerateKernels(kernels.data(), count, library), "cudaLibraryEnumerateKernels");
  for (cudaKernel_t kernel : kernels) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  }
  return library;
}

}  // namespace

const void* JitModule::kernel(const char* name) const {
  if (!settled_ || !library_) return nullptr;
  cudaKernel_t found = nullptr;
  check(cudaLibraryGetKernel(&found, library_.get(), name), "cudaLibraryGetKernel");
  return found;
}

Jit::Jit(const CudaDevice& device)
    : device_index_(device.index),
      compute_capability_(device.compute_capability),
      compiler_([this](const std::stop_token& stop) { compile_requests(stop); }) {}

std::shared_ptr<const JitModule> Jit::request(std::string source) {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(modules_, source, &JitModule::source_);
  if (known == modules_.end()) {
    modules_.push_front(std::make_shared<JitModule>(std::move(source)));
  } else {
    modules_.splice(modules_.begin(), modules_, known);
  }
  std::shared_ptr<const JitModule> requested = modules_.front();
  size_t unused = 0;
  modules_.remove_if([&](const auto& module) { return module.use_count() == 1 && ++unused > modules_kept; });
  changed_.notify_all();
  return requested;
}

std::shared_ptr<JitModule> Jit::next_request() const {
  const auto found =
      std::ranges::find_if(modules_, [](const auto& module) { return !module->settled_ && module.use_count() > 1; });
  return found == modules_.end() ? nullptr : *found;
}

void Jit::compile_requests(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<JitModule> module;
  while (changed_.wait(lock, stop, [&] { return (module = next_request()) != nullptr; }) && !stop.stop_requested()) {
    lock.unlock();
    std::string problem;
    try {
      // The list and this thread hold two pointers; any more belong to whoever wants the kernel.
      const auto is_cancelled = [&] { return stop.stop_requested() || module.use_count() <= 2; };
      if (const auto image = compile_with_nvrtc(module->source_, compute_capability_, is_cancelled)) {
        check(cudaSetDevice(device_index_), "cudaSetDevice");
        module->library_.reset(load_library(*image));
      }
    } catch (const std::exception& error) {
      problem = error.what();
    }
    lock.lock();
    module->settled_ = module->library_ || !problem.empty();
    if (!problem.empty()) problem_ = problem;
    module.reset();
    changed_.notify_all();
  }
}

void Jit::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return next_request() == nullptr; });
}

std::string Jit::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

}  // namespace fieldscope
