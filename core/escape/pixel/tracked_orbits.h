// Any other map at any depth: its offset along a reference orbit, with jumps, watching its own rounding error.
//
// Rebasing covers only the critical point that the home orbit starts from. For the others, and for poles and cuts, each
// orbit keeps rough logarithms of its rounding error and of its distance from the next pixel's orbit, both carried
// forward by the map's derivative. It has glitched if the error grows large enough to matter and is not small beside
// that distance. Where other state is coupled to z, the growth of the offsets themselves stands in for the derivative.
#pragma once

#include "core/escape/pixel/observer.h"
#include "core/escape/pixel/reference_view.h"
#include "core/escape/pixel/settling.h"

namespace fieldscope {

// What the values in a reference's row allow.
enum class RowRange : u8 {
  moderate,
  extreme,  // Only wide numbers hold their products.
  unsure,   // A branch that the reference does not take is on a pole.
  singular  // The reference is on a pole, or overflows: no offset from it means anything.
};

struct GlitchReports {
  bool errors, poles;
};

template <class Real, class Map = InterpretedMap>
struct TrackedOrbits {
  static constexpr int rounds_per_clock_check = 1;
  static constexpr int blocks_per_multiprocessor = 2;
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = true;
  // As logarithms: the error that may change a count, and the share of a pixel that may go unnoticed.
  static constexpr float error_that_matters = -10;
  static constexpr float tolerated_shift = sizeof(Real) == sizeof(float) ? -7 : -14;

  using C = Complex<Real>;
  using W = Wide<Real>;

  static constexpr int most_others = offset_state.most;

  using Program = ProgramState<W, most_others, Map::is_program>;

  struct State {
    W z, c, anchor;
    u64 n;
    int m, anchor_m;
    u32 round;
    float error, separation;
    Settling settling;
    Observer<Real, Map> observer;
    Program program;
  };

  OffsetView view;
  Ending ending;
  Watching watching;
  const RowRange* ranges;
  u32 round_steps;
  GlitchReports reports;
  ReferenceView<Real> reference;

