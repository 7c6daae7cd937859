// What an orbit writes down for colouring formulas: its last points, its cycle's multiplier, and their tallies.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/escape/pixel/fine_stripes.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {

// A sample's notes are these floats, and then one for each tally.
enum NoteColumn : int { last_z_column = 0, previous_z_column = 2, multiplier_column = 4 };

// The inputs of the tape that gives each step's terms. The step goes from `from` to `to`.
enum TermSlot : int {
  term_c_slot,
  term_pixel_slot,
  term_to_slot,
  term_from_slot,
  term_before_slot,
  term_iter_slot,
  term_turn_slot
};

struct NoteTaking {
  static constexpr int most_tallies = 6;
  // The tape's results hold two terms each, and the last of them the step's slope.
  static constexpr int results = TapePart::most_results, slope_result = results - 1;
  static_assert(most_tallies == 2 * slope_result);

  bool is_on, has_multiplier;
  bool runs_tape;  // It then needs every point.
  int tally_count;
  u32 means, leasts;  // A bit for each tally of that kind. The rest take the most.
  u32 turn_count;
  SlopeLaw slope_law;  // If the map has one, it gives the multiplier: floats would underflow in a deep minibrot.
  DirectView<float> view;
  TapeView<Complex<float>> tape;

  FS_INLINE int first_tally_column() const { return multiplier_column + (has_multiplier ? 2 : 0); }
  FS_INLINE int columns() const { return is_on ? first_tally_column() + tally_count : 0; }
};

struct StepTerms {
  Complex<float> results[NoteTaking::results];
};

class OrbitNotes {
 public:
  using C = Complex<float>;

  FS_INLINE void begin(const NoteTaking& taking, float u, float v, C z) {
    pixel_ = taking.view.point(u, v);
    last_ = z;
    previous_ = {};
    steps_ = 0;
    growth_ = multiplier_ = {};
    FS_UNROLL
    for (int at = 0; at < NoteTaking::most_tallies; ++at) tallies_[at] = before_[at] = not_a_number<float>();
  }

  // `Terms` is a Map's: it runs the tape, and may know its `facts` when it is compiled. The caller may have run it.
  template <class Terms>
  FS_INLINE void see(const NoteTaking& taking, C z, const StepTerms* known) {
    const auto facts = Terms::facts(taking);
    if (facts.runs_tape) {
      const StepTerms terms = known != nullptr ? *known : Terms::run(taking, inputs(taking, facts.turn_count, z));
      take(facts, terms);
      if (facts.has_multiplier && taking.slope_law.power == 0)
        growth_ = growth_ * widen(terms.results[NoteTaking::slope_result]);
    }
    previous_ = last_;
    last_ = z;
  }

  // Takes the slope of the step that leaves z.
  FS_INLINE void follow_law(const SlopeLaw& law, Wide<float> z) {
    growth_ = growth_ * next_slope_;
    next_slope_ = law.slope_at(z);
  }

  // jump(z, c) is where a jump along the reference takes these offsets, which is linear for a tiny one.
  template <class Real, class Jump>
  FS_INLINE void follow_jump(const Jump& jump) {
    constexpr int tiny = -(1 << 22);
    const Wide<Real> image = jump(widen<Real>({1, 0}, tiny), Wide<Real>{});
    next_slope_ = next_slope_ * times_power_of_two(wide_cast<float>(image), -tiny);
  }

  FS_INLINE void begin_cycle() { growth_ = widen<float>({1, 0}); }
  FS_INLINE void end_cycle() { multiplier_ = growth_; }

  // `share` is how far through its last step the orbit escaped. As in the smooth count, that blend makes a tally
  // continuous.
  template <class Terms>
  FS_INLINE void write(const NoteTaking& taking, float share, float* notes) const {
    const auto facts = Terms::facts(taking);
    const auto put = [&](int column, C value) {
      notes[column] = value.re;
      notes[column + 1] = value.im;
    };
    put(last_z_column, last_);
    put(previous_z_column, previous_);
    if (facts.has_multiplier) put(multiplier_column, narrow(multiplier_));
    FS_UNROLL
    for (int at = 0; at < NoteTaking::most_tallies; ++at) {
      if (at >= facts.tally_count) break;
      const float before = before_[at] == before_[at] ? before_[at] : tallies_[at];
      notes[taking.first_tally_column() + at] = fmaf(share, tallies_[at] - before, before);
    }
  }

