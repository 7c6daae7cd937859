#include "cpu/cpu_backend.h"

#include <hwy/per_target.h>
#include <hwy/targets.h>

#include <cstring>
#include <format>
#include <new>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "cpu/analysis/cpu_analysis.h"
#include "cpu/escape/cpu_escape.h"
#include "cpu/field/cpu_field.h"
#include "cpu/image/cpu_image.h"
#include "cpu/overlay/cpu_overlay.h"
#include "cpu/plot/cpu_plot.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

constexpr std::align_val_t cache_line{64};

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads)
      : info_{"cpu", std::format("CPU, {} thread{}, {}", threads, threads == 1 ? "" : "s",
                                 hwy::TargetName(hwy::DispatchedTarget()))},
        workers_(threads) {}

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

  void clear(Canvas canvas, Rgba colour) override {
    std::fill_n(canvas.pixels, static_cast<size_t>(canvas.width) * canvas.height, colour);
  }
  FieldKernels& field() override { return *field_; }
  OverlayKernels& overlay() override { return *overlay_; }
  PlotKernels& plot() override { return *plot_; }
  EscapeKernels& escape() override { return *escape_; }
  ImageKernels& image() override { return *image_; }
  AnalysisKernels& analysis() override { return *analysis_; }

 private:
  BackendInfo info_;
  Workers workers_;
  std::unique_ptr<FieldKernels> field_ = make_cpu_field(workers_);
  std::unique_ptr<OverlayKernels> overlay_ = make_cpu_overlay(workers_);
  std::unique_ptr<PlotKernels> plot_ = make_cpu_plot(workers_);
  std::unique_ptr<EscapeKernels> escape_ = make_cpu_escape(workers_);
  std::unique_ptr<ImageKernels> image_ = make_cpu_image(workers_);
  std::unique_ptr<AnalysisKernels> analysis_ = make_cpu_analysis(workers_);
  size_t bytes_ = 0, peak_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(int threads) {
  return std::make_unique<CpuBackend>(threads > 0 ? threads : usable_cores());
}

}  // namespace fieldscope