  FS_INLINE State start(float u, float v) const {
    State orbit{};
    orbit.z = view.offset<Real>(u, v);
    if (!view.is_julia) orbit.c = orbit.z;
    WideMachine<Real, Map> machine(reference.wide_tape, orbit.c);
    if constexpr (Map::is_program) {
      W first[2];
      machine.template step<Part::init>(row(0), *row(0), orbit.z, *row(0) + orbit.z, first);
      if (!view.is_julia) orbit.z = first[0];
      for_each_other(orbit.program, [&](W& other, int number) { other = machine.other(number); });
      orbit.program.stop = StopTest::from(narrow(first[1]));
    } else if (!view.is_julia) {
      orbit.z = machine.first_offset();
    }
    orbit.anchor_m = -1;
    if (has(MapFeature::watched)) orbit.observer.begin(watching, u, v, point(*row(0), orbit.z));
    orbit.error = -wide_exponent_limit;
    // Neighbours start apart if the pixel gives the first z, or any other state.
    const bool is_apart = view.is_julia || !orbit.z.is_zero() || has(MapFeature::coupled);
    orbit.separation = is_apart ? view.exponent : -wide_exponent_limit;
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    const EscapeSample sample = take_round(orbit);
    if (!has(MapFeature::watched) || sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(watching, sample, [&](int m) { return complex_cast<float>(narrow(*row(m))); });
  }

  FS_INLINE void write_notes(const State& orbit, EscapeSample sample, float* notes) const {
    orbit.observer.write_notes(watching, sample, notes);
  }

  FS_INLINE void prepare_to_park(State& orbit) const {
    orbit.observer.clear_unused(watching);
    if (!has(MapFeature::converges)) orbit.settling = {};
    if constexpr (Map::is_program) orbit.program.template clear_unused<Map>(reference.other_count);
  }

 private:
  static constexpr float most_gain = 1 << 22;  // More than any number's exponent, as where a slope is infinite.
  static constexpr u32 worst_badness = 1U << 30;

  struct Step {
    W z;
    float gain;  // log2 of the map's slope at the pixel's point.
    Program program;
  };

  // The next offset, the slope at the pixel's point, then for a folded map the slope across and for any other the
  // offset of the slope, and last a program's StopTest.
  template <class Value>
  using Results = Value[Map::is_program ? 4 : 3];

  FS_INLINE bool has(u32 feature) const { return Map::has(feature, reference.features); }
  FS_INLINE const W* row(int m) const { return reference.rows + i64(m) * Map::row_length(reference.row_length); }
  FS_INLINE static W widened(W value) { return value; }
  FS_INLINE static W widened(C value) { return widen(value); }
  FS_INLINE static bool is_finite(W value) { return value.exponent < wide_exponent_limit; }
  FS_INLINE static C point(W big_z, W z) {
    const bool fits = greater(big_z.exponent, z.exponent) < ReferenceView<Real>::moderate;
    return fits ? narrow(big_z) + narrow(z) : narrow(big_z + z);
  }

  // Calls visit(offset, number).
  template <class AnyProgram, class Visit>
  FS_INLINE void for_each_other([[maybe_unused]] AnyProgram& program, [[maybe_unused]] const Visit& visit) const {
    if constexpr (Map::is_program) {
      Map::template for_each_other<most_others>(reference.other_count,
                                                [&](int number) { visit(program.others[number], number); });
    }
  }

  FS_INLINE u32 print(const State& orbit) const { return orbit.program.template print<Map>(reference.other_count); }

  FS_INLINE int largest_exponent(const W& z, const Program& program) const {
    int largest = z.exponent;
    for_each_other(program, [&](const W& other, int) { largest = greater(largest, other.exponent); });
    return largest;
  }

  // Whether each offset of the other state is zero or has an exponent in this range.
  FS_INLINE bool others_lie_within(const Program& program, int lowest, int highest) const {
    bool all = true;
    for_each_other(program, [&](const W& other, int) {
      all = all && (other.is_zero() || (other.exponent >= lowest && other.exponent < highest));
    });
    return all;
  }

  // Jumps hold only while the other state is the reference's own.
  FS_INLINE bool may_jump(const Program& program) const {
    if constexpr (Map::is_program) return !program.stop.holds && others_lie_within(program, 0, 0);
    return true;
  }

  FS_INLINE bool starts_stopped(const State& orbit) const {
    if constexpr (Map::is_program) {
      if (has(MapFeature::stops)) return orbit.program.stop.holds;
    }
    return ending.is_outside(point(*row(0), orbit.z));
  }

  FS_INLINE EscapeSample take_round(State& orbit) const {
    if (orbit.n == 0) {
      if (!is_finite(*row(0)) && differs_from_reference(orbit)) return {worst_badness, 0, Fate::glitched, 0};
      if (ending.tests_start && starts_stopped(orbit)) return ending.escaped(0, 0, 0);
    }
    NarrowMachine<Real, Map> machine(reference.narrow_tape, narrow(orbit.c));
    machine.hoist();
    FS_NO_UNROLL
    for (u32 left = round_steps; left > 0; --left) {
      const EscapeSample sample = take_step(orbit, machine);
      if (sample.fate != Fate::pending) return sample;
    }
    if (ending.detect_interior) {
      bool has_returned = orbit.m == orbit.anchor_m && orbit.z == orbit.anchor;
      if constexpr (Map::is_program) has_returned = has_returned && print(orbit) == orbit.program.anchor_print;
      if (has_returned) return unescaped(orbit, Fate::trapped);
      if (is_anchor_round(++orbit.round)) {
        orbit.anchor = orbit.z;
        orbit.anchor_m = orbit.m;
        if constexpr (Map::is_program) orbit.program.anchor_print = print(orbit);
      }
    }
    return sample_of(Fate::pending);
  }

  // Of a reference that is on a pole. A pixel that is the same is on it too, and so counts as outside.
  FS_INLINE bool differs_from_reference(const State& orbit) const {
    return reports.poles && !((orbit.z.is_zero() || !is_finite(orbit.z)) && orbit.c.is_zero());
  }

  FS_INLINE static void add_rounding(State& orbit, int exponent) {
    orbit.error = greater(orbit.error, float(exponent - Format<Real>::digits));
  }

  FS_INLINE bool is_nearer_home(int m, const W& z) const {
    const W from_home = row(m)[from_home_column];
    return !has(MapFeature::carries) && from_home.exponent <= z.exponent + 2 && (from_home + z).exponent < z.exponent;
  }

  FS_INLINE void rebase(State& orbit) const {
    orbit.z = row(orbit.m)[from_home_column] + orbit.z;
    const int home = reference.template home_of<Map>(orbit.m);
    for_each_other(orbit.program, [&](W& other, int number) {
      other = row(orbit.m)[first_other_column + number] - row(home)[first_other_column + number] + other;
    });
    orbit.m = home;
    add_rounding(orbit, largest_exponent(orbit.z, orbit.program));
    if (has(MapFeature::watched)) orbit.observer.see_return(watching, u32(orbit.n), orbit.z);
  }

  FS_INLINE void carry_forward(State& orbit, float log2_gain, float log2_c_gain, const W& z) const {
    const float gain = clamped(log2_gain, -most_gain, most_gain);
    orbit.error = greater<float>(orbit.error + gain, -wide_exponent_limit);
    orbit.separation = greater<float>(
        orbit.separation + gain, view.is_julia ? -wide_exponent_limit : lesser(log2_c_gain, most_gain) + view.exponent);
    add_rounding(orbit, z.exponent);
  }

  // A leap from small offsets to large ones is a change of branch or the like, which parts no neighbours. Large offsets
  // have stopped growing, though their errors have not.
  FS_INLINE float measured_gain(const State& orbit, const Step& step) const {
    constexpr int large = -10;
    const int after = greater(largest_exponent(step.z, step.program), orbit.c.exponent);
    const auto growth = float(after - greater(largest_exponent(orbit.z, orbit.program), orbit.c.exponent));
    return after < large ? growth : clamped(growth, 0.5F, 8.0F);
  }

  template <class Machine>
  FS_INLINE Step run_on(Machine& machine, const State& orbit, const W* values) const {
    using Value = typename Machine::Value;
    Value big_z, z;
    convert(*values, big_z);
    convert(orbit.z, z);
    for_each_other(orbit.program, [&](const W& other, int number) { convert(other, machine.other(number)); });
    Results<Value> results{};
    machine.step(values, big_z, z, big_z + z, results);
    Step step{widened(results[0]), log2_length(widened(results[1])), orbit.program};
    for_each_other(step.program, [&](W& other, int number) { other = widened(machine.other(number)); });
    if constexpr (Map::is_program) step.program.stop = StopTest::from(narrow(widened(results[3])));
    if (has(MapFeature::coupled | MapFeature::folds)) {
      step.gain =
          has(MapFeature::coupled) ? measured_gain(orbit, step) : greater(step.gain, log2_length(widened(results[2])));
      return step;
    }
    // Where the reference passes very near a critical point, the first-order terms of the tape cancel. The trapezoid
    // rule on the stored derivative has no such terms, and for so small a z is the more accurate.
    const int reach = values[z_column].exponent - Format<Real>::digits / 2;
    if (has(MapFeature::carries) || orbit.z.exponent >= reach) return step;
    const W slope = values[z_slope_column], slope_offset = widened(results[2]);
    if (slope_offset.is_zero() || slope.exponent + orbit.z.exponent - slope_offset.exponent >= reach) return step;
    const W from_c = values[c_slope_column] * orbit.c;
    const W by_trapezoid = multiply_add(slope + times_power_of_two(slope_offset, -1), orbit.z, from_c);
    // If the two differ by more than rounding could explain, the slope changed so fast because a cut was crossed.
    if ((by_trapezoid - step.z).exponent < greater(orbit.z.exponent, from_c.exponent) - 4) step.z = by_trapezoid;
    return step;
  }

  FS_INLINE Step run_tape(const State& orbit, NarrowMachine<Real, Map>& machine) const {
    const W* values = row(orbit.m);
    if (ranges[orbit.m] == RowRange::moderate && orbit.z.exponent >= reference.least_narrow_exponent &&
        orbit.z.exponent < ReferenceView<Real>::moderate &&
        others_lie_within(orbit.program, reference.least_narrow_exponent, ReferenceView<Real>::moderate)) {
      const Step step = run_on(machine, orbit, values);
      if (is_finite(step.z) && step.z.exponent >= ReferenceView<Real>::too_small && fabsf(step.gain) < most_gain &&
          others_lie_within(step.program, ReferenceView<Real>::too_small, wide_exponent_limit))
        return step;
    }
    WideMachine<Real, Map> wide(reference.wide_tape, orbit.c);
    wide.hoist();
    return run_on(wide, orbit, values);
  }

  FS_INLINE EscapeSample take_step(State& orbit, NarrowMachine<Real, Map>& machine) const {
    const Link link = reference.jumps.links[orbit.m];
    if (link.jump < Link::none) {
      link.jump == Link::rebase ? rebase(orbit) : void(orbit.m = Link::loop - link.jump);
      return sample_of(Fate::pending);
    }
    const W* values = row(orbit.m);
    const Step step = run_tape(orbit, machine);
    W z = step.z;
    // If the reference shoots off and this orbit does not, their difference holds nothing of the orbit.
    const W big_z = *row(orbit.m + 1);
    const bool is_singular =
        ranges[orbit.m] == RowRange::singular || (ranges[orbit.m] == RowRange::unsure && !is_finite(z));
    if (orbit.m != reference.template home_of<Map>(orbit.m) &&
        (is_singular || (big_z.exponent > 8 && big_z.exponent > (big_z + z).exponent + 8))) {
      rebase(orbit);
      return sample_of(Fate::pending);
    }
    if (is_singular && differs_from_reference(orbit)) return {worst_badness, 0, Fate::glitched, 0};

    C before = point(*values, orbit.z);
    carry_forward(orbit, step.gain, has(MapFeature::coupled) ? 0 : log2_length(values[c_slope_column]), z);
    if (has(MapFeature::coupled)) {
      add_rounding(orbit, greater(largest_exponent(orbit.z, orbit.program), largest_exponent(z, step.program)));
    }
    int length = 1;
    // If home is a critical value, this is the step after which to rebase, and a jump would pass that by.
    const int least_length = has(MapFeature::watched) ? watching.shortest_jump() : 0;
    const int jump = z.exponent >= link.z_limit || is_nearer_home(orbit.m + 1, z) || !may_jump(step.program)
                         ? Link::none
                         : reference.jumps.longest(link.jump, z.exponent, orbit.c.exponent, length, least_length);
    if (jump != Link::none) {
      z = reference.jumps.apply(jump, has(MapFeature::folds), z, orbit.c);
      const JumpGains gains = reference.jumps.gains(jump, has(MapFeature::folds));
      carry_forward(orbit, gains.z, gains.c, z);
      before = narrow(*row(orbit.m + length - 1));
      if (has(MapFeature::watched))
        orbit.observer.jumped_to(watching, orbit.m + length, [&](W from, W c) {
          return reference.jumps.apply(jump, has(MapFeature::folds), from, c);
        });
    }
    orbit.z = z;
    orbit.m += length;
    orbit.n += length;
    const Program earlier = orbit.program;
    orbit.program = step.program;
    return arrive(orbit, before, earlier, (has(MapFeature::coupled) || step.gain < 0) && jump == Link::none,
                  !has(MapFeature::coupled) && step.gain > 1e-4F);
  }

  FS_INLINE EscapeSample arrive(State& orbit, C before, [[maybe_unused]] const Program& earlier, bool is_attracted,
                                bool is_repelled) const {
    const C w = point(*row(orbit.m), orbit.z);
    if (has(MapFeature::watched)) orbit.observer.see(watching, w);
    const float shift = orbit.error - orbit.separation;
    if (reports.errors && shift > tolerated_shift && is_finite(orbit.z) &&
        orbit.error > error_that_matters + greater((*row(orbit.m) + orbit.z).exponent, 0)) {
      return {u32(lesser(shift - tolerated_shift, 1e6F) * 1024), 0, Fate::glitched, 0};
    }
    if constexpr (Map::is_program) {
      if (has(MapFeature::stops) && orbit.program.stop.holds)
        return ending.stopped(orbit.n, earlier.stop, orbit.program.stop);
    }
    if (!(ending.radius_squared < infinity<double>())) {
      // Without a bailout, an orbit may come back from beyond any hardware number.
      if (!is_finite(*row(orbit.m) + orbit.z)) return ending.overflowed(orbit.n);
    } else if (ending.is_outside(w)) {
      return ending.escaped(orbit.n, ending.level_of(complex_cast<float>(before)),
                            ending.level_of(complex_cast<float>(w)));
    }
    if (has(MapFeature::converges) && orbit.settling.follow(orbit.n, before, w) && is_attracted &&
        ending.detect_interior) {
      return unescaped(orbit, Fate::trapped);
    }
    // Beside a fixed point that repels it, an orbit takes small steps too.
    if (orbit.n >= ending.limit) return is_repelled ? sample_of(Fate::undecided) : unescaped(orbit, Fate::undecided);
    if (is_nearer_home(orbit.m, orbit.z)) rebase(orbit);
    return sample_of(Fate::pending);
  }

  FS_INLINE EscapeSample unescaped(const State& orbit, Fate fate) const {
    if (!has(MapFeature::converges)) return sample_of(fate);
    return orbit.settling.result(complex_cast<float>(point(*row(orbit.m), orbit.z)), fate);
  }
};

}  // namespace fieldscope
