#include "cpu/field/cpu_field.h"

#include <chrono>

#include "core/formula/tape.h"

namespace fieldscope {
namespace {

using Clock = std::chrono::steady_clock;

// One thread. Each step runs over many samples, which spreads the cost of decoding it and lets arithmetic vectorise.
template <class Arithmetic>
class ThreadTeam {
 public:
  static constexpr u32 lanes = 128;
  using Real = Arithmetic::Real;
  using Value = Arithmetic::Value;

  ThreadTeam(const FieldJob& job, int index, Clock::time_point deadline)
      : job_(job),
        slots_(static_cast<Value*>(job.slots) + size_t{lanes} * job.slot_count * index),
        deadline_(deadline) {}

  static u32 add(u32& counter, u32 amount) { return std::atomic_ref(counter).fetch_add(amount); }
  bool is_out_of_time() const { return Clock::now() >= deadline_; }

  void begin(u32 sample) {
    for (u32 lane = 0; lane < lanes; ++lane) points_[lane] = sample_point<Real>(job_, sample + lane);
  }

  int run(int first) {
    constexpr int steps_between_clocks = 16;
    const int end = std::min(first + steps_between_clocks, job_.tape_length);
    for (int step = first; step < end; ++step) {
      using enum Op;
      run_one_of<constant, parameter, x, y, z, negate, square, sqrt, abs, Op::add, subtract, multiply, divide, min,
                 max>(job_.tape[step]);
    }
    return end;
  }

  void store(u32 sample) const {
    const Value* result = slot(job_.result_slot);
    for (u32 lane = 0; lane < lanes; ++lane)
      store_cell(job_, sample + lane, Arithmetic::to_cell(result[lane], job_.keeps_polar));
  }

 private:
  Value* slot(int index) const { return slots_ + size_t{lanes} * index; }

  // The cheap operations get a loop each, with no switch inside.
  template <Op... Cheap>
  void run_one_of(const Instruction& step) {
    if (!((step.op == Cheap && (run_lanes(Cheap, step), true)) || ...)) run_lanes(step.op, step);
  }

  FS_INLINE void run_lanes(Op op, Instruction step) {
    step.op = op;
    const Value *a = slot(step.a), *b = slot(step.b), *c = slot(step.c);
    const auto* numbers = static_cast<const Real*>(job_.numbers);
    Value* out = slot(step.out);
#if !defined(__clang__)
#pragma GCC ivdep  // `out` may be an operand, but lanes never overlap.
#endif
    for (u32 lane = 0; lane < lanes; ++lane)
      out[lane] = Arithmetic::apply(step, a[lane], b[lane], c[lane], numbers, points_[lane], job_.image);
  }

  FieldJob job_;
  Value* slots_;
  Clock::time_point deadline_;
  Complex<Real> points_[lanes];
};

template <class Arithmetic>
class CpuEvaluator final : public FieldEvaluator {
 public:
  using Team = ThreadTeam<Arithmetic>;

  CpuEvaluator(Workers& workers, int slot_count) : workers_(&workers), slot_count_(slot_count) {}

  Teams begin_job() override {
    return {static_cast<u32>(workers_->count()), Team::lanes, sizeof(typename Team::Value) * Team::lanes * slot_count_};
  }

  void launch(const FieldJob& job) override {
    const Clock::time_point deadline = Clock::now() + std::chrono::nanoseconds(job.budget_ns);
    workers_->launch([&](int worker) {
      if (static_cast<u32>(worker) >= job.teams) return;
      with_best_instructions([&] {
        Team team(job, worker, deadline);
        job.parked[worker] = work_on_field(job, job.parked[worker], team);
      });
    });
  }

 private:
  Workers* workers_;
  int slot_count_;
};

class CpuField final : public FieldKernels {
 public:
  explicit CpuField(Workers& workers) : workers_(&workers) {}

  std::unique_ptr<FieldEvaluator> make_evaluator(const Tape& tape, FieldNumbers numbers) override {
    return with_arithmetic(numbers, [&]<class Arithmetic>(Arithmetic) -> std::unique_ptr<FieldEvaluator> {
      return std::make_unique<CpuEvaluator<Arithmetic>>(*workers_, tape.slot_count);
    });
  }

  void paint(const PaintField& paint) override {
    workers_->for_each_pixel(paint.canvas.width, paint.canvas.height, paint);
  }

 private:
  Workers* workers_;
};

}  // namespace

std::unique_ptr<FieldKernels> make_cpu_field(Workers& workers) { return std::make_unique<CpuField>(workers); }

}  // namespace fieldscope
