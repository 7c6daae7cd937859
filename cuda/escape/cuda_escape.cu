#include "cuda/escape/cuda_escape.h"
#include "cuda/escape/slice.cuh"
#include "cuda/escape/slice_source.h"
#include "cuda/for_each_pixel.h"

namespace fieldscope {
namespace {

template <class Orbits>
__global__ void __launch_bounds__(slice_block_threads, Orbits::blocks_per_multiprocessor)
    slice_kernel(const __grid_constant__ SliceArguments<Orbits> arguments) {
  run_slice(arguments.slice, arguments.orbits);
}

class CudaEscape final : public EscapeKernels {
 public:
  CudaEscape(Gpu& gpu, Jit& jit) : gpu_(gpu), jit_(jit) {}

  size_t most_parked() const override {
    return size_t(gpu_.device().multiprocessors) * most_slice_blocks_per_multiprocessor * slice_block_threads;
  }

  CompiledOrbits compile(const std::string& definition) override { return jit_.request(slice_source(definition)); }

  void run(const Slice& slice, const AnyOrbits& orbits, const CompiledOrbits& compiled) override {
    const auto* module = static_cast<const JitModule*>(compiled.get());
    const void* ready = module != nullptr ? module->kernel(compiled_slice_name) : nullptr;
    std::visit([&](const auto& chosen) { launch(slice, chosen, ready); }, orbits);
  }

  void paint(const PaintEscape& paint) override {
    for_each_pixel(gpu_, "colour fractal", paint.canvas.width, paint.canvas.height, paint, paint.extra_count + 1);
  }

  void fill(const FillFromPreview& fill) override {
    for_each_pixel(gpu_, "keep preview", fill.width, fill.height, fill);
  }

 private:
  // The launch bounds make every block resident, and give the interpreter and the compiled kernel the same grid, so
  // that either can resume what the other parked.
  template <class Orbits>
  void launch(const Slice& slice, const Orbits& orbits, const void* compiled) {
    const void* kernel = compiled != nullptr ? compiled : reinterpret_cast<const void*>(slice_kernel<Orbits>);
    const LaunchShape shape{dim3(gpu_.device().multiprocessors * Orbits::blocks_per_multiprocessor),
                            dim3(slice_block_threads)};
    gpu_.launch("escape time", kernel, shape, SliceArguments<Orbits>{slice, orbits});
  }

  Gpu& gpu_;
  Jit& jit_;
};

}  // namespace

std::unique_ptr<EscapeKernels> make_cuda_escape(Gpu& gpu, Jit& jit) { return std::make_unique<CudaEscape>(gpu, jit); }

}  // namespace fieldscope
