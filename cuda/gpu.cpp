#include "cuda/gpu.h"

#include <array>

#include "cuda/check.h"

namespace fieldscope {
namespace {

double ms_between(cudaEvent_t earlier, cudaEvent_t later) {
  float ms = 0;
  check(cudaEventElapsedTime(&ms, earlier, later), "cudaEventElapsedTime");
  return ms;
}

}  // namespace

Gpu::Gpu(CudaDevice device) : device_(std::move(device)) {
  check<MissingCapability>(cudaSetDevice(device_.index), "cudaSetDevice");
  cudaStream_t stream = nullptr;
  check<MissingCapability>(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
  stream_.reset(stream);
}

void Gpu::launch_untyped(const char* name, const void* kernel, LaunchShape shape, const void* arguments) {
  // Kernels load on first use. Asking about one loads it, and keeps that time out of the launch's.
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  timed(name, [&] {
    std::array parameters{const_cast<void*>(arguments)};
    const cudaError_t status = cudaLaunchKernel(kernel, shape.grid, shape.block, parameters.data(), 0, stream());
    if (status != cudaSuccess) check(status, std::string("cudaLaunchKernel for ") + name);
  });
}

void Gpu::timed(const char* name, const std::function<void()>& queue) {
  if (pending_.size() > 64) retire_finished();
  Event start = record_event();
  queue();
  pending_.push_back({++last_ticket_, name, std::move(start), record_event()});
}

int Gpu::resident_blocks(const void* kernel, int block_threads) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block_threads, 0),
        "cudaOccupancyMaxActiveBlocksPerMultiprocessor");
  return blocks * device_.multiprocessors;
}

Gpu::Event Gpu::record_event() {
  if (spare_events_.empty()) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "cudaEventCreate");
    spare_events_.emplace_back(event, cudaEventDestroy);
  }
  Event event = std::move(spare_events_.back());
  spare_events_.pop_back();
  check(cudaEventRecord(event.get(), stream()), "cudaEventRecord");
  return event;
}

void Gpu::retire_finished() {
  for (; !pending_.empty(); pending_.pop_front()) {
    Pending& oldest = pending_.front();
    const cudaError_t status = cudaEventQuery(oldest.end.get());
    if (status == cudaErrorNotReady) return;
    if (status != cudaSuccess) check(status, std::string("cudaEventQuery after ") + oldest.name);
    if (oldest.start) {
      if (last_start_) {
        last_start_ms_ += ms_between(last_start_.get(), oldest.start.get());
        spare_events_.push_back(std::move(last_start_));
      }
      stats_.add({last_start_ms_, ms_between(oldest.start.get(), oldest.end.get())});
      last_start_ = std::move(oldest.start);
    }
    spare_events_.push_back(std::move(oldest.end));
  }
}

Ticket Gpu::ticket() {
  pending_.push_back({++last_ticket_, "queued work", Event(nullptr, cudaEventDestroy), record_event()});
  return last_ticket_;
}

bool Gpu::is_done(Ticket ticket) {
  retire_finished();
  return pending_.empty() || pending_.front().ticket > ticket;
}

void Gpu::wait(Ticket ticket) {
  while (!is_done(ticket)) {
    const Pending& oldest = pending_.front();
    const cudaError_t status = cudaEventSynchronize(oldest.end.get());
    if (status != cudaSuccess) check(status, std::string("cudaEventSynchronize after ") + oldest.name);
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
