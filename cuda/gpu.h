// One device's stream, and the helper through which every launch is named, checked and timed.
#pragma once

#include <cuda_runtime_api.h>

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "core/render/backend.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

struct LaunchShape {
  dim3 grid;
  dim3 block;
};

struct MemoryUse {
  size_t held = 0, peak = 0;

  void add(size_t bytes) { peak = greater(peak, held += bytes); }
};

class Gpu {
 public:
  explicit Gpu(CudaDevice device);

  const CudaDevice& device() const { return device_; }
  cudaStream_t stream() const { return stream_.get(); }

  // `kernel` is a __global__ function or an NVRTC kernel, and takes `arguments` as its one parameter.
  template <class Arguments>
  void launch(const char* name, const void* kernel, LaunchShape shape, const Arguments& arguments) {
    launch_untyped(name, kernel, shape, &arguments);
  }
  template <class Arguments>
  void launch(const char* name, void (*kernel)(Arguments), LaunchShape shape, const Arguments& arguments) {
    launch_untyped(name, reinterpret_cast<const void*>(kernel), shape, &arguments);
  }

  // Counts what `queue` puts on the stream, such as a library's kernels, as one launch.
  void timed(const char* name, const std::function<void()>& queue);

  // How many blocks the whole device runs at once. A kernel that watches the clock must launch no more, or the later
  // ones would each take a budget of their own.
  int resident_blocks(const void* kernel, int block_threads);

  Ticket ticket();
  bool is_done(Ticket ticket);
  void wait(Ticket ticket);

  LaunchStats launch_stats();
  void reset_launch_stats();

  MemoryUse memory;  // Buffers and textures.

 private:
  using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

  struct Pending {
    Ticket ticket;
    const char* name;
    Event start;  // Null for a bare ticket.
    Event end;
  };

  void launch_untyped(const char* name, const void* kernel, LaunchShape shape, const void* arguments);
  Event record_event();
  void retire_finished();

  CudaDevice device_;
  std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> stream_{nullptr, cudaStreamDestroy};
  std::vector<Event> spare_events_;
  std::deque<Pending> pending_;
  Ticket last_ticket_ = 0;
  // Each launch is timed from the one before, since a float counted from a fixed origin would soon be too coarse.
  Event last_start_{nullptr, cudaEventDestroy};
  double last_start_ms_ = 0;
  LaunchStats stats_;
};

}  // namespace fieldscope
