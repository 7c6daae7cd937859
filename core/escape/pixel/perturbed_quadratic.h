// z^2+c at any depth: z <- (2Z + z) z + c along a reference orbit, with jumps.
//
// Whenever Z + z is smaller than z, the orbit is rebased onto the start of the home orbit, which is that of the
// critical point 0; so there are no glitches. Offsets are hardware numbers while they fit, and wide only below that.
#pragma once

#include "core/escape/pixel/jumps.h"
#include "core/escape/pixel/sample.h"

namespace fieldscope {

template <class Real>
struct PerturbedQuadratic {
  static constexpr int round_steps = 128;
  static constexpr int rounds_per_clock_check = 1;
  static constexpr int blocks_per_multiprocessor = 4;
  static constexpr bool may_glitch = false;
  // Exponents at which an offset goes wide and comes back. What underflows beside a larger offset does not matter,
  // and the gap keeps an orbit from switching at every close pass.
  static constexpr int too_small = sizeof(Real) == sizeof(float) ? -90 : -900;
  static constexpr int large_enough = sizeof(Real) == sizeof(float) ? -50 : -400;

  using C = Complex<Real>;

  struct State {
    Wide<Real> z, c, anchor;
    i64 n_less_m;  // The count is this plus m, so steps and jumps need only advance m.
    int m, anchor_m;
    u32 round;
  };

  OffsetView view;
  Ending ending;
  const C* reference;
  const Wide<Real>* wide_reference;
  JumpTable<Wide<Real>> jumps;
  int home;
  int surely_inside;  // A size_key.
  Complex<float> rough_c;

  FS_INLINE State start(float u, float v) const {
    const Wide<Real> offset = view.offset<Real>(u, v);
    return {view.is_julia ? offset : Wide<Real>(), view.is_julia ? Wide<Real>() : offset, {}, 0, 0, -1, 0};
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    C w = reference[orbit.m] + narrow(orbit.z);
    bool outside = ending.is_outside(w);
    bool needs_wide = orbit.z.exponent < large_enough;
    if (!outside && !needs_wide) outside = narrow_steps(orbit, w, needs_wide);
    if (!outside && needs_wide) outside = wide_steps(orbit, w);

    const u64 count = orbit.n_less_m + orbit.m;
    if (outside) return ending.escaped_quadratic(count, complex_cast<float>(w), rough_c);
    if (ending.detect_interior) {
      if (orbit.m == orbit.anchor_m && orbit.z == orbit.anchor) return sample_of(Fate::trapped);
      if (is_anchor_round(++orbit.round)) {
        orbit.anchor = orbit.z;
        orbit.anchor_m = orbit.m;
      }
    }
    return sample_of(count < ending.limit ? Fate::pending : Fate::undecided);
  }

 private:
  FS_INLINE static void move(State& orbit, int& m, int to) {
    orbit.n_less_m += m - to;
    m = to;
  }

  FS_INLINE bool is_outside(C w, int w_key) const { return w_key >= surely_inside && ending.is_outside(w); }

  // The hot loop. A plain step is eight floating-point instructions; every test on it is an integer one.
  FS_INLINE bool narrow_steps(State& orbit, C& w, bool& needs_wide) const {
    const C c = narrow(orbit.c);
    C z = narrow(orbit.z);
    int m = orbit.m;
    C big_z = reference[m];
    bool outside = false;
    FS_NO_UNROLL
    for (int left = round_steps; left > 0; --left) {
      const Link link = jumps.links[m];
      C next = multiply_add(big_z + w, z, c);
      int length = 1;
      int z_key = finite_size_key(next);
      const int exponent = key_exponent<Real>(z_key);
      if (exponent < greater(link.z_limit, too_small)) {
        if (link.jump < Link::none) {
          if (link.jump == Link::rebase) z = w;
          move(orbit, m, link.jump == Link::rebase ? home : Link::loop - link.jump);
          big_z = reference[m];
          continue;
        }
        const int jump = jumps.longest(link.jump, exponent, orbit.c.exponent, length);
        if (jump != Link::none) {
          const JumpFactors<Wide<Real>> factors = jumps.factors[jump];
          const C from_c = factors.b.mantissa() * orbit.c.mantissa();
          next =
              multiply_add(narrow(factors.a), next, from_c * power_of_two<Real>(factors.b.exponent + orbit.c.exponent));
        }
        z_key = finite_size_key(next);
        needs_wide = lesser(exponent, key_exponent<Real>(z_key)) < too_small;
        if (needs_wide) break;
      }
      z = next;
      m += length;
      big_z = reference[m];
      w = big_z + z;
      const int w_key = finite_size_key(w);
      outside = is_outside(w, w_key);
      if (outside) break;
      if (w_key < z_key) {
        z = w;
        big_z = {0, 0};
        move(orbit, m, home);
      }
    }
    orbit.z = widen(z);
    orbit.m = m;
    return outside;
  }

  FS_INLINE bool wide_steps(State& orbit, C& narrow_w) const {
    Wide<Real>& z = orbit.z;
    Wide<Real> big_z = wide_reference[orbit.m];
    FS_NO_UNROLL
    for (int left = round_steps / 2; left > 0; --left) {
      const Link link = jumps.links[orbit.m];
      if (link.jump < Link::none) {
        if (link.jump == Link::rebase) z = big_z + z;
        move(orbit, orbit.m, link.jump == Link::rebase ? home : Link::loop - link.jump);
        big_z = wide_reference[orbit.m];
        continue;
      }
      z = multiply_add(Wide<Real>{big_z.re, big_z.im, big_z.exponent + 1} + z, z, orbit.c);
      const int exponent = z.exponent;
      int length = 1;
      const int jump = jumps.longest(link.jump, exponent, orbit.c.exponent, length);
      if (jump != Link::none) z = sum_of_products(jumps.factors[jump].a, z, jumps.factors[jump].b, orbit.c);
      orbit.m += length;
      big_z = wide_reference[orbit.m];
      // Z + z can be smaller than z only if Z is not much larger, and can be outside only if one of them is large.
      if (big_z.exponent <= z.exponent + 2) {
        const Wide<Real> w = big_z + z;
        if (w.exponent < z.exponent) {
          z = w;
          big_z = {};
          move(orbit, orbit.m, home);
        }
      }
      if (greater(big_z.exponent, z.exponent) + 2 >= key_exponent<Real>(surely_inside)) {
        narrow_w = narrow(big_z + z);
        if (ending.is_outside(narrow_w)) return true;
      }
      if (lesser(exponent, z.exponent) >= large_enough) break;
    }
    return false;
  }
};

}  // namespace fieldscope
