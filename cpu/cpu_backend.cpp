#include "cpu/cpu_backend.h"

#include <hwy/per_target.h>
#include <hwy/targets.h>

#include <cstring>
#include <format>
#include <new>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "cpu/cpu_fourier.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {
namespace {

constexpr std::align_val_t cache_line{64};

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads)
      : info_{"cpu",
              std::format("CPU, {} thread{}, {}", threads, threads == 1 ? "" : "s",
                          hwy::TargetName(hwy::DispatchedTarget())),
              true, false, threads},
        workers_(threads) {
    for (const auto entries :
         {picture_entries(), field_entries(), plot_entries(), escape_entries(), curve_entries(), cloud_entries()}) {
      for (const CpuEntry& entry : entries) entries_[entry.name] = &entry;
    }
  }

  const BackendInfo& info() const override { return info_; }

  void* allocate(size_t bytes, Memory /*kind*/) override {
    void* memory = operator new(bytes, cache_line, std::nothrow);
    if (memory == nullptr) throw MissingCapability(std::format("not enough memory for {} MB more", bytes >> 20));
    bytes_ += bytes;
    peak_bytes_ = std::max(peak_bytes_, bytes_);
    return memory;
  }
  void release(void* memory, size_t bytes, Memory /*kind*/) noexcept override {
    operator delete(memory, cache_line);
    bytes_ -= bytes;
  }
  size_t peak_device_bytes() const override { return peak_bytes_; }

  void fill(void* device, std::uint8_t byte, size_t bytes) override { std::memset(device, byte, bytes); }
  void upload(void* device, const void* host, size_t bytes) override { std::memcpy(device, host, bytes); }
  void download(void* host, const void* device, size_t bytes) override { std::memcpy(host, device, bytes); }

  Ticket ticket() override { return 0; }
  bool is_done(Ticket /*ticket*/) override { return true; }
  void wait(Ticket /*ticket*/) override {}

  LaunchStats launch_stats() override { return workers_.stats; }
  void reset_launch_stats() override { workers_.stats = {}; }

  void launch_bytes(const Kernel& kernel, LaunchShape /*shape*/, std::span<const std::byte> job) override {
    entries_.at(kernel.entry)->run(workers_, job.data());
  }
  int resident_blocks(const Kernel& /*kernel*/, int /*block_threads*/) override { return workers_.count(); }

  std::unique_ptr<ImageTexture> make_texture(const float* /*texels*/, int /*width*/, int /*height*/) override {
    return nullptr;
  }
  std::unique_ptr<FourierPlan> make_fourier_plan(const FourierShape& shape) override {
    return make_cpu_fourier(workers_, shape);
  }

 private:
  BackendInfo info_;
  Workers workers_;
  std::unordered_map<std::string_view, const CpuEntry*> entries_;
  size_t bytes_ = 0, peak_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(int threads) {
  return std::make_unique<CpuBackend>(threads > 0 ? threads : usable_cores());
}

}  // namespace fieldscope
