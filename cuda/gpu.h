// One device's stream, and the helper through which every launch is named, checked and timed.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "core/render/backend.h"
#include "cuda/cuda_backend.h"
#include "cuda/module.h"

namespace fieldscope {

struct MemoryUse {
  size_t held = 0, peak = 0;

  void add(size_t bytes) { peak = greater(peak, held += bytes); }
};

class Gpu {
 public:
  explicit Gpu(const CudaDevice& device);
  Gpu(const Gpu&) = delete;

  const Context& context() const { return context_; }
  int compute_capability() const { return compute_capability_; }
  const Driver& driver() const { return context_.bound(); }
  CUstream stream() const { return stream_.get(); }
  // Ignores a failure, which the next checked call reports.
  void drain() const noexcept { driver().cuStreamSynchronize(stream()); }

  void launch(const Kernel& kernel, LaunchShape shape, const void* job);

  // Counts what `queue` puts on the stream, such as a library's kernels, as one launch.
  void timed(const char* name, const std::function<void()>& queue);

  int resident_blocks(const Kernel& kernel, int block_threads);

  Ticket ticket();
  bool is_done(Ticket ticket);
  void wait(Ticket ticket);

  LaunchStats launch_stats();
  void reset_launch_stats();

  MemoryUse memory;  // Buffers and textures.

 private:
  using Event = std::unique_ptr<CUevent_st, Destroy<&Driver::cuEventDestroy>>;

  struct Pending {
    Ticket ticket;
    const char* name;
    Event start;  // Null for a bare ticket.
    Event end;
  };

  Module& module_of(std::string_view file);
  CUfunction function_of(const Kernel& kernel);
  double ms_between(const Event& earlier, const Event& later) const;
  Event record_event();
  void retire_finished();

  int multiprocessors_, compute_capability_;
  Context context_;
  std::unique_ptr<CUstream_st, Destroy<&Driver::cuStreamDestroy>> stream_;
  std::map<std::string_view, Module> modules_;  // Those that came with the program, each loaded when first needed.
  std::vector<Event> spare_events_;
  std::deque<Pending> pending_;
  Ticket last_ticket_ = 0;
  // Each launch is timed from the one before, since a float counted from a fixed origin would soon be too coarse.
  Event last_start_;
  double last_start_ms_ = 0;
  LaunchStats stats_;
};

}  // namespace fieldscope
