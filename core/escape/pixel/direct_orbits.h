// Any map or program, iterated directly in floats or doubles.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/escape/pixel/map_code.h"
#include "core/escape/pixel/observer.h"
#include "core/escape/pixel/settling.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {

// The interpreter's loop must keep its registers beside those of the largest function that it calls, and a program's
// state and an orbit's notes need registers too.
FS_INLINE constexpr bool is_lean(u32 features) { return (features & (MapFeature::program | MapFeature::noted)) == 0; }
FS_INLINE constexpr int direct_blocks(bool lean, bool floats) { return lean ? 4 : floats ? 3 : 2; }

// Its tape gives the next z, and then a program's StopTest.
template <class Real, class Map = InterpretedMap>
struct DirectOrbits {
  static constexpr bool is_cheap = (Map::features & MapFeature::cheap) != 0;
  static constexpr int block_steps = 8;
  static constexpr int rounds_per_clock_check = is_cheap ? 4 : 1;
  static constexpr int blocks_per_multiprocessor =
      direct_blocks(!Map::is_interpreted && is_lean(Map::features), sizeof(Real) == sizeof(float));
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = false;
  static constexpr int most_others = direct_state.most, others_slot = direct_state.first_slot;

  using C = Complex<Real>;
  using Code = typename Map::Direct;

  struct State {
    C z, c, anchor;
    u32 n;
    Settling settling;
    Observer<Real, Map> observer;
    ProgramState<C, most_others, Map::is_program> program;
  };

  DirectView<Real> view;
  Ending ending;
  Watching watching;
  TapeView<C> tape;
  u32 features;
  u32 round_steps;  // Fewer for a long formula. A power of two, and for a cheap one a multiple of block_steps.
  int cost;         // Of a step, in additions.
  int other_count;

  FS_INLINE bool has(u32 feature) const { return Map::has(feature, features); }

