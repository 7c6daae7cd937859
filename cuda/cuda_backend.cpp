#include "cuda/cuda_backend.h"

#include <format>

#include "cuda/analysis/cuda_analysis.h"
#include "cuda/check.h"
#include "cuda/clear.h"
#include "cuda/driver_version.h"
#include "cuda/escape/cuda_escape.h"
#include "cuda/field/cuda_field.h"
#include "cuda/gpu_of.h"
#include "cuda/image/cuda_image.h"
#include "cuda/jit.h"
#include "cuda/overlay/cuda_overlay.h"
#include "cuda/plot/cuda_plot.h"

namespace fieldscope {
namespace {

// Float pairs cost about ten floats, so doubles win up to about this ratio.
constexpr int fast_fp64_ratio = 8;

int attribute(cudaDeviceAttr name, int device) {
  int value = 0;
  check<MissingCapability>(cudaDeviceGetAttribute(&value, name, device), "cudaDeviceGetAttribute");
  return value;
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const CudaDevice& device)
      : info_{"cuda", device.name, device.fp64_ratio <= fast_fp64_ratio, device.watchdog}, gpu_(device), jit_(device) {}

  Gpu& gpu() { return gpu_; }
  const BackendInfo& info() const override { return info_; }

  void* allocate(size_t bytes, Memory kind) override {
    void* memory = nullptr;
    const bool staging = kind == Memory::staging;
    const cudaError_t status = staging ? cudaMallocHost(&memory, bytes) : cudaMalloc(&memory, bytes);
    const std::string call = std::format("{} of {} bytes", staging ? "cudaMallocHost" : "cudaMalloc", bytes);
    check(status, call);
    if (!staging) gpu_.memory.add(bytes);
    return memory;
  }
  void release(void* memory, size_t bytes, Memory kind) noexcept override {
    // Failures here mean a lost device, which the next checked call reports.
    cudaStreamSynchronize(gpu_.stream());
    kind == Memory::staging ? cudaFreeHost(memory) : cudaFree(memory);
    if (kind == Memory::device) gpu_.memory.held -= bytes;
  }
  size_t peak_device_bytes() const override { return gpu_.memory.peak; }

  void fill(void* device, std::uint8_t byte, size_t bytes) override {
    check(cudaMemsetAsync(device, byte, bytes, gpu_.stream()), "cudaMemsetAsync");
  }
  void upload(void* device, const void* host, size_t bytes) override {
    check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, gpu_.stream()), "cudaMemcpyAsync to the GPU");
  }
  void download(void* host, const void* device, size_t bytes) override {
    check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, gpu_.stream()), "cudaMemcpyAsync from the GPU");
  }

  Ticket ticket() override { return gpu_.ticket(); }
  bool is_done(Ticket ticket) override { return gpu_.is_done(ticket); }
  void wait(Ticket ticket) override { gpu_.wait(ticket); }

  LaunchStats launch_stats() override { return gpu_.launch_stats(); }
  void reset_launch_stats() override { gpu_.reset_launch_stats(); }

  void wait_for_compiler() override { jit_.wait_until_idle(); }
  std::string compiler_problem() const override { return jit_.problem(); }

  void clear(Canvas canvas, Rgba colour) override { clear_canvas(gpu_, canvas, colour); }
  FieldKernels& field() override { return *field_; }
  OverlayKernels& overlay() override { return *overlay_; }
  PlotKernels& plot() override { return *plot_; }
  EscapeKernels& escape() override { return *escape_; }
  ImageKernels& image() override { return *image_; }
  AnalysisKernels& analysis() override { return *analysis_; }

 private:
  BackendInfo info_;
  Gpu gpu_;
  Jit jit_;
  std::unique_ptr<FieldKernels> field_ = make_cuda_field(gpu_, jit_);
  std::unique_ptr<OverlayKernels> overlay_ = make_cuda_overlay(gpu_);
  std::unique_ptr<PlotKernels> plot_ = make_cuda_plot(gpu_, jit_);
  std::unique_ptr<EscapeKernels> escape_ = make_cuda_escape(gpu_, jit_);
  std::unique_ptr<ImageKernels> image_ = make_cuda_image(gpu_);
  std::unique_ptr<AnalysisKernels> analysis_ = make_cuda_analysis(*this, gpu_);
};

}  // namespace

std::vector<CudaDevice> cuda_devices() {
  int driver_version = 0;
  check<MissingCapability>(cudaDriverGetVersion(&driver_version), "cudaDriverGetVersion");
  require_driver(driver_version, CUDART_VERSION);
  int count = 0;
  check<MissingCapability>(cudaGetDeviceCount(&count), "cudaGetDeviceCount");
  std::vector<CudaDevice> devices;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp properties{};
    check<MissingCapability>(cudaGetDeviceProperties(&properties, index), "cudaGetDeviceProperties");
    devices.push_back({.index = index,
                       .name = properties.name,
                       .compute_capability = properties.major * 10 + properties.minor,
                       .multiprocessors = properties.multiProcessorCount,
                       .memory_bytes = properties.totalGlobalMem,
                       .watchdog = attribute(cudaDevAttrKernelExecTimeout, index) != 0,
                       .fp64_ratio = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, index)});
  }
  return devices;
}

std::unique_ptr<Backend> make_cuda_backend(int device) {
  const std::vector<CudaDevice> devices = cuda_devices();
  if (device < 0 || device >= std::ssize(devices)) throw MissingCapability(std::format("there is no GPU {}", device));
  const CudaDevice& chosen = devices[device];
  if (chosen.compute_capability < oldest_compute_capability) {
    throw MissingCapability(std::format("the {} is sm_{}, and CUDA 13 needs sm_{} or newer", chosen.name,
                                        chosen.compute_capability, oldest_compute_capability));
  }
  return std::make_unique<CudaBackend>(chosen);
}

Gpu& gpu_of(Backend& backend) { return dynamic_cast<CudaBackend&>(backend).gpu(); }

}  // namespace fieldscope
