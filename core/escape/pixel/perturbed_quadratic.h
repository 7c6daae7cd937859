// z^2+c at any depth: z <- (2Z + z) z + c along a reference orbit, with jumps.
//
// Whenever Z + z is smaller than z, the orbit is rebased onto the start of the home orbit, which is that of the
// critical point 0; so there are no glitches. Offsets are hardware numbers while they fit, and wide only below that.
#pragma once

#include "core/escape/pixel/jumps.h"
#include "core/escape/pixel/observer.h"

namespace fieldscope {

// All that the hot loop reads for the step from one index.
template <class Real>
struct NarrowStep {
  Complex<Real> next_z;
  alignas(8) int key_limit;  // A size_key: below it a jump may apply, the reference may end, or z is too small.
  int jump;                  // As in Link.
};

template <class Real, bool observes = false>
struct PerturbedQuadratic {
  static constexpr int round_steps = 64;
  static constexpr int rounds_per_clock_check = 2;
  static constexpr int blocks_per_multiprocessor = observes ? 2 : 4;
  static constexpr int idle_lanes_worth_refilling = 24;
  static constexpr bool may_glitch = false;
  // Exponents at which an offset goes wide and comes back. What underflows beside a larger offset does not matter,
  // and the gap keeps an orbit from switching at every close pass.
  static constexpr int too_small = sizeof(Real) == sizeof(float) ? -90 : -900;
  static constexpr int large_enough = sizeof(Real) == sizeof(float) ? -50 : -400;

  using C = Complex<Real>;

  struct State {
    Wide<Real> z, c, anchor;
    u64 n;
    int m, anchor_m;
    u32 round;
    typename ObserverIf<observes, Real>::Type observer;
  };

  OffsetView view;
  Ending ending;
  Study study;
  const NarrowStep<Real>* steps;
  const Wide<Real>* reference;
  JumpTable<QuadraticJump<Real>> jumps;
  int home;
  int surely_inside;  // A size_key.
  Complex<float> rough_c;

  FS_INLINE State start(float u, float v) const {
    const Wide<Real> offset = view.offset<Real>(u, v);
    State orbit{view.is_julia ? offset : Wide<Real>(), view.is_julia ? Wide<Real>() : offset, {}, 0, 0, -1, 0, {}};
    if constexpr (observes) orbit.observer.begin(study);
    return orbit;
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    EscapeSample sample = take_round(orbit);
    if constexpr (observes) {
      const auto reference_at = [&](int m) { return complex_cast<float>(narrow(reference[m])); };
      if (sample.fate != Fate::pending) sample = orbit.observer.annotate(study, sample, reference_at);
    }
    return sample;
  }

 private:
  enum class Stop { none, outside, tiny };

  FS_INLINE int longest_jump(const State& orbit, int first, int z_exponent, int& length) const {
    return jumps.longest(first, z_exponent, orbit.c.exponent, length, observes ? study.shortest_jump() : 0);
  }

  // The orbit has come `length` steps, to the point w at index m.
  FS_INLINE void observe_step(State& orbit, C w, int m, int length) const {
    if constexpr (observes) {
      if (length > 1) orbit.observer.jumped_to(study, m);
      orbit.observer.see(study, w);
    }
  }

  FS_INLINE void observe_rebase(State& orbit, u64 count, Wide<Real> z) const {
    if constexpr (observes) {
      if (study.periods) orbit.observer.see_return(u32(count), z);
    }
  }

  FS_INLINE EscapeSample take_round(State& orbit) const {
    C w = narrow(reference[orbit.m]) + narrow(orbit.z);
    Stop stop = ending.is_outside(w) ? Stop::outside : orbit.z.exponent < large_enough ? Stop::tiny : Stop::none;
    if (stop == Stop::none) stop = narrow_steps(orbit, w);
    if (stop == Stop::tiny) stop = wide_steps(orbit, w);

    if (stop == Stop::outside) return ending.escaped_quadratic(orbit.n, complex_cast<float>(w), rough_c);
    if (ending.detect_interior) {
      if (orbit.m == orbit.anchor_m && orbit.z == orbit.anchor) return sample_of(Fate::trapped);
      if (is_anchor_round(++orbit.round)) {
        orbit.anchor = orbit.z;
        orbit.anchor_m = orbit.m;
      }
    }
    return sample_of(orbit.n < ending.limit ? Fate::pending : Fate::undecided);
  }

