// Runs a relation's tape over a box, skipping whatever a larger box around it has shown not to matter.
#pragma once

#include "core/plot/pixel/arithmetic.h"

namespace fieldscope {

FS_INLINE int lowest_set_bit(u64 bits) {
#if defined(__CUDA_ARCH__)
  return __ffsll(bits) - 1;
#elif !defined(__CUDACC_RTC__)
  return __builtin_ctzll(bits);
#endif
}

template <class Real>
struct PausedEvaluation;

// The slots in which an opening leaves the parts of a relation that depend on one coordinate alone; see ColumnMemo.
struct RememberedOpening {
  static constexpr int count = 2;

  int coordinate;    // Its slot.
  int slots[count];  // Zero if the tape has no such opening.

  FS_INLINE bool exists() const { return slots[0] != 0; }
};

template <class Real>
struct OpeningValues {
  Enclosure<Real> values[RememberedOpening::count];
};

template <class Real>
class ColumnMemo;

// The tape is an opening, then the terms, then the rest, which leaves the result in slot 0. A term is one operand of a
// long chain of and, or, min or max. It reads only x, y and uniforms, and ends by joining its chain.
template <class Real>
struct PlotProgram {
  static constexpr int near_slots = 12;  // These live on the stack. Slots 0 and 1 start as x and y.

  const Instruction* instructions;
  const u32* term_starts;  // One more than there are terms; the last is where the rest starts.
  const Enclosure<Real>* uniforms;
  const FunctionTable* tables;
  Enclosure<Real>* far_slots;
  PausedEvaluation<Real>* pauses;  // One for each lane. Null if the tape is short enough to run to its end.
  u32 length, terms, far_slots_per_lane;
  RememberedOpening remembered;
  ColumnMemo<Real>* memo;  // Null unless it serves.

  FS_INLINE u32 mask_words() const { return divide_up(terms, 64U); }
};

// The instructions that matter in one pixel. Each entry is an instruction's place on the tape, with a shortcut in its
// top bits.
struct PlotTrace {
  static constexpr u32 capacity = 256, most_slots = 64;
  static constexpr u32 gives_a = 1U << 30, gives_b = 1U << 31;

  u32 begin, end;  // Zero if there is no trace.

  FS_INLINE static Instruction instruction(const Instruction* tape, u32 entry) {
    Instruction step = tape[entry % gives_a];
    if (entry < gives_a) return step;
    step.op = Op::copy;
    step.a = step.b = entry >= gives_b ? step.b : step.a;
    return step;
  }

  // Goes backward from the result, keeping only the instructions whose values are read.
  FS_INLINE PlotTrace swept(const Instruction* tape, u32* entries) const {
    const auto bit = [](int number) { return number < 0 ? 0 : 1ULL << number; };
    PlotTrace kept{end, end};
    u64 wanted = 1;
    for (u32 at = end; at-- > 0;) {
      const u32 entry = entries[at];
      const Instruction step = instruction(tape, entry);
      if ((wanted & bit(step.out)) == 0 || (step.op == Op::copy && step.a == int(step.out))) continue;
      wanted = (wanted & ~bit(step.out)) | bit(step.a) | bit(step.b) | (operand_count(step.op) == 3 ? bit(step.c) : 0);
      entries[--kept.begin] = entry;
    }
    return kept;
  }
};

// What to run over a box, and where to note what turns out to matter in it.
struct Pruning {
  static constexpr u32 whole_tape = ~0U;

  const u64* live_terms = nullptr;  // A bit for each term to run.
  u64* kept_terms = nullptr;
  u32 only_term = whole_tape;  // If given, the result is whether that term matters.
  u32* entries = nullptr;      // Of the trace, which is run if there is one and otherwise recorded.
  PlotTrace trace{};
};

// Whether a value leaves the other operand of `op` to decide alone, everywhere in the box.
template <class Real>
FS_INLINE bool is_neutral(Op op, const Enclosure<Real>& value) {
  if (op == Op::both || op == Op::either) return value.has(op == Op::both ? Truth::everywhere : Truth::nowhere);
  if (op != Op::sign_min && op != Op::sign_max) return false;
  return !value.has(Doubt::partial) && (op == Op::sign_min ? value.range.lo > 0 : value.range.hi < 0);
}

// How far an evaluation has come.
struct TapeCursor {
  static constexpr u32 opening = ~0U, rest = ~1U;

