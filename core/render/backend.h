// What computes: memory, one ordered queue of short launches, and a compiler for formulas.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "core/math/colour.h"
#include "core/render/kernel.h"

namespace fieldscope {

class FourierPlan;
struct FourierShape;
class ImageTexture;

struct BackendInfo {
  std::string name;    // "cuda" or "cpu".
  std::string device;  // Such as "NVIDIA H100 80GB HBM3" or "8 cores, AVX2".
  bool fast_doubles = true;
  bool has_watchdog = false;
  int processors = 1;  // Multiprocessors, or threads.

  bool is_cpu() const { return name == "cpu"; }
};

struct Launch {
  double start_ms = 0;  // On the device's own clock.
  double ms = 0;
};

struct LaunchStats {
  std::uint64_t launches = 0;
  std::uint64_t of_generated_code = 0;  // Counted as they are queued.
  double longest_ms = 0;
  double total_ms = 0;
  std::array<Launch, 512> recent{};  // A ring: launch n, counted from 0, is at n modulo the size.

  void add(Launch launch) {
    recent[launches++ % recent.size()] = launch;
    longest_ms = greater(longest_ms, launch.ms);
    total_ms += launch.ms;
  }
};

enum class Memory {
  device,  // Only kernels, fill and the copies may touch it.
  staging  // Host memory that the device can copy into without stalling the host.
};

// A place in the queue. Later places have larger numbers; 0 is always done.
using Ticket = std::uint64_t;

// Use a back end from one thread. Work runs in the order it was queued; on the CPU it is done when the call returns.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual const BackendInfo& info() const = 0;

  // Uninitialised. If memory is short, throws GpuFailure or the CPU's MissingCapability. Use Buffer rather than these.
  virtual void* allocate(size_t bytes, Memory kind) = 0;
  // Safe while queued work still uses the memory.
  virtual void release(void* memory, size_t bytes, Memory kind) noexcept = 0;
  virtual size_t peak_device_bytes() const = 0;

  virtual void fill(void* device, std::uint8_t byte, size_t bytes) = 0;
  // `host` may be freed as soon as this returns.
  virtual void upload(void* device, const void* host, size_t bytes) = 0;
  // Queued like a launch: wait for a later ticket before reading `host`.
  virtual void download(void* host, const void* device, size_t bytes) = 0;

  // Stands behind everything queued so far.
  virtual Ticket ticket() = 0;
  virtual bool is_done(Ticket ticket) = 0;
  virtual void wait(Ticket ticket) = 0;
  void finish() { wait(ticket()); }

  // Of the launches that have ended since the last reset.
  virtual LaunchStats launch_stats() = 0;
  virtual void reset_launch_stats() = 0;

  // `job` is of the kernel's type, or has its layout.
  template <class Job>
  void launch(const Kernel& kernel, LaunchShape shape, const Job& job) {
    launch_bytes(kernel, shape, std::as_bytes(std::span(&job, 1)));
  }
  virtual void launch_bytes(const Kernel& kernel, LaunchShape shape, std::span<const std::byte> job) = 0;
  // How many blocks the whole device runs at once; on the CPU, a block is a thread. A kernel that watches the clock
  // must launch no more, or the later ones would each take a budget of their own.
  virtual int resident_blocks(const Kernel& kernel, int block_threads) = 0;

  // For a kernel_source. Returns at once. On a back end that only interprets, the kernel is never ready.
  virtual Kernel compile(const std::string& /*source*/, KernelShell /*shell*/ = {}) { return {}; }
  // Blocks until every formula being compiled is ready. Pictures never need this; benchmarks and tests do.
  virtual void wait_for_compiler() {}
  // Why a formula in use could not be compiled, or empty. `ever` asks about those no longer in use too.
  virtual std::string compiler_problem([[maybe_unused]] bool ever = false) const { return {}; }
  // Compiled code is kept in this folder from now on, in place of the user's cache, and what is unused is forgotten.
  virtual void set_code_cache(const std::string& /*folder*/) {}

  // Null if kernels read the host's memory. Throws MissingCapability if memory is short.
  virtual std::unique_ptr<ImageTexture> make_texture(const float* texels, int width, int height) = 0;
  // Slow.
  virtual std::unique_ptr<FourierPlan> make_fourier_plan(const FourierShape& shape) = 0;
};

}  // namespace fieldscope
