// A cloud's lanes on the GPU: each thread follows one orbit after another, and parks in its own place at the deadline.
#pragma once

#include "core/cloud/pixel/orbits.h"
#include "cuda/kernels/deadline.cuh"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

// Every thread of the warp must call it.
__device__ __forceinline__ void add_for_warp(u64& total, u64 own) {
  for (int apart = 16; apart > 0; apart /= 2) own += __shfl_down_sync(~0U, own, apart);
  if (threadIdx.x % 32 == 0 && own != 0) atomicAdd(&total, own);
}

template <class Real, class Code>
__device__ __forceinline__ void run_kernel(const CloudLaunch<Real, Code>& job) {
  using C = Complex<Real>;
  const Deadline deadline(job.budget_ns);
  const CloudArithmetic<Real> arithmetic;
  const CloudKind kind = Code::kind(job.kind);
  const int state_slots = Code::state_slots(job.state_slots);
  const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
  C* const parked = job.parked_slots + u64{index} * state_slots;

  CloudLane<Real> lane = job.lanes[index];
  LaneTally done;
  C slots[Code::slot_count], none[1];
  FS_UNROLL
  for (int slot = 0; slot < state_slots; ++slot) slots[slot] = parked[slot];
  if (lane.stage != OrbitStage::idle) Code::run(Run<Part::invariants>(), arithmetic, job.tape, slots, none);

  for (u32 round = 0; round < job.most_rounds; ++round) {
    if (!lane.is_running() && job.turn(kind, lane, slots[CloudSlot::seed], done)) {
      C first[2]{};
      Code::run(Run<Part::init>(), arithmetic, job.tape, slots, first);
      slots[CloudSlot::z] = first[0];
      Code::run(Run<Part::invariants>(), arithmetic, job.tape, slots, none);
      job.begin(lane, first[0], first[1]);
    }
    if (__all_sync(~0U, lane.stage == OrbitStage::retired)) break;
    FS_NO_UNROLL
    for (u32 left = job.round_steps; left > 0 && lane.is_running(); --left) {
      C next[2]{};
      Code::run(Run<Part::step>(), arithmetic, job.tape, slots, next);
      slots[CloudSlot::z] = next[0];
      job.see(kind, lane, slots[CloudSlot::seed], next[0], next[1], done);
    }
    job.end_round(kind, state_slots, lane, slots[CloudSlot::z]);
    if (__any_sync(~0U, deadline.has_passed())) break;
  }

  job.add_held(done);
  job.lanes[index] = lane;
  FS_UNROLL
  for (int slot = 0; slot < state_slots; ++slot) parked[slot] = slots[slot];
  add_for_warp(job.tally->finished, done.finished);
  add_for_warp(job.tally->shown, done.shown);
  add_for_warp(job.tally->visits, done.visits);
}

}  // namespace fieldscope
