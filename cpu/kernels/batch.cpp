#include "cpu/kernels/batch.h"

#include "core/cloud/pixel/arithmetic.h"
#include "core/field/pixel/evaluate.h"
#include "cpu/workers.h"

namespace fieldscope {
namespace {

// Each operation gets a loop of its own, with no switch inside.
template <class Arithmetic>
struct LaneLoop {
  using Row = LaneValues<typename Arithmetic::Value>;

  const Arithmetic& arithmetic;
  Instruction step;
  const Row *a, *b, *c;
  Row* out;
  int lanes;

  template <Op op>
  FS_INLINE void operator()(Is<op> which) const {
    constexpr bool spares_reals =
        op == Op::multiply || op == Op::multiply_add || op == Op::divide || op == Op::square || op == Op::abs;
    if constexpr ((op == Op::sin || op == Op::cos) && requires { Arithmetic::has_real_waves; }) {
      step.a_is_real() ? loop<8>(which, 1) : loop<1>(which, 0);
    } else if constexpr (!spares_reals) {
      loop(which, step.real_operands);
    } else if (step.a_is_real()) {
      step.b_is_real() ? loop(which, 3) : loop(which, 1);
    } else {
      step.b_is_real() ? loop(which, 2) : loop(which, 0);
    }
  }

  // A whole number of vectors needs no loop for the remainder. Without a `chosen_group`, the operation decides.
  template <int chosen_group = 0, Op op>
  FS_INLINE void loop(Is<op> which, u8 real_operands) const {
    const Instruction known{.op = op, .real_operands = real_operands, .c = step.c};
    const Row &first = *a, &second = *b, &third = *c;
    Row& results = *out;
    constexpr int group = chosen_group > 0 ? chosen_group : has_any(op, Property::slow) ? 1 : 8;
    const int count = divide_up(lanes, group) * group;
#if !defined(__clang__)
#pragma GCC ivdep  // `out` may be an operand, but lanes never overlap.
#endif
    for (int lane = 0; lane < count; ++lane)
      results.set(lane, arithmetic.rule(which, first[lane], second[lane], third[lane], known));
  }
};

template <class Value>
struct LaneSlots {
  LaneValues<Value>* first;
  int lane;

  FS_INLINE Value get(int number) const { return first[number][lane]; }
  FS_INLINE void set(int number, Value value) const { first[number].set(lane, value); }
};

// Whether any lane goes back to the start of the body.
template <class Arithmetic, class Row>
bool run_loops(const Arithmetic& arithmetic, Instruction step, const Row& a, const Row& b, Row* state, int lanes) {
  bool repeats = false;
  for (int lane = 0; lane < lanes; ++lane)
    repeats |= run_loop(arithmetic, step, a[lane], b[lane], LaneSlots<typename Arithmetic::Value>{state, lane});
  return repeats;
}

}  // namespace

template <class Arithmetic>
int Batch<Arithmetic>::run_some(std::span<const Instruction> instructions, int first, int steps, int lanes,
                                Row* last_out) {
  int at = first;
  with_best_instructions([&] {
    for (int left = steps; left > 0 && at < std::ssize(instructions); --left) {
      const Instruction& step = instructions[at++];
      const Row& a = operand(step.a, 0);
      const Row& b = operand(step.b, 1);
      if (is_loop(step.op)) {
        if (run_loops(arithmetic_, step, a, b, slots_ + step.out, lanes)) at -= step.body_length() + 1;
        continue;
      }
      const Row& c = operand_count(step.op) == 3 ? operand(step.c, 2) : a;
      Row* out = last_out != nullptr && &step == &instructions.back() ? last_out : slots_ + step.out;
      visit_op<Arithmetic::operations>(step.op, LaneLoop<Arithmetic>{arithmetic_, step, &a, &b, &c, out, lanes});
    }
  });
  return at;
}

template class Batch<ComplexArithmetic<float>>;
template class Batch<ComplexArithmetic<double>>;
template class Batch<CloudArithmetic<float>>;
template class Batch<CloudArithmetic<double>>;
template class Batch<RealField<float>>;
template class Batch<RealField<double>>;
template class Batch<ComplexField<float>>;
template class Batch<ComplexField<double>>;

}  // namespace fieldscope
