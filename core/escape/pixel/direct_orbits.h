// Any map, iterated directly in floats or doubles.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/escape/pixel/map_code.h"
#include "core/escape/pixel/observer.h"
#include "core/escape/pixel/settling.h"
#include "core/formula/pixel/complex_ops.h"

namespace fieldscope {

template <class Real, class Map = InterpretedMap>
struct DirectOrbits {
  static constexpr bool is_cheap = (Map::features & MapFeature::cheap) != 0;
  static constexpr int block_steps = 8;
  static constexpr int rounds_per_clock_check = is_cheap ? 4 : 1;
  // The interpreter's loop must keep its registers beside those of the largest function that it calls.
  static constexpr int blocks_per_multiprocessor = !Map::is_interpreted ? 4 : sizeof(Real) == sizeof(float) ? 3 : 2;
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = false;

  using C = Complex<Real>;
  using Code = typename Map::Direct;

  struct State {
    C z, c, before, anchor, anchor_before;
    u32 n;
    Settling settling;
    Observer<Real> observer;
  };

  DirectView<Real> view;
  Ending ending;
  Watching watching;
  TapeView<C> tape;
  u32 features;
  u32 round_steps;  // Fewer for a long formula. A power of two, and for a cheap one a multiple of block_steps.
  int cost;         // Of a step, in additions.

  FS_INLINE bool has(u32 feature) const { return Map::has(feature, features); }

  FS_INLINE State start(float u, float v) const {
    const C point = view.point(u, v);
    C slots[Code::slot_count], z[] = {point};
    slots[c_slot] = point;
    if (!view.is_julia) Code::run(Run<Part::init>(), ComplexArithmetic<Real>(), tape, slots, z);
    State orbit{z[0], view.is_julia ? view.julia_c : point, {}, z[0], {}, 0, {}, {}};
    orbit.observer.begin(watching);
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const { return annotated(orbit, take_round(orbit)); }

  // Clears what this map never reads, so that it need not be kept in registers until then.
  FS_INLINE void prepare_to_park(State& orbit) const {
    if (!has(MapFeature::watched)) orbit.observer = {};
    if (!has(MapFeature::converges)) orbit.settling = {};
    if (!has(MapFeature::remembers)) orbit.before = orbit.anchor_before = {};
  }

  // The parts of a round, for the CPU, which runs the tape for many orbits at once.
  FS_INLINE EscapeSample escaped(const State& orbit) const {
    return ending.escaped(orbit.n, ending.level_of(complex_cast<float>(orbit.before)),
                          ending.level_of(complex_cast<float>(orbit.z)));
  }

  FS_INLINE EscapeSample move_to(State& orbit, C next) const {
    orbit.before = orbit.z;
    orbit.z = next;
    ++orbit.n;
    if (has(MapFeature::watched)) {
      orbit.observer.see(watching, next);
      if (watching.periods) orbit.observer.see_return(orbit.n, widen(next));
    }
    if (ending.is_outside(next)) return escaped(orbit);
    if (has(MapFeature::converges)) {
      if (orbit.settling.follow(orbit.n, orbit.before, next) && ending.detect_interior)
        return unescaped(orbit, Fate::trapped);
      if (orbit.n == ending.limit) return unescaped(orbit, Fate::undecided);
    }
    return sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample end_round(State& orbit) const {
    if (ending.detect_interior) {
      const bool remembers = has(MapFeature::remembers);
      if (orbit.z == orbit.anchor && (!remembers || orbit.before == orbit.anchor_before))
        return unescaped(orbit, Fate::trapped);
      if (is_anchor_round(orbit.n)) {
        orbit.anchor = orbit.z;
        if (remembers) orbit.anchor_before = orbit.before;
      }
    }
    return sample_of(orbit.n < ending.limit ? Fate::pending : Fate::undecided);
  }

  FS_INLINE EscapeSample annotated(const State& orbit, EscapeSample sample) const {
    if (!has(MapFeature::watched) || sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(watching, sample, [](int) { return Complex<float>{}; });
  }

 private:
  FS_INLINE C step(C* slots, C z, C before) const {
    slots[z_slot] = z;
    slots[previous_slot] = before;
    C next[1];
    Code::run(Run<Part::step>(), ComplexArithmetic<Real>(), tape, slots, next);
    return next[0];
  }

  // Takes block_steps steps with one test, or none if any of them might be outside. Once a polynomial has
  // overflowed, it stays so.
  FS_INLINE bool stays_inside(State& orbit, C* slots) const {
    C z = orbit.z, before = orbit.before;
    LargestPart<Real> largest;
    FS_UNROLL
    for (int taken = 0; taken < block_steps; ++taken) {
      const C next = step(slots, z, before);
      before = z;
      largest.take(z = next);
    }
    if (greater(largest.key(), size_key(z)) >= ending.inner_key<Real>()) return false;
    orbit.z = z;
    orbit.before = before;
    orbit.n += block_steps;
    return true;
  }

  FS_INLINE EscapeSample take_round(State& orbit) const {
    if (orbit.n == 0 && ending.is_outside(orbit.z)) return ending.escaped_at_once(complex_cast<float>(orbit.z));
    C slots[Code::slot_count], none[1];
    slots[c_slot] = orbit.c;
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
      const EscapeSample sample = move_to(orbit, step(slots, orbit.z, orbit.before));
      if (sample.fate != Fate::pending) return sample;
    }
    return end_round(orbit);
  }

  FS_INLINE EscapeSample unescaped(const State& orbit, Fate fate) const {
    return has(MapFeature::converges) ? orbit.settling.result(complex_cast<float>(orbit.z), fate) : sample_of(fate);
  }
};

}  // namespace fieldscope
