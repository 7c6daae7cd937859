#include "cuda/cuda_fourier.h"

#include <cufftXt.h>

#include <cstdio>
#include <functional>
#include <mutex>

#include "core/base/error.h"
#include "core/render/buffer.h"
#include "cuda/host_fourier.h"
#include "cuda/toolkit_library.h"

namespace fieldscope {
namespace {

#define FS_CUFFT_FUNCTION(name) library_.function<decltype(name)>(#name)
#define FS_CUFFT_CALL(name, ...) check_fft(FS_CUFFT_FUNCTION(name)(__VA_ARGS__), #name)

void check_fft(cufftResult result, const std::string& call) {
  if (result == CUFFT_ALLOC_FAILED) throw GpuFailure(call + " failed: the GPU's memory is short");
  if (result != CUFFT_SUCCESS) throw GpuFailure(call + " failed with cufftResult " + std::to_string(result));
}

class CudaFourier final : public FourierPlan {
 public:
  CudaFourier(Backend& backend, Gpu& gpu, FourierShape shape) : gpu_(&gpu), work_area_(backend) {
    gpu.context().bound();
    FS_CUFFT_CALL(cufftCreate, &plan_);
    owner_.reset(&plan_);
    FS_CUFFT_CALL(cufftSetAutoAllocation, plan_, 0);  // So that its memory is counted with the rest.
    const cufftType real = shape.is_double ? CUFFT_D2Z : CUFFT_R2C, complex = shape.is_double ? CUFFT_Z2Z : CUFFT_C2C;
    size_t bytes = 0;
    FS_CUFFT_CALL(cufftMakePlan2d, plan_, shape.size.height, shape.size.width, shape.is_complex ? complex : real,
                  &bytes);
    work_area_.resize(bytes);
    FS_CUFFT_CALL(cufftSetWorkArea, plan_, work_area_.data());
    FS_CUFFT_CALL(cufftSetStream, plan_, gpu.stream());
  }
  CudaFourier(const CudaFourier&) = delete;
  ~CudaFourier() override { gpu_->drain(); }

  void transform(const void* values, void* waves) override {
    gpu_->timed("cuFFT",
                [&] { check_fft(execute_(plan_, const_cast<void*>(values), waves, CUFFT_FORWARD), "cufftXtExec"); });
  }

 private:
  Gpu* gpu_;
  SharedLibrary library_ = open_cufft(gpu_->compute_capability());
  decltype(&cufftXtExec) execute_ = FS_CUFFT_FUNCTION(cufftXtExec);
  cufftHandle plan_ = 0;
  std::unique_ptr<cufftHandle, std::function<void(cufftHandle*)>> owner_{
      nullptr, [destroy = FS_CUFFT_FUNCTION(cufftDestroy)](const cufftHandle* plan) { destroy(*plan); }};
  Buffer<std::byte> work_area_;
};

}  // namespace

std::unique_ptr<FourierPlan> make_cuda_fourier(Backend& backend, Gpu& gpu, FourierShape shape) {
  try {
    return std::make_unique<CudaFourier>(backend, gpu, shape);
  } catch (const MissingCapability& error) {
    static std::once_flag once;
    std::call_once(once, [&] { std::fprintf(stderr, "fieldscope: spectra use the CPU, because %s\n", error.what()); });
    return make_host_fourier(backend, shape);
  }
}

}  // namespace fieldscope
