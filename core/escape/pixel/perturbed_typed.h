// Any typed map at any depth: its offset tape along a reference orbit, with jumps.
//
// Rebasing covers only the critical point that the home orbit starts from. For the others, each orbit keeps rough
// logarithms of its rounding error and of its distance from the next pixel's orbit, both carried forward by the map's
// derivative. It has glitched if the error grows large enough to matter and is not small beside that distance.
#pragma once

#include "core/escape/pixel/jumps.h"
#include "core/escape/pixel/offset_ops.h"
#include "core/escape/pixel/typed_orbits.h"

namespace fieldscope {

// The columns that every row of a typed reference starts with.
enum ReferenceColumn : int {
  z_column,
  from_home_column,  // Z less the home orbit's start, subtracted at full precision.
  previous_column,
  z_slope_column,  // df/dz; for a map that is not complex-differentiable, something of about that size.
  c_slope_column,
};

struct OffsetTapes {
  LeafView<OffsetInstruction> step, start;
  int step_result, slope_result, start_result;
  bool may_converge, is_holomorphic, uses_previous;
};

template <class Real>
struct OffsetStep {
  Wide<Real> z, slope;
};

// Runs the tapes as data. NVRTC compiles a class with the same members that has them as code.
struct InterpretedOffsets {
  static constexpr int slot_count = max_map_slots;

  template <class Real>
  FS_INLINE static OffsetStep<Real> step(const OffsetTapes& tapes, const OffsetMachine<Real>& run) {
    for (int at = 0; at < tapes.step.length; ++at) run(tapes.step.steps[at]);
    return {run.slots[tapes.step_result], run.slots[tapes.slope_result]};
  }

  template <class Real>
  FS_INLINE static Wide<Real> start(const OffsetTapes& tapes, const OffsetMachine<Real>& run) {
    for (int at = 0; at < tapes.start.length; ++at) run(tapes.start.steps[at]);
    return run.slots[tapes.start_result];
  }
};

template <class Real, class Map = InterpretedOffsets>
struct PerturbedTyped {
  static constexpr int rounds_per_clock_check = 1;
  static constexpr int blocks_per_multiprocessor = 2;
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = true;
  // As logarithms: the error that may change a count, and the share of a pixel that may go unnoticed.
  static constexpr float error_that_matters = -10;
  static constexpr float tolerated_shift = sizeof(Real) == sizeof(float) ? -7 : -14;

  using W = Wide<Real>;

  struct State {
    W z, c, before, anchor;
    u64 n;
    int m, anchor_m;
    u32 round;
    float error, separation;
    Settling settling;
    Observer<Real> observer;
  };

  OffsetView view;
  Ending ending;
  Study study;
  OffsetTapes tapes;
  const W* rows;
  const W* start_row;
  int row_length;
  JumpTable<LinearJump<Real>> jumps;
  int home;
  u32 round_steps;
  bool report_glitches;

