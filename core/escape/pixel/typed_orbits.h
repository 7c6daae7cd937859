// Any typed map, iterated directly in floats or doubles.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/escape/pixel/leaf_machine.h"
#include "core/escape/pixel/observer.h"
#include "core/escape/pixel/settling.h"

namespace fieldscope {

// The interpreter's slots live in each GPU thread's local memory, which is reserved for every thread at once.
constexpr int max_map_slots = 32;

template <class Step>
struct LeafView {
  const Step* steps;
  int length;
};

struct MapTapes {
  LeafView<LeafInstruction> step, start;
  int step_result, start_result;
  bool may_converge;
};

// Runs the tapes as data. NVRTC compiles a class with the same members that has them as code.
struct InterpretedMap {
  static constexpr int slot_count = max_map_slots;
  static constexpr int steps_unrolled = 1;
  static constexpr bool observes = true;

  FS_INLINE static bool may_converge(const MapTapes& tapes) { return tapes.may_converge; }

  template <class Machine>
  FS_INLINE static auto step(const MapTapes& tapes, const Machine& run) {
    for (int at = 0; at < tapes.step.length; ++at) run(tapes.step.steps[at]);
    return run.slots[tapes.step_result];
  }

  template <class Machine>
  FS_INLINE static auto start(const MapTapes& tapes, const Machine& run) {
    for (int at = 0; at < tapes.start.length; ++at) run(tapes.start.steps[at]);
    return run.slots[tapes.start_result];
  }
};

// z^2+c where the tuned path cannot serve: with a small bailout, or with its orbits watched.
struct QuadraticMap {
  static constexpr int slot_count = 1;
  static constexpr int steps_unrolled = 1;
  static constexpr bool observes = true;

  FS_INLINE static bool may_converge(const MapTapes& /*tapes*/) { return false; }

  template <class Machine>
  FS_INLINE static auto step(const MapTapes& /*tapes*/, const Machine& run) {
    return multiply_add(run.z, run.z, run.c);
  }

  template <class Machine>
  FS_INLINE static auto start(const MapTapes& /*tapes*/, const Machine& run) {
    return decltype(run.z){0, 0};
  }
};

template <class Real, class Map = InterpretedMap>
struct TypedOrbits {
  static constexpr int rounds_per_clock_check = Map::steps_unrolled;
  static constexpr int blocks_per_multiprocessor = 4;
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = false;

  using C = Complex<Real>;

  struct State {
    C z, c, before, anchor, anchor_before;
    u32 n;
    Settling settling;
    Observer<Real> observer;
  };

  DirectView<Real> view;
  Ending ending;
  Study study;
  MapTapes tapes;
  const Real* numbers;
  u32 round_steps;  // Fewer for a long formula. A power of two, and a multiple of Map::steps_unrolled.

  FS_INLINE State start(float u, float v) const {
    const C point = view.point(u, v);
    C slots[Map::slot_count];
    const C z = view.is_julia ? point : Map::start(tapes, ComplexMachine<Real>{slots, numbers, {}, point, {}});
    State orbit{z, view.is_julia ? view.julia_c : point, {}, z, {}, 0, {}, {}};
    orbit.observer.begin(study);
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    const EscapeSample sample = take_round(orbit);
    if (!Map::observes || sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(study, sample, [](int) { return Complex<float>{}; });
  }

 private:
  FS_INLINE EscapeSample take_round(State& orbit) const {
    if (ending.is_outside(orbit.z)) return escaped(orbit);
    C slots[Map::slot_count];
    for (u32 left = round_steps; left > 0; left -= Map::steps_unrolled) {
      FS_UNROLL
      for (int step = 0; step < Map::steps_unrolled; ++step) {
        const C next = Map::step(tapes, ComplexMachine<Real>{slots, numbers, orbit.z, orbit.c, orbit.before});
        orbit.before = orbit.z;
        orbit.z = next;
        ++orbit.n;
        if (Map::observes) {
          orbit.observer.see(study, next);
          if (study.periods) orbit.observer.see_return(orbit.n, widen(next));
        }
        if (ending.is_outside(next)) return escaped(orbit);
        if (Map::may_converge(tapes)) {
          if (orbit.settling.follow(orbit.n, orbit.before, next) && ending.detect_interior) {
            return unescaped(orbit, Fate::trapped);
          }
          if (orbit.n == ending.limit) return unescaped(orbit, Fate::undecided);
        }
      }
    }
    if (ending.detect_interior) {
      if (orbit.z == orbit.anchor && orbit.before == orbit.anchor_before) return unescaped(orbit, Fate::trapped);
      if (is_anchor_round(orbit.n)) {
        orbit.anchor = orbit.z;
        orbit.anchor_before = orbit.before;
      }
    }
    return sample_of(orbit.n < ending.limit ? Fate::pending : Fate::undecided);
  }

  FS_INLINE EscapeSample escaped(const State& orbit) const {
    return ending.escaped(orbit.n, ending.level_of(complex_cast<float>(orbit.before)),
                          ending.level_of(complex_cast<float>(orbit.z)));
  }

  FS_INLINE EscapeSample unescaped(const State& orbit, Fate fate) const {
    return Map::may_converge(tapes) ? orbit.settling.result(complex_cast<float>(orbit.z), fate) : sample_of(fate);
  }
};

}  // namespace fieldscope
