// The body of every escape-time kernel: resident warps that take samples from a queue until the clock stops them.
//
// A warp refills its finished lanes between rounds, so a few long orbits do not idle the rest. At the deadline it
// parks what is unfinished with no gaps, so the next launch starts with full warps.
#pragma once

#include "core/escape/pixel/slice.h"
#include "cuda/kernels/deadline.cuh"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

constexpr u32 whole_warp = 0xffffffffU;

// Adds the number of `lanes` to a counter, and gives each of them one of the numbers passed over.
__device__ __forceinline__ u32 take_numbers(u32* counter, u32 lanes, u32 lane) {
  u32 first = 0;
  if (lane == 0) first = atomicAdd(counter, __popc(lanes));
  return __shfl_sync(whole_warp, first, 0) + __popc(lanes & ((1U << lane) - 1));
}

// The first group from `preferred` on that has samples left, or -1.
__device__ __forceinline__ int find_group(const Slice& slice, int preferred, u32 lane) {
  const int group = (preferred + lane) % SampleGrid::groups;
  const volatile u32& taken = slice.queue->fresh[group].taken;
  const u32 open = __ballot_sync(whole_warp, lane < SampleGrid::groups && taken < slice.grid.group_size(group));
  return open == 0 ? -1 : (preferred + __ffs(open) - 1) % SampleGrid::groups;
}

template <class Orbits>
__device__ __forceinline__ void run_kernel(const SliceJob<Orbits>& job) {
  const Slice& slice = job.slice;
  const Orbits& orbits = job.orbits;
  using Work = Parked<typename Orbits::State>;
  static_assert(sizeof(Work) * Orbits::blocks_per_multiprocessor <=
                parked_bytes * most_slice_blocks_per_multiprocessor);
  static_assert(Orbits::blocks_per_multiprocessor <= most_slice_blocks_per_multiprocessor);

  const Deadline deadline(slice.budget_ns);
  const u32 lane = threadIdx.x % 32;
  const u32 warp = threadIdx.x / 32 * gridDim.x + blockIdx.x;  // Few parked orbits still spread over every block.
  if (warp == 0 && lane == 0) {
    slice.queue->parked[slice.next_phase(2)] = 0;
    slice.queue->last_parked = slice.next_phase();
  }
  Work work;
  bool busy = warp * 32 + lane < slice.queue->parked[slice.phase];
  if (busy) work = static_cast<const Work*>(slice.resumed)[warp * 32 + lane];

  int group = find_group(slice, warp, lane);
  u32 group_size = slice.grid.group_size(group);
  for (u32 round = 1;; ++round) {
    const u32 idle = __ballot_sync(whole_warp, !busy);
    if (group < 0) {
      if (idle == whole_warp) return;
    } else if (__popc(idle) >= Orbits::idle_lanes_worth_refilling) {  // A refill costs as much as a round.
      const u32 number = take_numbers(&slice.queue->fresh[group].taken, idle, lane);
      const SamplePlace place = slice.grid.place(group, number);
      if (!busy && number < group_size && slice.wants(place)) {
        work = {orbits.start(slice.grid.u(place), slice.grid.v(place)), slice.grid.index(place)};
        busy = true;
      }
      if (__any_sync(whole_warp, number >= group_size)) {
        group = find_group(slice, group, lane);
        group_size = slice.grid.group_size(group);
      }
    }
    if (busy) {
      const EscapeSample sample = orbits.advance(work.state);
      busy = sample.fate == Fate::pending;
      if (!busy) {
        slice.grid.samples[work.index] = sample;
        orbits.write_notes(work.state, sample, slice.grid.notes_of(work.index));
      }
      if (Orbits::may_glitch && sample.fate == Fate::glitched) {
        atomicMax(&slice.queue->worst_glitch, glitch_key(sample, work.index));
      }
    }
    if (round % Orbits::rounds_per_clock_check == 0 && __any_sync(whole_warp, deadline.has_passed())) break;
  }
  const u32 slot = take_numbers(&slice.queue->parked[slice.next_phase()], __ballot_sync(whole_warp, busy), lane);
  orbits.prepare_to_park(work.state);
  if (busy) static_cast<Work*>(slice.parked)[slot] = work;
}

}  // namespace fieldscope