  u32 part, at, end;  // The part is one of those two, or a term's number.
  u32 next_word, traced, traced_before;
  u64 waiting;  // The terms of the last word that are still to run.
};

// Far slots and the trace are in memory already.
template <class Real>
struct PausedEvaluation {
  TapeCursor cursor;
  EvaluationState state;
  Enclosure<Real> near[PlotProgram<Real>::near_slots];
};

// Only host code `remembers`.
template <class Real, bool remembers = false>
class PlotInterpreter {
 public:
  static constexpr bool prunes = true;

  // Kept apart from the interpreter, since an array that is indexed at run time would keep all of it out of registers.
  struct Slots {
    Enclosure<Real> near[PlotProgram<Real>::near_slots];
  };

  FS_INLINE PlotInterpreter(const PlotProgram<Real>& program, u32 lane, Slots& slots)
      : program_(program),
        near_(slots.near),
        far_(program.far_slots + u64(lane) * program.far_slots_per_lane),
        pause_(program.pauses != nullptr ? program.pauses + lane : nullptr) {}

  // If is_late() ends it early it sets `is_paused`, and gives no result; the same call then takes it up again.
  // One loop runs every part, because the code of `execute` is large.
  template <class Clock>
  FS_INLINE Enclosure<Real> operator()(const Enclosure<Real>& x, const Enclosure<Real>& y, EvaluationState& state,
                                       Pruning& pruning, bool& is_paused, Clock& is_late) {
    const bool replays = pruning.trace.end > 0, records = pruning.entries != nullptr && !replays;
    const bool runs_all = pruning.only_term == Pruning::whole_tape;
    near_[0] = x;
    near_[1] = y;
    TapeCursor now{replays ? TapeCursor::rest : TapeCursor::opening, pruning.trace.begin,
                   replays ? pruning.trace.end : program_.term_starts[0]};
    [[maybe_unused]] const EvaluationState first_state = state;
    bool is_recalled = false;
    if (is_paused) {
      resume(now, state);
    } else if constexpr (remembers) {
      is_recalled = recall_opening(state);
      if (is_recalled) now.at = now.end;
    }
    is_paused = false;
    for (u32 steps = 0;;) {
      Instruction instruction{};
      for (; now.at < now.end; ++now.at) {
        if (++steps % steps_between_clocks == 0 && pause_ != nullptr && is_late()) {
          pause(now, state);
          is_paused = true;
          return x;
        }
        instruction = replays ? PlotTrace::instruction(program_.instructions, pruning.entries[now.at])
                              : program_.instructions[now.at];
        const Enclosure<Real> a = operand(instruction.a), b = operand(instruction.b);
        const EnclosureArithmetic<Real> arithmetic{state, program_.tables};
        if (is_loop(instruction.op)) {
          if (interpret_loop(arithmetic, instruction, a, b, LoopSlots{near_, far_, instruction.out}))
            now.at -= instruction.body_length() + 1;
          continue;
        }
        const u32 entry = records ? now.at | shortcut(instruction.op, a, b) : 0;
        slot(instruction.out) =
            execute(arithmetic, instruction, a, b, [this](int number) -> auto& { return operand(number); });
        if (records && now.traced++ < PlotTrace::capacity) pruning.entries[now.traced - 1] = entry;
      }
      if (now.part == TapeCursor::rest) break;
      if (now.part != TapeCursor::opening) {
        const bool matters = !is_neutral(instruction.op, operand(instruction.b));
        if (!runs_all) return certainly<Real>(matters);
        if (!matters) now.traced = now.traced_before;
        if (!matters && pruning.kept_terms != nullptr) pruning.kept_terms[now.part / 64] ^= 1ULL << now.part % 64;
      } else if constexpr (remembers) {
        if (!is_recalled) remember_opening(first_state, state);
      }
      enter_next_part(now, pruning);
    }
    // What is neutral on one side of a fork may not be on the other.
    if (records && now.traced <= PlotTrace::capacity && state.sides.forks == 0) pruning.trace = {0, now.traced};
    return near_[0];
  }

