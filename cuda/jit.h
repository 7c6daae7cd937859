// Compiles formulas' kernels in the background while the interpreter draws them.
#pragma once

#include <cuda_runtime_api.h>

#include <atomic>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "cuda/cuda_backend.h"

namespace fieldscope {

class JitModule {
 public:
  explicit JitModule(std::string source) : source_(std::move(source)) {}

  // The source's `extern "C"` kernel of this name, for Gpu::launch. Null until it is compiled, or if that failed.
  const void* kernel(const char* name) const;

 private:
  friend class Jit;

  std::string source_;
  std::unique_ptr<CUlib_st, decltype(&cudaLibraryUnload)> library_{nullptr, cudaLibraryUnload};
  std::atomic<bool> settled_ = false;  // Compiled or failed; library_ is written before.
};

class Jit {
 public:
  explicit Jit(const CudaDevice& device);

  // Returns at once. The same source gives the same module; dropping every pointer to one cancels its compilation.
  std::shared_ptr<const JitModule> request(std::string source);
  void wait_until_idle();
  // Why the last compilation failed, or empty.
  std::string problem() const;

 private:
  static constexpr size_t modules_kept = 32;

  void compile_requests(const std::stop_token& stop);
  std::shared_ptr<JitModule> next_request() const;

  int device_index_, compute_capability_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<std::shared_ptr<JitModule>> modules_;  // Most recently requested first.
  std::string problem_;
  std::jthread compiler_;
};

}  // namespace fieldscope
