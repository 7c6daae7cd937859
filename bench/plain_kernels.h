// Runs the kernels of plain_orbits.h, which only the GPU has.
#pragma once

#include "bench/measure.h"
#include "bench/plain_orbits.h"
#include "core/base/embedded_file.h"
#include "core/render/buffer.h"
#include "core/render/kernels.h"
#include "cuda/cuda_backend.h"

namespace fieldscope {

FS_BENCH_KERNELS(FS_DECLARE_KERNEL)

std::span<const EmbeddedFile> embedded_bench_kernels();

class PlainKernels {
 public:
  explicit PlainKernels(Backend& gpu)
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a fatbin holds its own size.
      : gpu_(&gpu), code_(load_fatbin(gpu, find_embedded(embedded_bench_kernels(), "plain_orbits.fatbin").data())) {}

  template <class Body>
  void run(const Body& body) const {
    for_each_pixel(*gpu_, body.width, body.height, body, 1, {KernelEntry<PixelBand<Body>>::entry, code_});
  }

  // Fused multiply-adds a second.
  template <class Real>
  double fma_rate() const {
    using Chains = FmaChains<Real>;
    const Buffer<Real> sink(*gpu_, 1);
    const double ms = median_launch_ms(*gpu_, [&] { run(Chains{Real(0.5), 1, sink.data()}); });
    return 1e3 / ms * Chains::width * Chains::height * Chains::chains * Chains::rounds * Chains::steps_a_round;
  }

 private:
  Backend* gpu_;
  std::shared_ptr<const CompiledCode> code_;
};

}  // namespace fieldscope
