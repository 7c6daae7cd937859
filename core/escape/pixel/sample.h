// What became of one orbit. A picture's field is an array of these.
#pragma once

#include "core/math/complex.h"
#include "core/math/fast_log.h"
#include "core/math/float_pair.h"

namespace fieldscope {

enum class Fate : u16 {
  pending,  // Zero, so that clearing memory clears a field.
  escaped,
  converged,  // To a fixed point.
  trapped,    // Shown never to escape.
  undecided,  // Still going at the iteration limit.
  glitched,   // Perturbation lost it; it needs a nearer reference.
};

// A long count borrows the ten lowest bits of the fraction, and from 2^40 those of the tone too, so that a sample stays
// eight bytes. Readers may ignore that; to change either, make a new sample.
struct alignas(8) EscapeSample {
  static constexpr int tones = 1 << 13;
  static constexpr u64 least_long_count = u64(1) << 31;

  u32 packed_count;  // A long one has its top bit set, and the next if it borrows from the tone.
  u16 fraction;      // In 65536ths. count + fraction is continuous across the picture.
  Fate fate : 3;
  u16 tone : 13;  // The stripe or trap value if there is one. Else, if converged, a hue that tells fixed points apart.

  EscapeSample() = default;
  // GCC cannot brace-initialise an aggregate's scoped-enum bit-field.
  FS_INLINE EscapeSample(u64 n, u16 part, Fate end, u16 shade)
      : packed_count(u32(n)), fraction(part), fate(end), tone(shade) {
    if (n < least_long_count) return;
    const auto top = u32(n >> 40);
    packed_count |= 3U << 30;
    fraction = u16((part & ~borrowed) | (u32(n >> 30) & borrowed));
    if (top == 0) packed_count ^= 1U << 30;
    if (top != 0) tone = u16((shade & ~borrowed) | top);
  }

  // Escaped: the first n with |z_n| > R. Converged: when it arrived. Glitched: how badly. Else its period, or 0.
  FS_INLINE u64 count() const {
    if (packed_count < least_long_count) return packed_count;
    const u32 top = packed_count >> 30 == 3 ? tone & borrowed : 0;
    return u64(top << 10 | (fraction & borrowed)) << 30 | (packed_count & ~(3U << 30));
  }

 private:
  static constexpr u32 borrowed = (1 << 10) - 1;
};

FS_INLINE bool has_ended(EscapeSample sample) { return sample.fate == Fate::escaped || sample.fate == Fate::converged; }
FS_INLINE EscapeSample sample_of(Fate fate) { return {0, 0, fate, 0}; }

// How far from `before` to `after` the level `crossing` lies, on a logarithmic scale. The arguments are themselves
// logarithms, so this is exact for any power of z, and continuous for any map.
FS_INLINE u16 crossing_fraction(float before, float crossing, float after) {
  const auto level = [](float value) { return fast_log2(fmaxf(value, 0.25F)); };
  const float start = level(before);
  const float rise = fmaxf(level(after) - start, 1e-6F);
#if defined(__CUDA_ARCH__)
  const float share = __fdividef(level(crossing) - start, rise);
#else
  const float share = (level(crossing) - start) / rise;
#endif
  return u16(clamped(share, 0.0F, 1.0F) * 65535);
}

// A program's condition at one point of an orbit.
struct StopTest {
  bool holds;
  float nearness;  // From -1 to 1, passing 0 where the condition starts to hold.

  // A tape gives the two as the parts of one number.
  template <class Real>
  FS_INLINE static StopTest from(Complex<Real> result) {
    return {result.re != 0, float(result.im)};
  }

  // log2 of the ratio of the two sides of the comparison.
  FS_INLINE float level() const { return fast_log2(fmaxf(1 + nearness, 1e-7F) / fmaxf(1 - nearness, 1e-7F)); }
};

// When an orbit counts as over.
struct Ending {
  // Orbits that are iterated directly count in 32 bits, and overshoot their limit a little.
  static constexpr u32 highest_direct_limit = 4'000'000'000;

  u64 limit;
  u32 direct_limit;
  double radius_squared;
  float radius_squared_as_float, inverse_radius, log2_radius_squared;
  bool detect_interior;
  int inner_float_key, inner_double_key;
  bool tests_start = true;
  bool overflow_escapes = true;  // Else it is taken that the orbit never stops.

  template <class Real>
  FS_INLINE bool is_outside(Complex<Real> z) const {
    // Written so that NaN is outside.
    return !(squared_length(z) <= (sizeof(Real) == sizeof(float) ? radius_squared_as_float : Real(radius_squared)));
  }

  FS_INLINE bool is_outside(Complex<FloatPair> z) const { return is_outside(complex_cast<float>(z)); }

  // A point whose size_key is below this is surely inside.
  template <class Real>
  FS_INLINE int inner_key() const {
    return has_float_range<Real> ? inner_float_key : inner_double_key;
  }

  // log2 |z|^2, scaled on the way so that the square of anything near the radius fits a float.
  FS_INLINE float level_of(Complex<float> z) const {
    const float scaled = squared_length(z * inverse_radius);
    return fast_log2(scaled < 1e38F ? greater(scaled, 1e-37F) : 1e38F) + log2_radius_squared;
  }

  FS_INLINE EscapeSample escaped(u64 count, float level_before, float level) const {
    if (count > limit) return sample_of(Fate::undecided);  // Orbits check the limit only now and then.
    return {count, crossing_fraction(level_before, log2_radius_squared, level), Fate::escaped, 0};
  }

  FS_INLINE EscapeSample escaped_at_once(Complex<float> z) const { return escaped(0, level_of({0, 0}), level_of(z)); }

  FS_INLINE EscapeSample stopped(u64 count, StopTest before, StopTest test) const {
    if (count > limit) return sample_of(Fate::undecided);
    const float short_by = fmaxf(-before.level(), 0), past_by = fmaxf(test.level(), 1e-6F);
    return {count, u16(short_by / (short_by + past_by) * 65535), Fate::escaped, 0};
  }

  FS_INLINE EscapeSample overflowed(u64 count) const {
    return overflow_escapes ? stopped(count, {}, {}) : sample_of(Fate::trapped);
  }

  // For z^2+c the point before is not needed: its square is z - c.
  FS_INLINE EscapeSample escaped_quadratic(u64 count, Complex<float> z, Complex<float> c) const {
    return escaped(count, level_of(z - c) / 2, level_of(z));
  }
};

// Brent's cycle search: keep a point, and replace it whenever the count of rounds is a power of two. An orbit that
// meets it again exactly repeats for ever in this arithmetic, so stopping there cannot change a count.
FS_INLINE bool is_anchor_round(u32 round) { return (round & (round - 1)) == 0; }
FS_INLINE bool passes_power_of_two(u32 from, u32 to) { return (from ^ to) > from; }

}  // namespace fieldscope
