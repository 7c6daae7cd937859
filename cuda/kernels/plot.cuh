// The body of every plot kernel, interpreted or compiled.
#pragma once

#include "core/plot/pixel/launch.h"
#include "cuda/kernels/deadline.cuh"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

template <class Relation, class Real>
__device__ __forceinline__ void run_plot_thread(const PlotPass<Real>& pass) {
  const Deadline deadline(pass.budget_ns);
  // Lone lanes are dealt out to the warps in turn, so a launch with more threads than lanes has few in each warp.
  const u32 thread = blockIdx.x * blockDim.x + threadIdx.x;
  const u32 lane = pass.in_warps ? thread : thread % 32 * (gridDim.x * blockDim.x / 32) + thread / 32;
  if (lane >= pass.lanes) return;
  typename Relation::Slots slots;
  Relation relation(pass.program, lane, slots);
  const PlotTeam team(pass.in_warps, lane);
  run_plot_lane(pass, lane, 1, relation, [&] { return team.vote(deadline.has_passed()) != 0; });
}

template <class Real>
__device__ __forceinline__ void run_kernel(const PlotLaunch<Real>& launch) {
  run_plot_thread<PlotInterpreter<Real>>(launch.pass);
}

}  // namespace fieldscope
