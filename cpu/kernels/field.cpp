#include <chrono>

#include "core/field/kernels.h"
#include "cpu/kernels/batch.h"
#include "cpu/kernels/entry.h"

namespace fieldscope {
namespace {

using Clock = std::chrono::steady_clock;

template <class Arithmetic>
class ThreadTeam {
 public:
  static constexpr u32 lanes = FieldJob::cpu_lanes;
  static_assert(lanes == batch_lanes);
  using Value = Arithmetic::Value;

  ThreadTeam(const FieldJob& job, int index, Clock::time_point deadline)
      : job_(job),
        slots_(static_cast<LaneValues<Value>*>(job.slots) + size_t(job.slot_count) * index),
        batch_({{}, job.image, job.watch}, static_cast<const Value*>(job.uniforms), slots_),
        deadline_(deadline) {}

  static u32 add(u32& counter, u32 amount) { return std::atomic_ref(counter).fetch_add(amount); }
  bool is_out_of_time() const { return Clock::now() >= deadline_; }

  void begin(u32 sample) {
    for (int lane = 0; lane < batch_lanes; ++lane) {
      const auto point = sample_point<typename Arithmetic::Real>(job_, sample + lane);
      for (int slot = 0; slot < Arithmetic::inputs; ++slot) slots_[slot].set(lane, Arithmetic::input(slot, point));
    }
  }

  int run(int first) {
    constexpr int steps_between_clocks = 16;
    return batch_.run_some({job_.tape, job_.tape + job_.tape_length}, first, steps_between_clocks, batch_lanes);
  }

  void store(u32 sample) const {
    const LaneValues<Value>& result = slots_[job_.tape[job_.tape_length - 1].out];
    for (int lane = 0; lane < batch_lanes; ++lane)
      store_cell(job_, sample + lane, Arithmetic::to_cell(result[lane], job_.keeps_polar));
  }

 private:
  FieldJob job_;
  LaneValues<Value>* slots_;
  Batch<Arithmetic> batch_;
  Clock::time_point deadline_;
};

template <class Arithmetic>
void run_kernel(Workers& workers, const FieldLaunch<Arithmetic>& job) {
  const Clock::time_point deadline = Clock::now() + std::chrono::nanoseconds(job.budget_ns);
  workers.launch([&](int worker) {
    if (static_cast<u32>(worker) >= job.teams) return;
    with_best_instructions([&] {
      ThreadTeam<Arithmetic> team(job, worker, deadline);
      job.parked[worker] = work_on_field(job, job.parked[worker], team);
    });
  });
}

}  // namespace

std::span<const CpuEntry> field_entries() {
  static constexpr CpuEntry entries[] = {FS_FIELD_KERNELS(FS_CPU_ENTRY)};
  return entries;
}

}  // namespace fieldscope
