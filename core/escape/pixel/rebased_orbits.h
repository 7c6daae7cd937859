// A unicritical map, such as z^2+c or the Burning Ship, at any depth: its offset along a reference orbit, with jumps.
//
// Whenever Z + z is smaller than z, the orbit is rebased onto the start of the home orbit, which is that of the one
// critical point 0; so there are no glitches. Offsets are hardware numbers while they fit, and wide only below that.
#pragma once

#include "core/escape/pixel/observer.h"
#include "core/escape/pixel/reference_view.h"

namespace fieldscope {

// All that the hot loop reads for the step from one index.
template <class Real>
struct NarrowStep {
  Complex<Real> next_z;
  alignas(8) int key_limit;  // A size_key: below it a jump may apply, the reference may end, or z is too small.
  int jump;                  // As in Link.
};

template <class Real, class Map = InterpretedMap>
struct RebasedOrbits {
  static constexpr bool is_shallow = (Map::features & MapFeature::shallow) != 0;
  static constexpr int block_steps = 8;
  static constexpr int round_steps = is_shallow ? 256 : 64;
  static constexpr int rounds_per_clock_check = (Map::features & MapFeature::cheap) != 0 ? 2 : 1;
  static constexpr int blocks_per_multiprocessor = Map::blocks_per_multiprocessor;
  static constexpr int idle_lanes_worth_refilling = is_shallow ? 8 : 24;
  static constexpr bool may_glitch = false;

  using C = Complex<Real>;
  using W = Wide<Real>;

  struct State {
    W z, c, anchor;
    u64 n;
    int m, anchor_m;
    u32 round;
    Observer<Real, Map> observer;
  };

  OffsetView view;
  Ending ending;
  Watching watching;
  const NarrowStep<Real>* steps;
  int last_step;       // The index from which a step always ends in rebasing, or -1 if the reference loops.
  int last_block;      // The last index from which block_steps steps cannot run off its end.
  bool is_mandelbrot;  // Of z^2+c itself, whose largest components are known.
  ReferenceView<Real> reference;

