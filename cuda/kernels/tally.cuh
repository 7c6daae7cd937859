// The kernel that adds up a Tally over a picture.
#pragma once

#include "core/analysis/pixel/spectrum.h"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

__device__ inline Tally warp_total(Tally tally, int lanes) {
  for (int apart = lanes / 2; apart > 0; apart /= 2) {
    // One block's counts fit in 32 bits.
    tally.add({__shfl_down_sync(~0U, tally.peak_bits, apart), __shfl_down_sync(~0U, u32(tally.missing), apart),
               __shfl_down_sync(~0U, u32(tally.exponents), apart)});
  }
  return tally;
}

// Each block adds to the total once, so the pass runs at the speed of memory.
template <class Body>
__device__ __forceinline__ void run_kernel(const TallyJob<Body>& job) {
  constexpr int warp_lanes = TallyJob<Body>::block_width, tally_warps = TallyJob<Body>::block_height;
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

}  // namespace fieldscope
