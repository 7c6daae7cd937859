// A field's teams on the GPU: one warp each, interpreting the tape or running its compiled form.
#pragma once

#include "core/field/pixel/evaluate.h"
#include "cuda/kernels/deadline.cuh"
#include "cuda/kernels/entry.cuh"

namespace fieldscope {

template <class Arithmetic>
struct WarpTeam {
  static constexpr u32 lanes = FieldJob::gpu_lanes;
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

template <class Arithmetic, class Code>
struct FieldTeam;

// Slots are in global memory, side by side for the lanes, so any number of them fit and survive between launches.
template <class Arithmetic>
struct FieldTeam<Arithmetic, void> : WarpTeam<Arithmetic> {
  using Team = WarpTeam<Arithmetic>;
  using Value = typename Arithmetic::Value;

  __device__ int run(int first) {
    constexpr int steps_between_clocks = 16;
    const FieldJob& job = this->job;
    auto* slots = static_cast<Value*>(job.slots) + u64{this->index} * Team::lanes * job.slot_count + this->lane;
    const auto* uniforms = static_cast<const Value*>(job.uniforms);
    const auto operand = [&](int number) { return number < 0 ? uniforms[~number] : slots[number * Team::lanes]; };
    for (int slot = 0; slot < Arithmetic::inputs && first == 0; ++slot)
      slots[slot * Team::lanes] = Arithmetic::input(slot, this->point);
    const Arithmetic arithmetic{{}, job.image, job.watch};
    int at = first;
    FS_NO_UNROLL
    for (int left = steps_between_clocks; left > 0 && at < job.tape_length; --left) {
      const Instruction step = job.tape[at++];
      Value* const out = slots + step.out * Team::lanes;
      if (!is_loop(step.op)) {
        *out = this->result = execute(arithmetic, step, operand);
      } else if (__any_sync(Team::all_lanes, interpret_loop(arithmetic, step, operand(step.a), operand(step.b),
                                                            StridedSlots<Value, Team::lanes>{out}))) {
        at -= step.body_length() + 1;
      }
    }
    return at;
  }
};

template <class Arithmetic, class Code>
struct FieldTeam : WarpTeam<Arithmetic> {
  using Value = typename Arithmetic::Value;

  template <int number>
  __device__ __forceinline__ Value uniform() const {
    return static_cast<const Value*>(this->job.uniforms)[number];
  }

  __device__ __forceinline__ int run(int /*first*/) {
    Value slots[Code::slot_count], results[1];
    FS_UNROLL
    for (int slot = 0; slot < Arithmetic::inputs; ++slot) slots[slot] = Arithmetic::input(slot, this->point);
    Code::run(Run<Part::step>(), Arithmetic{{}, this->job.image, this->job.watch}, *this, slots, results);
    this->result = results[0];
    return this->job.tape_length;
  }
};

template <class Arithmetic, class Code>
__device__ __forceinline__ void run_kernel(const FieldLaunch<Arithmetic, Code>& job) {
  FieldTeam<Arithmetic, Code> team{{job}};
  if (team.index >= job.teams) return;
  const ParkedTeam place = work_on_field(job, job.parked[team.index], team);
  if (team.lane == 0) job.parked[team.index] = place;
}

}  // namespace fieldscope
