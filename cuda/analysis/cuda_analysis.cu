#include "cuda/analysis/cuda_analysis.h"
#include "cuda/analysis/cuda_fourier.h"
#include "cuda/for_each_pixel.h"

namespace fieldscope {
namespace {

constexpr int warp_lanes = 32, tally_warps = 8;

template <class Body>
struct TallyJob {
  Body body;
  Tally* total;
};

__device__ Tally warp_total(Tally tally, int lanes) {
  for (int apart = lanes / 2; apart > 0; apart /= 2) {
    // One block's counts fit in 32 bits.
    tally.add({__shfl_down_sync(~0U, tally.peak_bits, apart), __shfl_down_sync(~0U, u32(tally.missing), apart),
               __shfl_down_sync(~0U, u32(tally.exponents), apart)});
  }
  return tally;
}

// Each block adds to the total once, so the pass runs at the speed of memory.
template <class Body>
__global__ void __launch_bounds__(warp_lanes* tally_warps) tally_kernel(const TallyJob<Body> job) {
  __shared__ Tally of_warps[tally_warps];
  const int x = blockIdx.x * warp_lanes + threadIdx.x, y = blockIdx.y * tally_warps + threadIdx.y;
  const Tally mine = warp_total(x < job.body.width() && y < job.body.height() ? job.body(x, y) : Tally{}, warp_lanes);
  if (threadIdx.x == 0) of_warps[threadIdx.y] = mine;
  __syncthreads();
  if (threadIdx.y != 0) return;
  const Tally block = warp_total(of_warps[threadIdx.x % tally_warps], tally_warps);
  if (threadIdx.x != 0) return;
  atomicMax(&job.total->peak_bits, block.peak_bits);
  if (block.missing != 0) atomicAdd(&job.total->missing, block.missing);
  if (block.exponents != 0) atomicAdd(&job.total->exponents, block.exponents);
}

class CudaAnalysis final : public AnalysisKernels {
 public:
  CudaAnalysis(Backend& backend, Gpu& gpu) : backend_(&backend), gpu_(&gpu) {}

  std::unique_ptr<FourierPlan> make_plan(FourierShape shape) override {
    return make_cuda_fourier(*backend_, *gpu_, shape);
  }

  void run(const AnalysisPass& pass) override {
    constexpr int fetches = 4;
    std::visit([&](const auto& body) { for_each_pixel(*gpu_, "analysis", body.width(), body.height(), body, fetches); },
               pass);
  }

  void run(const TallyPass& pass, Tally* total) override {
    std::visit([&](const auto& body) { tally(body, total); }, pass);
  }

 private:
  template <class Body>
  void tally(const Body& body, Tally* total) {
    const dim3 grid(divide_up(body.width(), warp_lanes), divide_up(body.height(), tally_warps));
    gpu_->launch("spectrum", tally_kernel<Body>, {grid, dim3(warp_lanes, tally_warps)}, TallyJob<Body>{body, total});
  }

  Backend* backend_;
  Gpu* gpu_;
};

}  // namespace

std::unique_ptr<AnalysisKernels> make_cuda_analysis(Backend& backend, Gpu& gpu) {
  return std::make_unique<CudaAnalysis>(backend, gpu);
}

}  // namespace fieldscope
