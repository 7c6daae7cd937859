// Works out an orbit's number by IndexRules, and the colour index for that.
#pragma once

#include "core/escape/pixel/sample.h"
#include "core/math/complex_functions.h"
#include "core/scene/pixel/indexing.h"

namespace fieldscope {

// Whether they may not jump over any point, nor stop early in a cycle.
FS_INLINE bool needs_every_point(const IndexRules& rules) {
  return rules.outside == OutsideRule::length || rules.outside == OutsideRule::last_near ||
         (rules.inside != InsideRule::fixed && rules.inside != InsideRule::top_count);
}

FS_INLINE bool needs_last_step(const IndexRules& rules) {
  return rules.inside == InsideRule::last_size || rules.inside == InsideRule::angle ||
         rules.inside == InsideRule::last_near || rules.inside == InsideRule::least_step;
}

// Else the count is enough.
FS_INLINE bool needs_tally(const IndexRules& rules) {
  return needs_every_point(rules) || rules.sectors > 0 || rules.biomorph_size > 0 ||
         (rules.outside != OutsideRule::count && rules.outside != OutsideRule::fixed);
}

struct OrbitNumber {
  static constexpr u32 largest = (1U << 28) - 1;

  u32 value;
  bool is_fixed;  // It is the index itself, whatever the ranges.

  FS_INLINE static OrbitNumber of(float value) { return {u32(fminf(fmaxf(value, 0), float(largest) / 2)), false}; }

  // By the count alone.
  FS_INLINE static OrbitNumber of(const IndexRules& rules, EscapeSample sample) {
    if (sample.fate != Fate::escaped) {
      const bool is_fixed = rules.inside == InsideRule::fixed;
      return {u32(is_fixed ? rules.inside_index : rules.top_count), is_fixed};
    }
    if (rules.outside == OutsideRule::fixed) return {u32(rules.outside_index), true};
    const i64 number = clamped<i64>(i64(sample.count()) + rules.count_shift, 1, largest);
    // The ranges end at the top count, and would give one colour to all that a higher limit reveals.
    return {u32(number), number > rules.top_count};
  }

  // A tallied sample holds it in place of its fraction and tone.
  FS_INLINE static OrbitNumber in(EscapeSample sample) {
    return {u32(sample.tone / 2) << 16 | sample.fraction, sample.tone % 2 != 0};
  }

  FS_INLINE EscapeSample put_in(EscapeSample sample) const {
    const u32 kept = lesser(value, largest);
    return {lesser(sample.count(), EscapeSample::least_long_count - 1), u16(kept), sample.fate,
            u16((kept >> 16) * 2 + (is_fixed ? 1 : 0))};
  }
};

// Points keep the orbit's own type: one that shrinks or settles soon passes what a float can tell apart.
template <class Real>
class IndexTally {
 public:
  FS_INLINE void begin(const IndexRules& rules, Complex<Real> z) {
    last_ = z;
    inside_ = {rules.inside == InsideRule::least_size || rules.inside == InsideRule::least_step ? Real(1e5) : 0, 0};
  }

  FS_INLINE void see(const IndexRules& rules, Complex<Real> z) {
    const Real size = squared_length(z);
    const bool is_near = size < Real(rules.proximity);
    outside_before_ = outside_;
    if (rules.outside == OutsideRule::length) outside_ += sqrtf(float(squared_length(z - last_)));
    if (rules.outside == OutsideRule::last_near && is_near) outside_ = float(size);
    last_ = z;
    // Orbits run a little past the limit.
    if (i64(++steps_) + rules.count_shift >= rules.top_count) return;
    if (rules.inside == InsideRule::least_size || rules.inside == InsideRule::least_step) {
      if (size < inside_.re) inside_ = {size, Real(steps_)};
    } else if (rules.inside == InsideRule::last_near) {
      if (is_near) inside_.re = size;
    } else if (rules.inside == InsideRule::cross) {
      const Real reach = fabs(Real(rules.proximity));
      if (inside_.re == 0) inside_ = {Real(fabs(z.re) < reach ? 2 : fabs(z.im) < reach ? 6 : 0), Real(steps_)};
    } else {
      inside_ = z;
    }
  }

