// What computes: memory, one ordered queue of short launches, and the kernels of each kind of layer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "core/math/colour.h"

namespace fieldscope {

class AnalysisKernels;
class FieldKernels;
class ImageKernels;
class OverlayKernels;
class PlotKernels;
class EscapeKernels;

struct BackendInfo {
  std::string name;    // "cuda" or "cpu".
  std::string device;  // Such as "NVIDIA H100 80GB HBM3" or "8 cores, AVX2".
  bool fast_doubles = true;
  bool has_watchdog = false;

  bool is_cpu() const { return name == "cpu"; }
};

struct Launch {
  double start_ms = 0;  // On the device's own clock.
  double ms = 0;
};

struct LaunchStats {
  std::uint64_t launches = 0;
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

  // Blocks until every formula being compiled is ready. Pictures never need this; benchmarks and tests do.
  virtual void wait_for_compiler() {}
  // Why formulas are not being compiled, or empty.
  virtual std::string compiler_problem() const { return {}; }

  virtual void clear(Canvas canvas, Rgba colour) = 0;
  virtual FieldKernels& field() = 0;
  virtual OverlayKernels& overlay() = 0;
  virtual PlotKernels& plot() = 0;
  virtual EscapeKernels& escape() = 0;
  virtual ImageKernels& image() = 0;
  virtual AnalysisKernels& analysis() = 0;
};

}  // namespace fieldscope