  FS_INLINE State start(float u, float v) const {
    const C point = view.point(u, v);
    C slots[Code::slot_count];
    Results first{point};
    slots[c_slot] = view.is_julia ? view.julia_c : point;
    slots[z_slot] = point;
    if (Map::is_program || !view.is_julia) Code::run(Run<Part::init>(), ComplexArithmetic<Real>(), tape, slots, first);
    const C z = view.is_julia ? point : first[0];
    State orbit{z, slots[c_slot], z, 0, {}, {}, {}};
    orbit.observer.begin(watching, u, v, z);
    if constexpr (Map::is_program) {
      store_others(slots, orbit);
      orbit.program.stop = StopTest::from(first[1]);
      orbit.program.anchor_print = print(orbit);
    }
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const { return annotated(orbit, take_round(orbit)); }

  FS_INLINE void write_notes(const State& orbit, EscapeSample sample, float* notes) const {
    orbit.observer.write_notes(watching, sample, notes);
  }

  // Clears what this map never reads, so that it need not be kept in registers until then.
  FS_INLINE void prepare_to_park(State& orbit) const {
    orbit.observer.clear_unused(watching);
    if (!has(MapFeature::converges)) orbit.settling = {};
    if constexpr (Map::is_program) orbit.program.template clear_unused<Map>(other_count);
  }

  // The parts of a round, for the CPU, which runs the tape for many orbits at once.

  FS_INLINE EscapeSample begin_round(const State& orbit) const {
    if (orbit.n > 0 || !ending.tests_start) return sample_of(Fate::pending);
    if constexpr (Map::is_program) {
      if (has(MapFeature::stops))
        return orbit.program.stop.holds ? ending.stopped(0, {}, {}) : sample_of(Fate::pending);
    }
    return ending.is_outside(orbit.z) ? ending.escaped_at_once(complex_cast<float>(orbit.z)) : sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample move_to(State& orbit, C next, [[maybe_unused]] C stop,
                                 const StepTerms* terms = nullptr) const {
    const C before = orbit.z;
    orbit.z = next;
    ++orbit.n;
    if (has(MapFeature::watched)) {
      orbit.observer.see(watching, next, terms);
      orbit.observer.see_return(watching, orbit.n, next);
    }
    if constexpr (Map::is_program) {
      if (has(MapFeature::stops)) {
        const StopTest test = StopTest::from(stop);
        if (test.holds) return ending.stopped(orbit.n, orbit.program.stop, test);
        orbit.program.stop = test;
        return ending.is_outside(next) ? ending.overflowed(orbit.n) : sample_of(Fate::pending);
      }
    }
    if (ending.is_outside(next)) {
      return ending.escaped(orbit.n, ending.level_of(complex_cast<float>(before)),
                            ending.level_of(complex_cast<float>(next)));
    }
    if (has(MapFeature::converges)) {
      if (orbit.settling.follow(orbit.n, before, next) && ending.detect_interior)
        return unescaped(orbit, Fate::trapped);
      if (orbit.n == ending.direct_limit) return unescaped(orbit, Fate::undecided);
    }
    return sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample end_round(State& orbit) const {
    if (ending.detect_interior) {
      bool has_returned = orbit.z == orbit.anchor;
      if constexpr (Map::is_program) has_returned = has_returned && print(orbit) == orbit.program.anchor_print;
      if (has_returned) return unescaped(orbit, Fate::trapped);
      if (is_anchor_round(orbit.n)) {
        orbit.anchor = orbit.z;
        if constexpr (Map::is_program) orbit.program.anchor_print = print(orbit);
      }
    }
    return sample_of(orbit.n < ending.direct_limit ? Fate::pending : Fate::undecided);
  }

  FS_INLINE EscapeSample annotated(const State& orbit, EscapeSample sample) const {
    if (!has(MapFeature::watched) || sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(watching, sample, [](int) { return Complex<float>{}; });
  }

 private:
  using Results = C[Map::is_program ? 2 : 1];

  FS_INLINE u32 print(const State& orbit) const { return orbit.program.template print<Map>(other_count); }

  FS_INLINE void load_others([[maybe_unused]] const State& orbit, [[maybe_unused]] C* slots) const {
    if constexpr (Map::is_program) {
      Map::template for_each_other<most_others>(other_count,
                                                [&](int k) { slots[others_slot + k] = orbit.program.others[k]; });
    }
  }

  FS_INLINE void store_others([[maybe_unused]] const C* slots, [[maybe_unused]] State& orbit) const {
    if constexpr (Map::is_program) {
      Map::template for_each_other<most_others>(other_count,
                                                [&](int k) { orbit.program.others[k] = slots[others_slot + k]; });
    }
  }

  FS_INLINE void step(C* slots, C z, Results& results) const {
    slots[z_slot] = z;
    Code::run(Run<Part::step>(), ComplexArithmetic<Real>(), tape, slots, results);
  }

  // Takes block_steps steps with one test, or none if any of them might be outside. Once a polynomial has
  // overflowed, it stays so.
  FS_INLINE bool stays_inside(State& orbit, C* slots) const {
    Results next{orbit.z};
    LargestPart<Real> largest;
    FS_UNROLL
    for (int taken = 0; taken < block_steps; ++taken) {
      step(slots, next[0], next);
      largest.take(next[0]);
    }
    if (greater(largest.key(), size_key(next[0])) >= ending.inner_key<Real>()) {
      load_others(orbit, slots);
      return false;
    }
    store_others(slots, orbit);
    orbit.z = next[0];
    orbit.n += block_steps;
    return true;
  }

  FS_INLINE EscapeSample take_round(State& orbit) const {
    if (const EscapeSample sample = begin_round(orbit); sample.fate != Fate::pending) return sample;
    C slots[Code::slot_count], none[1];
    slots[c_slot] = orbit.c;
    load_others(orbit, slots);
    Code::run(Run<Part::invariants>(), ComplexArithmetic<Real>(), tape, slots, none);
    u32 left = round_steps;
    if constexpr (is_cheap) {
      const Lanes lanes;
      FS_NO_UNROLL
      while (left > 0 && stays_inside(orbit, slots)) left -= block_steps;
      lanes.rejoin();
    }
    FS_NO_UNROLL
    for (; left > 0; --left) {
      Results next{};
      step(slots, orbit.z, next);
      const EscapeSample sample = move_to(orbit, next[0], next[Map::is_program ? 1 : 0]);
      if (sample.fate != Fate::pending) return sample;
    }
    store_others(slots, orbit);
    return end_round(orbit);
  }

  FS_INLINE EscapeSample unescaped(const State& orbit, Fate fate) const {
    return has(MapFeature::converges) ? orbit.settling.result(complex_cast<float>(orbit.z), fate) : sample_of(fate);
  }
};

}  // namespace fieldscope
