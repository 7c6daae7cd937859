// Compiles formulas' kernels in the background while the interpreter draws them.
#pragma once

#include <array>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "core/io/disk_cache.h"
#include "cuda/module.h"

namespace fieldscope {

class Jit {
 public:
  Jit(const Context& context, int compute_capability);

  // Returns at once. The same source gives the same code.
  std::shared_ptr<const CompiledCode> request(std::string source, KernelShell shell);
  void wait_until_idle();
  // As Backend::compiler_problem.
  std::string problem(bool ever) const;
  // Also forgets the code that nothing uses.
  static DiskCache users_cache() { return DiskCache::of_user("kernels"); }
  void set_cache(DiskCache cache);

 private:
  static constexpr size_t unused_kept = 32;

  struct Request;

  void compile_requests(const std::stop_token& stop);
  std::shared_ptr<Request> next_request() const;

  const Context* context_;
  int compute_capability_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  DiskCache cache_ = users_cache();
  std::list<std::shared_ptr<Request>> requests_;  // Most recent first.
  std::array<std::jthread, 2> compilers_;         // A plot wants its floats and its doubles at once.
};

}  // namespace fieldscope