  // The hot loop. A plain step is eight floating-point instructions, and one branch leads to everything rare.
  FS_INLINE Stop narrow_steps(State& orbit, C& w) const {
    const C c = narrow(orbit.c);
    C z = narrow(orbit.z);
    int m = orbit.m;
    Stop stop = Stop::none;
    int taken = 0;
    FS_NO_UNROLL
    for (; taken < round_steps; ++taken) {
      const NarrowStep<Real> step = steps[m];
      C next = multiply_add(C{fma(Real(2), w.re, -z.re), fma(Real(2), w.im, -z.im)}, z, c);
      C next_w = step.next_z + next;
      int z_key = finite_size_key(next);
      int w_key = finite_size_key(next_w);
      if (z_key < step.key_limit || w_key >= surely_inside) {
        int length = 1;
        const int exponent = key_exponent<Real>(z_key);
        if (step.jump < Link::none) {
          next = step.jump == Link::rebase ? w : z;
          next_w = w;
          length = (step.jump == Link::rebase ? home : Link::loop - step.jump) - m;
          z_key = 0;
          if (step.jump == Link::rebase) observe_rebase(orbit, orbit.n + taken, widen(w));
          --orbit.n;  // This was no step.
        } else {
          const int jump = longest_jump(orbit, step.jump, exponent, length);
          if (jump != Link::none) {
            next = narrow_jump(jumps.factors[jump], next, orbit.c);
            next_w = steps[m + length - 1].next_z + next;
            z_key = finite_size_key(next);
            w_key = finite_size_key(next_w);
          }
          if (lesser(exponent, key_exponent<Real>(z_key)) < too_small) {
            stop = Stop::tiny;
            break;
          }
          orbit.n += length - 1;
          observe_step(orbit, next_w, m + length, length);
          if (ending.is_outside(next_w)) {
            w = next_w;
            orbit.n += taken + 1;
            return Stop::outside;
          }
        }
        m += length - 1;
      } else {
        observe_step(orbit, next_w, m + 1, 1);
      }
      const bool rebase = w_key < z_key;
      if (rebase) observe_rebase(orbit, orbit.n + taken + 1, widen(next_w));
      w = next_w;
      z = rebase ? next_w : next;
      m = rebase ? home : m + 1;
    }
    orbit.z = widen(z);
    orbit.m = m;
    orbit.n += taken;
    return stop;
  }

  // c may be too small for a hardware number when B c is not.
  FS_INLINE static C narrow_jump(const QuadraticJump<Real>& jump, C z, const Wide<Real>& c) {
    const C from_c = jump.b.mantissa() * c.mantissa() * power_of_two<Real>(jump.b.exponent + c.exponent);
    return multiply_add(narrow(jump.a), multiply_add(narrow(jump.bend) * z, z, z), from_c);
  }

  FS_INLINE Stop wide_steps(State& orbit, C& narrow_w) const {
    Wide<Real>& z = orbit.z;
    Wide<Real> big_z = reference[orbit.m];
    FS_NO_UNROLL
    for (int left = round_steps; left > 0; --left) {
      const Link link = jumps.links[orbit.m];
      if (link.jump < Link::none) {
        if (link.jump == Link::rebase) observe_rebase(orbit, orbit.n, z = big_z + z);
        orbit.m = link.jump == Link::rebase ? home : Link::loop - link.jump;
        big_z = reference[orbit.m];
        continue;
      }
      z = multiply_add(Wide<Real>{big_z.re, big_z.im, big_z.exponent + 1} + z, z, orbit.c);
      const int exponent = z.exponent;
      int length = 1;
      const int jump = longest_jump(orbit, link.jump, exponent, length);
      if (jump != Link::none) {
        const QuadraticJump<Real> factors = jumps.factors[jump];
        const C bent = factors.bend.mantissa() * z.mantissa() * power_of_two<Real>(factors.bend.exponent + exponent);
        const C mantissa = multiply_add(bent, z.mantissa(), z.mantissa());
        z = sum_of_products(factors.a, {mantissa.re, mantissa.im, exponent}, factors.b, orbit.c);
        orbit.n += length - 1;
      }
      ++orbit.n;
      orbit.m += length;
      big_z = reference[orbit.m];
      observe_step(orbit, narrow(big_z + z), orbit.m, length);
      // Z + z can be smaller than z only if Z is not much larger, and can be outside only if one of them is large.
      if (big_z.exponent <= z.exponent + 2) {
        const Wide<Real> w = big_z + z;
        if (w.exponent < z.exponent) {
          z = w;
          big_z = {};
          orbit.m = home;
          observe_rebase(orbit, orbit.n, z);
        }
      }
      if (greater(big_z.exponent, z.exponent) + 2 >= key_exponent<Real>(surely_inside)) {
        narrow_w = narrow(big_z + z);
        if (ending.is_outside(narrow_w)) return Stop::outside;
      }
      if (lesser(exponent, z.exponent) >= large_enough) break;
    }
    return Stop::none;
  }
};

}  // namespace fieldscope
