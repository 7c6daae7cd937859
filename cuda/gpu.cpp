#include "cuda/gpu.h"

#include <array>
#include <format>

#include "core/base/embedded_file.h"

namespace fieldscope {

std::span<const EmbeddedFile> embedded_kernels();

Gpu::Gpu(const CudaDevice& device)
    : multiprocessors_(device.multiprocessors),
      compute_capability_(device.compute_capability),
      context_(device.index),
      stream_(nullptr, {&context_}) {
  CUstream stream = nullptr;
  check<MissingCapability>(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "cuStreamCreate");
  stream_.reset(stream);
  try {
    module_of("picture");  // Every frame needs it, and it shows whether the build suits the card.
  } catch (const NoCodeForCard& failure) {
    throw MissingCapability(std::format("this build has no kernels for the {} (sm_{}); build it again with ./run. {}",
                                        device.name, device.compute_capability, failure.what()));
  }
}

Module& Gpu::module_of(std::string_view file) {
  if (!modules_.contains(file)) {
    modules_.try_emplace(file, context_, find_embedded(embedded_kernels(), std::string(file) + ".fatbin").data());
  }
  return modules_.at(file);
}

CUfunction Gpu::function_of(const Kernel& kernel) {
  if (kernel.code) return static_cast<const ModuleCode&>(*kernel.code).module().function(kernel.entry);
  const std::string_view entry = kernel.entry;
  return module_of(entry.substr(0, entry.find('_'))).function(kernel.entry);
}

void Gpu::launch(const Kernel& kernel, LaunchShape shape, const void* job) {
  CUfunction function = function_of(kernel);
  timed(kernel.entry, [&] {
    std::array parameters{const_cast<void*>(job)};
    const CUresult status =
        driver().cuLaunchKernel(function, shape.blocks_across, shape.blocks_down, 1, shape.block_width,
                                shape.block_height, 1, 0, stream(), parameters.data(), nullptr);
    if (status != CUDA_SUCCESS) check(status, std::string("cuLaunchKernel for ") + kernel.entry);
  });
  if (kernel.entry == std::string_view(generated_entry)) ++stats_.of_generated_code;
}

void Gpu::timed(const char* name, const std::function<void()>& queue) {
  if (pending_.size() > 64) retire_finished();
  Event start = record_event();
  queue();
  pending_.push_back({++last_ticket_, name, std::move(start), record_event()});
  // Windows saves launches up and submits them as one, which its watchdog times as one. Asking after an event ends
  // that.
  if constexpr (is_windows) driver().cuEventQuery(pending_.back().end.get());
}

int Gpu::resident_blocks(const Kernel& kernel, int block_threads) {
  int blocks = 0;
  FS_CALL(driver(), cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function_of(kernel), block_threads, 0);
  return blocks * multiprocessors_;
}

Gpu::Event Gpu::record_event() {
  if (spare_events_.empty()) {
    CUevent event = nullptr;
    FS_CALL(driver(), cuEventCreate, &event, CU_EVENT_DEFAULT);
    spare_events_.push_back(Event(event, {&context_}));
  }
  Event event = std::move(spare_events_.back());
  spare_events_.pop_back();
  FS_CALL(driver(), cuEventRecord, event.get(), stream());
  return event;
}

double Gpu::ms_between(const Event& earlier, const Event& later) const {
  float ms = 0;
  FS_CALL(driver(), cuEventElapsedTime, &ms, earlier.get(), later.get());
  return ms;
}

void Gpu::retire_finished() {
  for (; !pending_.empty(); pending_.pop_front()) {
    Pending& oldest = pending_.front();
    const CUresult status = driver().cuEventQuery(oldest.end.get());
    if (status == CUDA_ERROR_NOT_READY) return;
    if (status != CUDA_SUCCESS) check(status, std::string("cuEventQuery after ") + oldest.name);
    if (oldest.start) {
      if (last_start_) {
        last_start_ms_ += ms_between(last_start_, oldest.start);
        spare_events_.push_back(std::move(last_start_));
      }
      stats_.add({last_start_ms_, ms_between(oldest.start, oldest.end)});
      last_start_ = std::move(oldest.start);
    }
    spare_events_.push_back(std::move(oldest.end));
  }
}

Ticket Gpu::ticket() {
  pending_.push_back({++last_ticket_, "queued work", Event(), record_event()});
  return last_ticket_;
}

bool Gpu::is_done(Ticket ticket) {
  retire_finished();
  return pending_.empty() || pending_.front().ticket > ticket;
}

void Gpu::wait(Ticket ticket) {
  while (!is_done(ticket)) {
    const Pending& oldest = pending_.front();
    const CUresult status = driver().cuEventSynchronize(oldest.end.get());
    if (status != CUDA_SUCCESS) check(status, std::string("cuEventSynchronize after ") + oldest.name);
  }
}

LaunchStats Gpu::launch_stats() {
  retire_finished();
  return stats_;
}

void Gpu::reset_launch_stats() {
  retire_finished();
  stats_ = {};
}

}  // namespace fieldscope
