// The flat form of a graph, and how an arithmetic runs it.
//
// An arithmetic has a `Value`, the Property that marks its `operations`, and an FS_RULE for each of those.
#pragma once

#include "core/formula/pixel/loop.h"

namespace fieldscope {

#define FS_RULE_PARAMETERS(name)                                                              \
  Is<Op::name>, [[maybe_unused]] Value a, [[maybe_unused]] Value b, [[maybe_unused]] Value c, \
      [[maybe_unused]] Instruction step
#define FS_RULE(name) FS_INLINE Value rule(FS_RULE_PARAMETERS(name)) const
// Kept out of line, so that an interpreter's loop stays small.
#define FS_RARE_RULE(name) FS_OUTLINE static Value rule(FS_RULE_PARAMETERS(name))

// Calls visit(Is<op>()) if `op` has one of the properties.
template <u32 properties, class Visit>
FS_INLINE void visit_op(Op op, const Visit& visit) {
  switch (op) {
#define FS_VISIT(name, ...)                                             \
  case Op::name:                                                        \
    if constexpr (has_any(Op::name, properties)) visit(Is<Op::name>()); \
    break;
    FS_OPERATIONS(FS_VISIT)  // NOLINT(bugprone-branch-clone)
#undef FS_VISIT
  }
}

template <class Arithmetic, class Operand>
struct RuleCall {
  using Value = typename Arithmetic::Value;

  const Arithmetic& arithmetic;
  const Operand& operand;
  Instruction step;
  Value a, b;
  Value& result;

  template <Op op>
  FS_INLINE void operator()(Is<op> which) const {
    constexpr bool has_third = operand_count(op) == 3;
    result = arithmetic.rule(which, a, b, has_third ? operand(step.c) : a, step);
  }
};

// `operand(number)` gives a Value; `a` and `b` are what it gives for the step's first two.
template <class Arithmetic, class Operand, class Value>
FS_INLINE Value execute(const Arithmetic& arithmetic, Instruction step, Value a, Value b, const Operand& operand) {
  Value result{};
  visit_op<Arithmetic::operations>(step.op, RuleCall<Arithmetic, Operand>{arithmetic, operand, step, a, b, result});
  return result;
}

template <class Arithmetic, class Operand>
FS_INLINE typename Arithmetic::Value execute(const Arithmetic& arithmetic, Instruction step, const Operand& operand) {
  using Value = typename Arithmetic::Value;
  return execute(arithmetic, step, Value(operand(step.a)), Value(operand(step.b)), operand);
}

// Runs the instruction at `at`, and gives the place of the next.
template <class Arithmetic, class Value, class Operand>
FS_INLINE int run_instruction(const Arithmetic& arithmetic, Instruction step, int at, Value* slots,
                              const Operand& operand) {
  if constexpr ((Arithmetic::operations & Property::typed) != 0) {
    if (is_loop(step.op)) {
      const bool repeats = interpret_loop(arithmetic, step, Value(operand(step.a)), Value(operand(step.b)),
                                          StridedSlots<Value>{slots + step.out});
      return repeats ? at - step.body_length() : at + 1;
    }
  }
  slots[step.out] = execute(arithmetic, step, operand);
  return at + 1;
}

// The parts of a program, by how often they run.
enum class Part {
  init,        // Once for a point; it gives the first state.
  invariants,  // Before some steps; it leaves in their slots the values that no step changes.
  step         // It gives the next state, and then the outputs.
};

struct TapePart {
  static constexpr int most_results = 4;

  int begin, end;
  int result_count;           // Those that fit.
  int results[most_results];  // Operands.
};

// A program's tape where kernels can read it.
template <class Value>
struct TapeView {
  static constexpr int near_count = 8;

  const Instruction* instructions;
  const Value* uniforms;
  Value near[near_count];  // The first uniforms again: as a kernel's arguments they cost compiled code nothing.
  TapePart parts[3];

  FS_INLINE const TapePart& operator[](Part part) const { return parts[int(part)]; }
  FS_INLINE Instruction instruction(int at) const { return instructions[at]; }
  FS_INLINE Value operand(const Value* slots, int number) const {
    return number < 0 ? uniforms[~number] : slots[number];
  }
  template <int number>
  FS_INLINE Value uniform() const {
    if constexpr (number < near_count) {
      return near[number];
    } else {
      return uniforms[number];
    }
  }
};

template <Part part>
struct Run {};

// Runs a tape as data. generate_code writes a class with the same members that has it as code.
template <int slots_held>
struct Interpreted {
  static constexpr int slot_count = slots_held;

  template <Part part, class Arithmetic, class Tape, class Value, int wanted>
  FS_INLINE static void run(Run<part>, const Arithmetic& arithmetic, const Tape& tape, Value* slots,
                            Value (&results)[wanted]) {
    if constexpr (part == Part::step) {
      run_part(part, arithmetic, tape, slots);
    } else if (tape[part].begin < tape[part].end) {
      run_seldom(part, arithmetic, tape, slots);
    }
    FS_UNROLL
    for (int at = 0; at < wanted; ++at) {
      if (at < tape[part].result_count) results[at] = tape.operand(slots, tape[part].results[at]);
    }
  }

 private:
  template <class Arithmetic, class Tape, class Value>
  FS_INLINE static void run_part(Part part, const Arithmetic& arithmetic, const Tape& tape, Value* slots) {
    const auto operand = [&](int number) { return tape.operand(slots, number); };
    const int end = tape[part].end;
    FS_NO_UNROLL
    for (int at = tape[part].begin; at < end;)
      at = run_instruction(arithmetic, tape.instruction(at), at, slots, operand);
  }

  template <class Arithmetic, class Tape, class Value>
  FS_OUTLINE static void run_seldom(Part part, Arithmetic arithmetic, const Tape& tape, Value* slots) {
    run_part(part, arithmetic, tape, slots);
  }
};

}  // namespace fieldscope
