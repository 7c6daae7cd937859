// A field's teams on the GPU: one warp each, interpreting the tape or running its compiled form.
#pragma once

#include "core/field/pixel/evaluate.h"
#include "cuda/deadline.cuh"

namespace fieldscope {

constexpr int field_block_threads = 128;

template <class Arithmetic>
struct WarpTeam {
  static constexpr u32 lanes = 32;
  static constexpr u32 all_lanes = ~0U;
  using Real = typename Arithmetic::Real;
  using Value = typename Arithmetic::Value;

  const FieldJob& job;
  const Deadline deadline{job.budget_ns};
  const u32 lane = threadIdx.x % lanes, index = (blockIdx.x * blockDim.x + threadIdx.x) / lanes;
  Complex<Real> point{};
  Value result{};

  __device__ u32 add(u32& counter, u32 amount) const {
    return __shfl_sync(all_lanes, lane == 0 ? atomicAdd(&counter, amount) : 0, 0);
  }
  __device__ bool is_out_of_time() const { return __any_sync(all_lanes, deadline.has_passed()); }
  __device__ void begin(u32 sample) { point = sample_point<Real>(job, sample + lane); }
  __device__ void store(u32 sample) const {
    store_cell(job, sample + lane, Arithmetic::to_cell(result, job.keeps_polar));
  }
};

// Slots are in global memory, side by side for the lanes, so any number of them fit and survive between launches.
template <class Arithmetic>
struct InterpretingTeam : WarpTeam<Arithmetic> {
  using Team = WarpTeam<Arithmetic>;

  __device__ int run(int first) {
    constexpr int steps_between_clocks = 16;
    const FieldJob& job = this->job;
    auto* slots =
        static_cast<typename Team::Value*>(job.slots) + u64{this->index} * Team::lanes * job.slot_count + this->lane;
    const int end = lesser(first + steps_between_clocks, job.tape_length);
    FS_NO_UNROLL
    for (int at = first; at < end; ++at) {
      const Instruction step = job.tape[at];
      const auto operand = [&](bool is_used, int slot) {
        return is_used ? slots[slot * Team::lanes] : typename Team::Value{};
      };
      // The last step gives the result.
      slots[step.out * Team::lanes] = this->result =
          Arithmetic::apply(step, operand(step.op >= Op::negate, step.a), operand(step.op >= Op::add, step.b),
                            operand(step.op == Op::select, step.c),
                            static_cast<const typename Team::Real*>(job.numbers), this->point, job.image);
    }
    return end;
  }
};

// Formula is generated: it has slot_count, result_slot, and run(machine), which gives the machine each step.
template <class Arithmetic, class Formula>
struct CompiledTeam : WarpTeam<Arithmetic> {
  __device__ __forceinline__ int run(int /*first*/) {
    typename Arithmetic::Value slots[Formula::slot_count] = {};
    Formula::run(PointMachine<Arithmetic>{slots, static_cast<const typename Arithmetic::Real*>(this->job.numbers),
                                          this->point, this->job.image});
    this->result = slots[Formula::result_slot];
    return this->job.tape_length;
  }
};

template <class Team>
__device__ __forceinline__ void run_field_team(const FieldJob& job) {
  Team team{{job}};
  if (team.index >= job.teams) return;
  const ParkedTeam place = work_on_field(job, job.parked[team.index], team);
  if (team.lane == 0) job.parked[team.index] = place;
}

}  // namespace fieldscope
