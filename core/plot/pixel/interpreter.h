// Runs a relation's tape over a box, skipping whatever a larger box around it has shown not to matter.
#pragma once

#include "core/plot/pixel/instruction.h"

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

// The tape is an opening, then the terms, then the rest, which leaves the result in slot 0. A term is one operand of a
// long chain of and, or, min or max. It reads only x, y and uniforms, and ends by joining its chain.
template <class Real>
struct PlotProgram {
  static constexpr int near_slots = 12;  // These live on the stack. Slots 0 and 1 start as x and y.

  const PlotInstruction* instructions;
  const u32* term_starts;  // One more than there are terms; the last is where the rest starts.
  const Enclosure<Real>* uniforms;
  Enclosure<Real>* far_slots;
  PausedEvaluation<Real>* pauses;  // One for each lane. Null if the tape is short enough to run to its end.
  u32 length, terms, far_slots_per_lane;

  FS_INLINE u32 mask_words() const { return divide_up(terms, 64U); }
};

// The instructions that matter in one pixel. Each entry is an instruction's place on the tape, with a shortcut in its
// top bits.
struct PlotTrace {
  static constexpr u32 capacity = 256, most_slots = 64;
  static constexpr u32 gives_a = 1U << 30, gives_b = 1U << 31;

  u32 begin, end;  // Zero if there is no trace.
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
  Inquiry inquiry;
  Enclosure<Real> near[PlotProgram<Real>::near_slots];
};

template <class Real>
class PlotInterpreter {
 public:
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
  FS_INLINE Enclosure<Real> operator()(const Enclosure<Real>& x, const Enclosure<Real>& y, Inquiry& inquiry,
                                       Pruning& pruning, bool& is_paused, Clock& is_late) {
    const bool replays = pruning.trace.end > 0, records = pruning.entries != nullptr && !replays;
    const bool runs_all = pruning.only_term == Pruning::whole_tape;
    near_[0] = x;
    near_[1] = y;
    TapeCursor now{replays ? TapeCursor::rest : TapeCursor::opening, pruning.trace.begin,
                   replays ? pruning.trace.end : program_.term_starts[0]};
    if (is_paused) resume(now, inquiry);
    is_paused = false;
    for (u32 steps = 0;;) {
      PlotInstruction instruction{};
      for (; now.at < now.end; ++now.at) {
        if (++steps % steps_between_clocks == 0 && pause_ != nullptr && is_late()) {
          pause(now, inquiry);
          is_paused = true;
          return x;
        }
        instruction = replays ? shortened(pruning.entries[now.at]) : program_.instructions[now.at];
        if (records && now.traced++ < PlotTrace::capacity)
          pruning.entries[now.traced - 1] = now.at | shortcut(instruction);
        slot(instruction.out) =
            execute<Real>(instruction, [this](int number) -> auto& { return operand(number); }, inquiry);
      }
      if (now.part == TapeCursor::rest) break;
      if (now.part != TapeCursor::opening) {
        const bool matters = !is_neutral(Op(instruction.op), operand(instruction.b));
        if (!runs_all) return certainly<Real>(matters);
        if (!matters) now.traced = now.traced_before;
        if (!matters && pruning.kept_terms != nullptr) pruning.kept_terms[now.part / 64] ^= 1ULL << now.part % 64;
      }
      enter_next_part(now, pruning);
    }
    // What is neutral on one side of a fork may not be on the other.
    if (records && now.traced <= PlotTrace::capacity && inquiry.sides.forks == 0)
      pruning.trace = swept(pruning.entries, now.traced);
    return near_[0];
  }

 private:
  static constexpr int near_slots = PlotProgram<Real>::near_slots;
  static constexpr u32 steps_between_clocks = 32;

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

  FS_INLINE void pause(const TapeCursor& now, const Inquiry& inquiry) const {
    pause_->cursor = now;
    pause_->inquiry = inquiry;
    FS_NO_UNROLL
    for (int number = 0; number < near_slots; ++number) pause_->near[number] = near_[number];
  }

  FS_INLINE void resume(TapeCursor& now, Inquiry& inquiry) {
    now = pause_->cursor;
    inquiry = pause_->inquiry;
    FS_NO_UNROLL
    for (int number = 0; number < near_slots; ++number) near_[number] = pause_->near[number];
  }

  FS_INLINE Enclosure<Real>& slot(int number) {
    return number < near_slots ? near_[number] : far_[number - near_slots];
  }
  FS_INLINE const Enclosure<Real>& operand(int number) {
    return number < 0 ? program_.uniforms[~number] : slot(number);
  }

  FS_INLINE u32 shortcut(PlotInstruction instruction) {
    const Op op = Op(instruction.op);
    return is_neutral(op, operand(instruction.b))   ? PlotTrace::gives_a
           : is_neutral(op, operand(instruction.a)) ? PlotTrace::gives_b
                                                    : 0;
  }

  FS_INLINE PlotInstruction shortened(u32 entry) const {
    const PlotInstruction instruction = program_.instructions[entry % PlotTrace::gives_a];
    const int given = entry >= PlotTrace::gives_b ? instruction.b : instruction.a;
    return entry < PlotTrace::gives_a ? instruction : PlotInstruction{u32(Op::copy), instruction.out, given, given, 0};
  }

  // Goes backward from the result, keeping only the instructions whose values are read.
  FS_INLINE PlotTrace swept(u32* entries, u32 count) const {
    const auto bit = [](int number) { return number < 0 ? 0 : 1ULL << number; };
    PlotTrace trace{count, count};
    for (u64 wanted = 1; count-- > 0;) {
      const PlotInstruction step = shortened(entries[count]);
      if ((wanted & bit(step.out)) == 0 || (Op(step.op) == Op::copy && step.a == int(step.out))) continue;
      wanted =
          (wanted & ~bit(step.out)) | bit(step.a) | bit(step.b) | (has_third_operand(Op(step.op)) ? bit(step.c) : 0);
      entries[--trace.begin] = entries[count];
    }
    return trace;
  }

  const PlotProgram<Real>& program_;
  Enclosure<Real>*near_, *far_;
  PausedEvaluation<Real>* pause_;
};

}  // namespace fieldscope