 private:
  static constexpr int near_slots = PlotProgram<Real>::near_slots;
  static constexpr u32 steps_between_clocks = 32;

  struct LoopSlots {
    Enclosure<Real>*near, *far;
    int first;

    FS_INLINE Enclosure<Real>& get(int number) const {
      return first + number < near_slots ? near[first + number] : far[first + number - near_slots];
    }
    FS_INLINE void set(int number, const Enclosure<Real>& value) const { get(number) = value; }
  };

  FS_INLINE void enter_next_part(TapeCursor& now, const Pruning& pruning) const {
    const bool runs_all = pruning.only_term == Pruning::whole_tape;
    for (; runs_all && now.waiting == 0 && now.next_word < program_.mask_words(); ++now.next_word) {
      now.waiting = pruning.live_terms[now.next_word];
      if (pruning.kept_terms != nullptr) pruning.kept_terms[now.next_word] = now.waiting;
    }
    now.part = !runs_all          ? pruning.only_term
               : now.waiting == 0 ? TapeCursor::rest
                                  : (now.next_word - 1) * 64 + lowest_set_bit(now.waiting);
    now.waiting &= now.waiting - 1;
    now.at = program_.term_starts[now.part == TapeCursor::rest ? program_.terms : now.part];
    now.end = now.part == TapeCursor::rest ? program_.length : program_.term_starts[now.part + 1];
    now.traced_before = now.traced;
  }

  FS_INLINE bool recall_opening(EvaluationState& state) {
    OpeningValues<Real> opening;
    if (program_.memo == nullptr || !program_.memo->recall(near_[program_.remembered.coordinate], state, opening))
      return false;
    for (int at = 0; at < RememberedOpening::count; ++at) slot(program_.remembered.slots[at]) = opening.values[at];
    return true;
  }

  FS_INLINE void remember_opening(EvaluationState before, EvaluationState after) {
    if (program_.memo == nullptr) return;
    OpeningValues<Real> opening;
    for (int at = 0; at < RememberedOpening::count; ++at) opening.values[at] = slot(program_.remembered.slots[at]);
    program_.memo->remember(near_[program_.remembered.coordinate], before, after, opening);
  }

  FS_INLINE void pause(const TapeCursor& now, const EvaluationState& state) const {
    pause_->cursor = now;
    pause_->state = state;
    FS_NO_UNROLL
    for (int number = 0; number < near_slots; ++number) pause_->near[number] = near_[number];
  }

  FS_INLINE void resume(TapeCursor& now, EvaluationState& state) {
    now = pause_->cursor;
    state = pause_->state;
    FS_NO_UNROLL
    for (int number = 0; number < near_slots; ++number) near_[number] = pause_->near[number];
  }

  // These choose a base and an index apart, which takes no branch.
  FS_INLINE Enclosure<Real>& slot(int number) {
    const bool is_near = number < near_slots;
    return (is_near ? near_ : far_)[is_near ? number : number - near_slots];
  }
  FS_INLINE const Enclosure<Real>& operand(int number) {
    const Enclosure<Real>* const slots = number < near_slots ? near_ : far_;
    const int place = number < near_slots ? number : number - near_slots;
    return (number < 0 ? program_.uniforms : slots)[greater(place, ~place)];
  }

  FS_INLINE static u32 shortcut(Op op, const Enclosure<Real>& a, const Enclosure<Real>& b) {
    return is_neutral(op, b) ? PlotTrace::gives_a : is_neutral(op, a) ? PlotTrace::gives_b : 0;
  }

  const PlotProgram<Real>& program_;
  Enclosure<Real>*near_, *far_;
  PausedEvaluation<Real>* pause_;
};

}  // namespace fieldscope