  // Clears what compiled code never reads, so that it need not be kept in registers.
  template <class Terms>
  FS_INLINE void clear_unused(const NoteTaking& taking) {
    const auto facts = Terms::facts(taking);
    if (!facts.has_multiplier) growth_ = multiplier_ = next_slope_ = {};
    FS_UNROLL
    for (int at = 0; at < NoteTaking::most_tallies; ++at) {
      if (at >= facts.tally_count) tallies_[at] = before_[at] = 0;
    }
  }

  struct Inputs {
    C slots[term_turn_slot + 1];
  };

  // For the step to z.
  FS_INLINE Inputs inputs(const NoteTaking& taking, u32 turn_count, C z) const {
    const C c = taking.view.is_julia ? taking.view.julia_c : pixel_;
    return {{c, pixel_, z, last_, previous_, {float(steps_), 0}, {float(turn_count > 1 ? steps_ % turn_count : 0), 0}}};
  }

 private:
  // A term that is undefined or infinite, as the logarithm of a slope of 0 is, changes nothing.
  template <class Facts>
  FS_INLINE void take(const Facts& facts, const StepTerms& terms) {
    const float weight = 1 / float(++steps_);
    FS_UNROLL
    for (int at = 0; at < NoteTaking::most_tallies; ++at) {
      if (at >= facts.tally_count) break;
      const float term = at % 2 == 0 ? terms.results[at / 2].re : terms.results[at / 2].im, old = tallies_[at];
      const float mean = old == old ? fmaf(term - old, weight, old) : term;
      const float next = (facts.means >> at & 1U) != 0    ? mean
                         : (facts.leasts >> at & 1U) != 0 ? fminf(old, term)
                                                          : fmaxf(old, term);
      before_[at] = old;
      tallies_[at] = fabsf(term) < infinity<float>() ? next : old;
    }
  }

  C pixel_, last_, previous_;
  u32 steps_;
  Wide<float> growth_, multiplier_, next_slope_;  // Since the cycle search's anchor; at its best return; from last_.
  float tallies_[NoteTaking::most_tallies], before_[NoteTaking::most_tallies];
};

struct NoteFacts {
  bool has_multiplier, runs_tape;
  int tally_count;
  u32 means, leasts, turn_count;
};

template <class Code>
FS_INLINE StepTerms run_terms(const NoteTaking& taking, const OrbitNotes::Inputs& inputs) {
  Complex<float> slots[Code::slot_count];
  FS_UNROLL
  for (int slot = 0; slot <= term_turn_slot; ++slot) slots[slot] = inputs.slots[slot];
  StepTerms terms{};
  Code::run(Run<Part::step>(), ComplexArithmetic<float>(), taking.tape, slots, terms.results);
  return terms;
}

struct InterpretedTerms {
  static constexpr int most_slots = 24;

  FS_INLINE static NoteFacts facts(const NoteTaking& taking) {
    return {taking.has_multiplier, taking.runs_tape, taking.tally_count,
            taking.means,          taking.leasts,    taking.turn_count};
  }
  FS_OUTLINE static StepTerms run(const NoteTaking& taking, OrbitNotes::Inputs inputs) {
    return run_terms<Interpreted<most_slots>>(taking, inputs);
  }
};

template <class Code, bool has_multiplier, bool runs_tape, int tally_count, u32 means, u32 leasts, u32 turn_count>
struct CompiledTerms {
  FS_INLINE static NoteFacts facts(const NoteTaking& /*taking*/) {
    return {has_multiplier, runs_tape, tally_count, means, leasts, turn_count};
  }
  FS_INLINE static StepTerms run(const NoteTaking& taking, const OrbitNotes::Inputs& inputs) {
    return run_terms<Code>(taking, inputs);
  }
};

}  // namespace fieldscope