  FS_INLINE OrbitNumber number(const IndexRules& rules, EscapeSample sample) const {
    // The step that escapes is too late to cross.
    const bool has_crossed = inside_.re != 0 && (sample.fate != Fate::escaped || inside_.im < Real(sample.count()));
    if (rules.inside == InsideRule::cross && has_crossed) {
      return OrbitNumber::of(float(rules.proximity > 0 ? inside_.re : inside_.im + Real(rules.count_shift)));
    }
    const OrbitNumber by_count = OrbitNumber::of(rules, sample);
    if (sample.fate != Fate::escaped) return inside_number(rules, by_count);
    const auto n = float(greater<i64>(i64(sample.count()) + rules.count_shift, 1));
    if (rules.outside == OutsideRule::potential) return potential(rules, n);
    if (rules.sectors > 0) {
      const float turns = float_argument(last_) / float(2 * half_turn);
      const int sector =
          lesser(int((turns < 0 ? turns + 1 : fmaxf(turns, 0)) * float(rules.sectors)), rules.sectors - 1);
      return {u32(sector + (rules.sectors < IndexRules::colours ? 1 : 0)), by_count.is_fixed};
    }
    if (lesser(fabs(last_.re), fabs(last_.im)) < Real(rules.biomorph_size)) {
      return {u32(rules.biomorph_index), by_count.is_fixed};
    }
    if (rules.outside == OutsideRule::count || rules.outside == OutsideRule::fixed) return by_count;
    const float value = truncf(outside_value(rules, n));
    const bool is_stray = rules.outside != OutsideRule::last_near && !(value >= 1 && value <= float(rules.top_count));
    return OrbitNumber::of(is_stray ? float(rules.stray_index) : value);
  }

 private:
  FS_INLINE static float float_argument(Complex<Real> z) {
    const Real size = greater(larger_part(z), least_normal<Real>());
    return argument(Complex<float>{float(z.re / size), float(z.im / size)});
  }

  FS_INLINE static float angle_of(const IndexRules& rules, Complex<Real> z) {
    return fabsf(float_argument(z)) * float(rules.angle_steps) / float(half_turn);
  }

  FS_INLINE static float share_of_proximity(const IndexRules& rules, float size) {
    return size * float(IndexRules::colours) / float(rules.proximity);
  }

  FS_INLINE OrbitNumber potential(const IndexRules& rules, float n) const {
    const float level = 2 * float(log_length(last_)) * exp2f(-(n + 2));
    const float height = float(rules.potential_top) - 1 - float(rules.potential_slope) * sqrtf(fmaxf(level, 0));
    return OrbitNumber::of(fminf(fmaxf(height, 1), IndexRules::colours - 1));
  }

  FS_INLINE float outside_value(const IndexRules& rules, float n) const {
    switch (rules.outside) {
      case OutsideRule::real: return n + 7 + truncf(float(last_.re));
      case OutsideRule::imaginary: return n + 7 + truncf(float(last_.im));
      case OutsideRule::sum: return n + truncf(float(last_.re + last_.im));
      case OutsideRule::ratio: return last_.im == 0 ? n : n * float(last_.re / last_.im);
      case OutsideRule::angle: return angle_of(rules, last_);
      case OutsideRule::length: return outside_before_;
      case OutsideRule::last_near: return share_of_proximity(rules, outside_before_);
      case OutsideRule::count:
      case OutsideRule::fixed:
      case OutsideRule::potential: break;
    }
    return n;
  }

  FS_INLINE OrbitNumber inside_number(const IndexRules& rules, OrbitNumber by_count) const {
    switch (rules.inside) {
      case InsideRule::least_size: return OrbitNumber::of(75 * sqrtf(float(inside_.re)));
      case InsideRule::least_step: return OrbitNumber::of(float(inside_.im) + float(rules.count_shift + 1));
      case InsideRule::last_size:
        return OrbitNumber::of(float(squared_length(inside_)) * float(rules.top_count >> 1) + 1);
      case InsideRule::angle: return OrbitNumber::of(angle_of(rules, inside_));
      case InsideRule::last_near: return OrbitNumber::of(share_of_proximity(rules, float(inside_.re)));
      case InsideRule::fixed:
      case InsideRule::top_count:
      case InsideRule::cross: break;
    }
    return by_count;
  }

  Complex<Real> last_{}, inside_{};
  float outside_ = 0, outside_before_ = 0;
  u32 steps_ = 0;
};

// The numbers from `first` up to the next range's.
struct IndexRange {
  u32 first, index;
  u32 stripe_width;  // If above 0, the index after takes every other stripe.
};

// `ranges` are in order, and the first starts at 0.
FS_INLINE int colour_index(OrbitNumber number, const IndexRange* ranges, int range_count) {
  u32 value = number.value;
  if (!number.is_fixed && range_count > 0) {
    int low = 0;
    for (int high = range_count; high - low > 1;) {
      const int middle = (low + high) / 2;
      (ranges[middle].first <= value ? low : high) = middle;
    }
    const IndexRange range = ranges[low];
    const u32 stripe = range.stripe_width > 0 ? (value - range.first) / range.stripe_width % 2 : 0;
    value = (range.index + stripe) % IndexRules::colours;
  }
  constexpr u32 last = IndexRules::colours - 1;
  return int(value > last ? (value - 1) % last + 1 : value);
}

}  // namespace fieldscope