  FS_INLINE State start(float u, float v) const {
    const W offset = view.offset<Real>(u, v);
    W slots[Map::slot_count];
    State orbit{};
    orbit.z = view.is_julia ? offset : Map::start(tapes, OffsetMachine<Real>{slots, start_row, {}, offset, {}});
    if (!view.is_julia) orbit.c = offset;
    orbit.anchor_m = -1;
    orbit.observer.begin(study);
    orbit.error = -wide_exponent_limit;
    orbit.separation = view.is_julia ? view.exponent : -wide_exponent_limit;
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    const EscapeSample sample = take_round(orbit);
    if (sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(study, sample, [&](int m) { return complex_cast<float>(narrow(row(m)[z_column])); });
  }

 private:
  FS_INLINE EscapeSample take_round(State& orbit) const {
    if (orbit.n == 0 && ending.is_outside(narrow(rows[z_column] + orbit.z))) return ending.escaped(0, 0, 0);
    for (u32 left = round_steps; left > 0; --left) {
      const EscapeSample sample = step(orbit);
      if (sample.fate != Fate::pending) return sample;
    }
    if (ending.detect_interior && !tapes.uses_previous) {
      if (orbit.m == orbit.anchor_m && orbit.z == orbit.anchor) return unescaped(orbit, Fate::trapped);
      if (is_anchor_round(++orbit.round)) {
        orbit.anchor = orbit.z;
        orbit.anchor_m = orbit.m;
      }
    }
    return sample_of(Fate::pending);
  }

  FS_INLINE const W* row(int m) const { return rows + i64(m) * row_length; }

  FS_INLINE static void add_rounding(State& orbit, int exponent) {
    orbit.error = greater(orbit.error, float(exponent - Format<Real>::digits));
  }

  FS_INLINE bool is_nearer_home(int m, const W& z) const {
    return !tapes.uses_previous && (row(m)[from_home_column] + z).exponent < z.exponent;
  }

  FS_INLINE void rebase(State& orbit) const {
    orbit.z = row(orbit.m)[from_home_column] + orbit.z;
    orbit.before = row(orbit.m)[previous_column] + orbit.before;
    orbit.m = home;
    add_rounding(orbit, orbit.z.exponent);
    if (study.periods) orbit.observer.see_return(u32(orbit.n), orbit.z);
  }

  FS_INLINE void carry_forward(State& orbit, float log2_gain, float log2_c_gain, const W& z) const {
    orbit.error = greater<float>(orbit.error + log2_gain, -wide_exponent_limit);
    orbit.separation = greater<float>(orbit.separation + log2_gain,
                                      view.is_julia ? -wide_exponent_limit : log2_c_gain + view.exponent);
    add_rounding(orbit, z.exponent);
  }

  // Where the reference passes very near a critical point, the first-order terms of the offset tape cancel. The
  // trapezoid rule on the stored derivative has no such terms, and for so small a z is the more accurate.
  FS_INLINE bool is_near_critical(const W* values, const W& z, const W& slope_offset) const {
    const int reach = values[z_column].exponent - Format<Real>::digits / 2;
    return tapes.is_holomorphic && z.exponent < reach && !slope_offset.is_zero() &&
           values[z_slope_column].exponent + z.exponent - slope_offset.exponent < reach;
  }

  FS_INLINE EscapeSample step(State& orbit) const {
    const Link link = jumps.links[orbit.m];
    if (link.jump < Link::none) {
      link.jump == Link::rebase ? rebase(orbit) : void(orbit.m = Link::loop - link.jump);
      return sample_of(Fate::pending);
    }
    const W* values = row(orbit.m);
    W slots[Map::slot_count];
    auto [z, slope_offset] = Map::step(tapes, OffsetMachine<Real>{slots, values, orbit.z, orbit.c, orbit.before});
    if (is_near_critical(values, orbit.z, slope_offset)) {
      z = sum_of_products(values[z_slope_column] + times_power_of_two(slope_offset, -1), orbit.z,
                          values[c_slope_column], orbit.c);
    }
    // If the reference shoots off and this orbit does not, their difference holds nothing of the orbit.
    const W big_z = row(orbit.m + 1)[z_column];
    W w = big_z + z;
    const bool left_behind = big_z.exponent == wide_exponent_limit || big_z.exponent > greater(w.exponent, 0) + 8;
    if (left_behind && orbit.m != home) {
      rebase(orbit);
      return sample_of(Fate::pending);
    }

    Complex<Real> before = narrow(values[z_column] + orbit.z);
    // With the previous z as a second input, one small derivative says nothing of the whole step.
    const float own_gain = log2_length(values[z_slope_column] + slope_offset);
    const float gain = tapes.uses_previous ? greater(own_gain, 0.0F) : own_gain;
    carry_forward(orbit, gain, log2_length(values[c_slope_column]), z);
    int length = 1;
    // If home is a critical value, this is the step after which to rebase, and a jump would pass that by.
    const int jump = link.jump == Link::none || is_nearer_home(orbit.m + 1, z)
                         ? Link::none
                         : jumps.longest(link.jump, z.exponent, orbit.c.exponent, length, study.shortest_jump());
    if (jump != Link::none) {
      const LinearJump<Real>& factors = jumps.factors[jump];
      z = factors.a(z) + factors.b(orbit.c);
      carry_forward(orbit, log2_length(factors.a), log2_length(factors.b), z);
      before = narrow(row(orbit.m + length - 1)[z_column]);
      w = row(orbit.m + length)[z_column] + z;
      orbit.observer.jumped_to(study, orbit.m + length);
    }
    orbit.before = orbit.z;
    orbit.z = z;
    orbit.m += length;
    orbit.n += length;
    orbit.observer.see(study, narrow(w));

    const float shift = orbit.error - orbit.separation;
    if (report_glitches && shift > tolerated_shift && orbit.error > error_that_matters + greater(w.exponent, 0)) {
      return {u32(lesser(shift - tolerated_shift, 1e6F) * 1024), 0, Fate::glitched, 0};
    }
    if (ending.is_outside(narrow(w))) {
      return ending.escaped(orbit.n, ending.level_of(complex_cast<float>(before)),
                            ending.level_of(complex_cast<float>(narrow(w))));
    }
    if (tapes.may_converge && orbit.settling.follow(u32(orbit.n), before, narrow(w)) && own_gain < 0 &&
        jump == Link::none && ending.detect_interior) {
      return unescaped(orbit, Fate::trapped);
    }
    if (orbit.n >= ending.limit) return unescaped(orbit, Fate::undecided);
    if (is_nearer_home(orbit.m, z)) rebase(orbit);
    return sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample unescaped(const State& orbit, Fate fate) const {
    return orbit.settling.result(complex_cast<float>(narrow(row(orbit.m)[z_column] + orbit.z)), fate);
  }
};

}  // namespace fieldscope
