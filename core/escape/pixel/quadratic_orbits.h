// z^2+c in floats, float pairs or doubles: the tuned path.
//
// It needs R >= max(2, |c|) or z0 = 0 with R >= 2. An escaped orbit then never returns, so it is enough to test after
// a block of steps and replay the one block that escaped.
#pragma once

#include "core/escape/pixel/direct_view.h"
#include "core/escape/pixel/map_code.h"
#include "core/escape/pixel/sample.h"

namespace fieldscope {

template <class Real>
struct QuadraticOrbits {
  static constexpr int block_steps = 16;
  static constexpr int round_steps = 64;
  // Once a warp has only old orbits, few will end soon; testing those every 16 steps is 6% slower.
  static constexpr int long_block_steps = 64;
  static constexpr int long_round_steps = 512;
  static constexpr int rounds_per_clock_check = 4;
  static constexpr int blocks_per_multiprocessor = 4;
  static constexpr int idle_lanes_worth_refilling = 12;
  static constexpr bool may_glitch = false;

  using C = Complex<Real>;

  struct State {
    C z, c, anchor;
    u32 n;
  };

  DirectView<Real> view;
  Ending ending;

  FS_INLINE State start(float u, float v) const {
    const C point = view.point(u, v);
    if (view.is_julia) return {point, view.julia_c, point, 0};
    return {{Real(0.0F), Real(0.0F)}, point, {Real(0.0F), Real(0.0F)}, 0};
  }

  FS_INLINE EscapeSample advance(State& orbit) const {
    if (orbit.n == 0 && is_known_interior(orbit)) return sample_of(Fate::trapped);
    const Lanes lanes;
    const u32 first = orbit.n;
    bool inside = true;
    if (lanes.all(first >= long_round_steps)) {
      const u32 end = lesser(first + long_round_steps, ending.direct_limit);
      while (inside && orbit.n < end) inside = stays_inside<long_block_steps>(orbit);
    } else {
      inside = stays_inside<block_steps>(orbit);
    }
    lanes.rejoin();
    if (inside) return end_round(orbit, first);
    for (int replayed = 0; replayed < long_block_steps && !ending.is_outside(orbit.z); ++replayed) {
      orbit.z = step(orbit.z, orbit.c);
      ++orbit.n;
    }
    return escaped(orbit);
  }

  FS_INLINE EscapeSample escaped(const State& orbit) const {
    return ending.escaped_quadratic(orbit.n, complex_cast<float>(orbit.z), complex_cast<float>(orbit.c));
  }

  FS_INLINE EscapeSample end_round(State& orbit, u32 first) const {
    if (ending.detect_interior) {
      if (orbit.z.re == orbit.anchor.re && im_repeats(orbit.z.im, orbit.anchor.im)) return sample_of(Fate::trapped);
      if (passes_power_of_two(first, orbit.n)) orbit.anchor = orbit.z;
    }
    return sample_of(orbit.n < ending.direct_limit ? Fate::pending : Fate::undecided);
  }

  FS_INLINE bool is_known_interior(const State& orbit) const {
    return !view.is_julia && ending.detect_interior && is_in_largest_components(complex_cast<float>(orbit.c));
  }

  FS_INLINE void write_notes(const State& /*orbit*/, EscapeSample /*sample*/, float* /*notes*/) const {}
  FS_INLINE void prepare_to_park(State& /*orbit*/) const {}

 private:
  FS_INLINE static C step(C z, C c) {
    return {multiply_add(z.re, z.re, multiply_add(-z.im, z.im, c.re)), multiply_add(scaled(z.re, 2), z.im, c.im)};
  }

  // Seven instructions rather than eight, with the same bits: the first step leaves the imaginary part times -1/2, and
  // the second repairs that with the one doubling that it needs anyway. c_term is c's imaginary part times -1/2.
  FS_INLINE static C two_steps(C z, C c, Real c_term) {
    const Real re = multiply_add(z.re, z.re, multiply_add(-z.im, z.im, c.re));
    const Real shrunk_im = multiply_add(-z.re, z.im, c_term);
    const Real twice_im = scaled(shrunk_im, -4);
    return {multiply_add(re, re, multiply_add(twice_im, shrunk_im, c.re)), multiply_add(re, twice_im, c.im)};
  }

  // Takes round_steps steps, or stops before the block that escapes.
  template <int steps>
  FS_INLINE bool stays_inside(State& orbit) const {
    const Real c_term = scaled(orbit.c.im, -0.5F);
    FS_UNROLL
    for (int block = 0; block < round_steps / steps; ++block) {
      C z = orbit.z;
      FS_UNROLL
      for (int pair = 0; pair < steps / 2; ++pair) z = two_steps(z, orbit.c, c_term);
      if (ending.is_outside(z)) return false;
      orbit.z = z;
      orbit.n += steps;
    }
    return true;
  }

  // With a real c the imaginary part only ever decays, long after it has stopped affecting the real part.
  FS_INLINE static bool im_repeats(Real im, Real anchor) {
    return im == anchor || (fabsf(float(im)) < fabsf(float(anchor)) && fabsf(float(anchor)) < 1e-20F);
  }
};

}  // namespace fieldscope