  FS_INLINE State start(float u, float v) const {
    const W offset = view.offset<Real>(u, v);
    State orbit{offset, {}, {}, 0, 0, -1, 0, {}};
    if (!view.is_julia) {
      orbit.z = WideMachine<Real, Map>(reference.wide_tape, offset).first_offset();
      orbit.c = offset;
    }
    if (has(MapFeature::watched)) orbit.observer.begin(watching, u, v, narrow(*row(0)) + narrow(orbit.z));
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const { return annotated(orbit, take_round(orbit)); }

  FS_INLINE EscapeSample annotated(const State& orbit, EscapeSample sample) const {
    if (!has(MapFeature::watched) || sample.fate == Fate::pending) return sample;
    return orbit.observer.annotate(watching, sample, [&](int m) { return complex_cast<float>(narrow(*row(m))); });
  }

  FS_INLINE void write_notes(const State& orbit, EscapeSample sample, float* notes) const {
    orbit.observer.write_notes(watching, sample, notes);
  }

  FS_INLINE void prepare_to_park(State& orbit) const { orbit.observer.clear_unused(watching); }

  FS_INLINE void observe_rebase(State& orbit, u64 count, W z) const {
    if (has(MapFeature::watched)) orbit.observer.see_return(watching, u32(count), z);
  }

  // `place` tells apart the points of the reference at which a round can end.
  FS_INLINE EscapeSample end_round(State& orbit, int place) const {
    if (ending.detect_interior) {
      if (place == orbit.anchor_m && orbit.z == orbit.anchor) return sample_of(Fate::trapped);
      if (is_anchor_round(++orbit.round)) {
        orbit.anchor = orbit.z;
        orbit.anchor_m = place;
      }
    }
    return sample_of(orbit.n < ending.limit ? Fate::pending : Fate::undecided);
  }

 private:
  enum class Stop { none, outside, tiny };

  // The pixel's own point, and once it is outside, the one before.
  struct Points {
    C w;
    Complex<float> before;
  };

  FS_INLINE bool has(u32 feature) const { return Map::has(feature, reference.features); }
  FS_INLINE int least_narrow_exponent() const {
    return Map::has_uniforms ? reference.least_narrow_exponent : ReferenceView<Real>::large_enough;
  }
  FS_INLINE const W* row(int m) const { return reference.rows + i64(m) * Map::row_length(reference.row_length); }

  FS_INLINE int home_of(int m) const { return reference.template home_of<Map>(m); }

  FS_INLINE int longest_jump(const State& orbit, int first, int z_exponent, int& length) const {
    const int least_length = has(MapFeature::watched) ? watching.shortest_jump() : 0;
    return reference.jumps.longest(first, z_exponent, orbit.c.exponent, length, least_length);
  }

  // The orbit has come to the point w at index m, by a jump or else by one step.
  template <class Point>
  FS_INLINE void observe_step(State& orbit, Point w, int m, int jump) const {
    if (!has(MapFeature::watched)) return;
    if (jump != Link::none) {
      orbit.observer.jumped_to(watching, m,
                               [&](W z, W c) { return reference.jumps.apply(jump, has(MapFeature::folds), z, c); });
    }
    orbit.observer.see(watching, w);
  }

  FS_INLINE EscapeSample take_round(State& orbit) const {
    Points points{narrow(*row(orbit.m)) + narrow(orbit.z)};
    if (orbit.n == 0) {
      if (ending.tests_start && ending.is_outside(points.w))
        return ending.escaped_at_once(complex_cast<float>(points.w));
      if (has(MapFeature::shallow) && is_mandelbrot && ending.detect_interior &&
          is_in_largest_components(complex_cast<float>(steps[0].next_z + narrow(orbit.c)))) {
        return sample_of(Fate::trapped);
      }
    }
    const bool fits = has(MapFeature::shallow) || orbit.z.exponent >= least_narrow_exponent();
    Stop stop = fits ? narrow_steps(orbit, points) : Stop::tiny;
    if constexpr (!is_shallow) {
      if (stop == Stop::tiny) stop = wide_steps(orbit, points);
    }
    if (stop == Stop::outside) {
      return ending.escaped(orbit.n, ending.level_of(points.before), ending.level_of(complex_cast<float>(points.w)));
    }
    return end_round(orbit, orbit.m);
  }

  // Z is w - z to within the rounding that forming w has anyway, which spares a load.
  FS_INLINE C narrow_step(NarrowMachine<Real, Map>& machine, C z, C w, int m) const {
    C next[1];
    machine.step(row(m), w - z, z, w, next);
    return next[0];
  }

  // With no jumps, and one orbit that is its own home, steps need no branch. Takes block_steps of them, or none if
  // any might be outside.
  FS_INLINE bool stays_inside(NarrowMachine<Real, Map>& machine, C& kept_z, C& kept_w, int& kept_m) const {
    C z = kept_z, w = kept_w;
    int m = kept_m, largest = 0;
    FS_UNROLL
    for (int taken = 0; taken < block_steps; ++taken) {
      z = narrow_step(machine, z, w, m);
      w = steps[m].next_z + z;
      const int w_key = finite_size_key(w);
      const bool rebase = w_key < finite_size_key(z) || m == last_step;
      largest = greater(largest, w_key);
      z = rebase ? w : z;
      m = rebase ? 0 : m + 1;
    }
    if (largest >= ending.inner_key<Real>()) return false;
    kept_z = z;
    kept_w = w;
    kept_m = m;
    return true;
  }

  // The hot loop. For z^2+c a plain step is eight floating-point instructions, and one branch leads to everything rare.
  FS_INLINE Stop narrow_steps(State& orbit, Points& points) const {
    NarrowMachine<Real, Map> machine(reference.narrow_tape, narrow(orbit.c));
    machine.hoist();
    C z = narrow(orbit.z);
    C& w = points.w;
    int m = orbit.m;
    Stop stop = Stop::none;
    int taken = 0;
    if constexpr (is_shallow) {
      const Lanes lanes;
      FS_NO_UNROLL
      while (taken < round_steps && m <= last_block && stays_inside(machine, z, w, m)) taken += block_steps;
      lanes.rejoin();
    }
    FS_NO_UNROLL
    for (; taken < round_steps; ++taken) {
      const NarrowStep<Real> step = steps[m];
      C next = narrow_step(machine, z, w, m);
      C next_w = step.next_z + next;
      int z_key = finite_size_key(next);
      int w_key = finite_size_key(next_w);
      if (z_key < step.key_limit || w_key >= ending.inner_key<Real>()) {
        int length = 1, jump = Link::none;
        const int exponent = key_exponent<Real>(z_key);
        if (step.jump < Link::none) {
          next = step.jump == Link::rebase ? w : z;
          next_w = w;
          length = (step.jump == Link::rebase ? home_of(m) : Link::loop - step.jump) - m;
          z_key = 0;
          if (step.jump == Link::rebase) observe_rebase(orbit, orbit.n + taken, widen(w));
          --orbit.n;  // This was no step.
        } else {
          if (!has(MapFeature::shallow)) {
            jump = longest_jump(orbit, step.jump, exponent, length);
            if (jump != Link::none) {
              next = reference.jumps.apply(jump, has(MapFeature::folds), next, orbit.c);
              next_w = steps[m + length - 1].next_z + next;
              z_key = finite_size_key(next);
              w_key = finite_size_key(next_w);
            }
            if (lesser(exponent, key_exponent<Real>(z_key)) < ReferenceView<Real>::too_small) {
              stop = Stop::tiny;
              break;
            }
          }
          orbit.n += length - 1;
          observe_step(orbit, next_w, m + length, jump);
          if (ending.is_outside(next_w)) {
            points.before = complex_cast<float>(length == 1 ? w : steps[m + length - 2].next_z);
            w = next_w;
            orbit.n += taken + 1;
            return Stop::outside;
          }
        }
        m += length - 1;
      } else {
        observe_step(orbit, next_w, m + 1, Link::none);
      }
      const bool rebase = w_key < z_key;
      if (rebase) observe_rebase(orbit, orbit.n + taken + 1, widen(next_w));
      w = next_w;
      z = rebase ? next_w : next;
      m = rebase ? home_of(m + 1) : m + 1;
    }
    orbit.z = widen(z);
    orbit.m = m;
    orbit.n += taken;
    return stop;
  }

  FS_INLINE Stop wide_steps(State& orbit, Points& points) const {
    WideMachine<Real, Map> machine(reference.wide_tape, orbit.c);
    machine.hoist();
    W& z = orbit.z;
    W big_z = *row(orbit.m);
    FS_NO_UNROLL
    for (int left = round_steps; left > 0; --left) {
      const Link link = reference.jumps.links[orbit.m];
      if (link.jump < Link::none) {
        if (link.jump == Link::rebase) observe_rebase(orbit, orbit.n, z = big_z + z);
        orbit.m = link.jump == Link::rebase ? home_of(orbit.m) : Link::loop - link.jump;
        big_z = *row(orbit.m);
        continue;
      }
      W next[1];
      machine.step(row(orbit.m), big_z, z, big_z + z, next);
      // Only extreme uniforms keep a z that is not tiny in wide numbers.
      const Complex<float> last_z = Map::has_uniforms ? complex_cast<float>(narrow(z)) : Complex<float>{};
      z = next[0];
      const int exponent = z.exponent;
      int length = 1;
      const int jump = longest_jump(orbit, link.jump, exponent, length);
      if (jump != Link::none) {
        z = reference.jumps.apply(jump, has(MapFeature::folds), z, orbit.c);
        orbit.n += length - 1;
      }
      ++orbit.n;
      orbit.m += length;
      big_z = *row(orbit.m);
      observe_step(orbit, big_z + z, orbit.m, jump);
      // Z + z can be outside only if one of them is large, and smaller than z only if Z is not much larger.
      if (greater(big_z.exponent, z.exponent) + 2 >= key_exponent<Real>(ending.inner_key<Real>())) {
        points.w = narrow(big_z + z);
        points.before = complex_cast<float>(narrow(*row(orbit.m - 1))) + (length == 1 ? last_z : Complex<float>{});
        if (ending.is_outside(points.w)) return Stop::outside;
      }
      if (big_z.exponent <= z.exponent + 2) {
        const W w = big_z + z;
        if (w.exponent < z.exponent) {
          z = w;
          big_z = {};
          orbit.m = home_of(orbit.m);
          observe_rebase(orbit, orbit.n, z);
        }
      }
      if (lesser(exponent, z.exponent) >= least_narrow_exponent()) break;
    }
    return Stop::none;
  }
};

}  // namespace fieldscope
