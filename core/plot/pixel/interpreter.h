// Runs a relation's tape over a box, skipping the terms that a larger box around it has shown not to matter.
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

// The tape is an opening, then the terms, then the rest, which leaves the result in slot 0. A term is one operand of a
// long chain of and, or, min or max. It reads only x, y and uniforms, and ends by joining its chain.
template <class Real>
struct PlotProgram {
  static constexpr int near_slots = 12;  // These live on the stack. Slots 0 and 1 start as x and y.

  const PlotInstruction* instructions;
  const u32* term_starts;  // One more than there are terms; the last is where the rest starts.
  const Enclosure<Real>* uniforms;
  Enclosure<Real>* far_slots;
  u32 length, terms, far_slots_per_lane;

  FS_INLINE u32 mask_words() const { return divide_up(terms, 64U); }
};

// Sets of terms, a bit for each.
struct TermMasks {
  const u64* live;  // The terms to run.
  u64* kept;        // Receives those that matter in the box, if not null.
};

template <class Real>
class PlotInterpreter {
 public:
  static constexpr u32 whole_tape = ~0U;

  FS_INLINE PlotInterpreter(const PlotProgram<Real>& program, u32 lane)
      : program_(program), far_(program.far_slots + u64(lane) * program.far_slots_per_lane) {}

  // Given `only_term`, runs just that, and returns whether it matters in the box.
  FS_INLINE Enclosure<Real> operator()(const Enclosure<Real>& x, const Enclosure<Real>& y, Inquiry& inquiry,
                                       TermMasks masks, u32 only_term) {
    constexpr u32 opening = ~0U, rest = ~1U;
    near_[0] = x;
    near_[1] = y;
    u32 part = opening, next_word = 0;
    u64 waiting = 0;
    for (u32 at = 0, end = program_.term_starts[0];;) {
      PlotInstruction instruction{};
      // Fetching one ahead takes a load off the chain that each instruction waits for.
      for (PlotInstruction ahead = program_.instructions[lesser(at, program_.length - 1)]; at < end; ++at) {
        instruction = ahead;
        ahead = program_.instructions[lesser(at + 1, program_.length - 1)];
        slot(instruction.out) =
            execute<Real>(instruction, [this](int number) -> auto& { return operand(number); }, inquiry);
      }
      if (part == rest) return near_[0];
      if (part == only_term && part != opening) return certainly<Real>(matters(instruction));
      if (part != opening && masks.kept != nullptr && !matters(instruction)) masks.kept[part / 64] ^= 1ULL << part % 64;

      for (; only_term == whole_tape && waiting == 0 && next_word < program_.mask_words(); ++next_word) {
        waiting = masks.live[next_word];
        if (masks.kept != nullptr) masks.kept[next_word] = waiting;
      }
      part = only_term != whole_tape ? only_term : waiting == 0 ? rest : (next_word - 1) * 64 + lowest_set_bit(waiting);
      waiting &= waiting - 1;
      at = program_.term_starts[part == rest ? program_.terms : part];
      end = part == rest ? program_.length : program_.term_starts[part + 1];
    }
  }

 private:
  static constexpr int near_slots = PlotProgram<Real>::near_slots;

  FS_INLINE Enclosure<Real>& slot(int number) {
    return number < near_slots ? near_[number] : far_[number - near_slots];
  }
  FS_INLINE const Enclosure<Real>& operand(int number) {
    return number < 0 ? program_.uniforms[~number] : slot(number);
  }

  FS_INLINE bool matters(PlotInstruction joining) {
    const Enclosure<Real>& term = operand(joining.b);
    const Op op = Op(joining.op);
    if (op == Op::both || op == Op::either) return !term.has(op == Op::both ? Truth::everywhere : Truth::nowhere);
    return term.has(Doubt::partial) || (op == PlotOp::sign_min ? term.range.lo <= 0 : term.range.hi >= 0);
  }

  const PlotProgram<Real>& program_;
  Enclosure<Real>* far_;
  Enclosure<Real> near_[near_slots];
};

}  // namespace fieldscope
