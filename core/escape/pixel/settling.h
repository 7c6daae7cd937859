// Notices an orbit coming to rest on a fixed point, as in Newton's method.
#pragma once

#include "core/escape/pixel/sample.h"
#include "core/math/complex_functions.h"

namespace fieldscope {

class Settling {
 public:
  // An orbit has arrived once its squared step is below 2^-arrival_level. It is the same for every number type, so
  // that colours stay put when the type changes.
  static constexpr float arrival_level = 22;

  // Takes step number `count`, from `before` to `z`. True once the steps have shrunk to rounding error.
  template <class Real>
  FS_INLINE bool follow(u64 count, Complex<Real> before, Complex<Real> z) {
    constexpr float arrival = 1.0F / (1 << int(arrival_level));
    constexpr float rest = sizeof(Real) == sizeof(float) ? 1e-12F : 1e-26F;
    const float size = greater(1.0F, float(squared_length(z)));
    const auto step = float(squared_length(z - before));
    const bool shrank = step < last_step_;
    if (!(step <= arrival * size && size < 1e30F)) {
      arrived_ = 0;
    } else if (arrived_ == 0) {
      arrived_ = u32(lesser<u64>(count, Ending::highest_direct_limit));
      fraction_ = crossing_fraction(level(last_step_ / size), arrival_level, level(step / size));
    }
    last_step_ = step;
    return shrank && count > 1 && step < rest * size && arrived_ != 0;
  }

  // For an orbit that ends at `z` without escaping.
  FS_INLINE EscapeSample result(Complex<float> z, Fate unless_arrived) const {
    if (arrived_ == 0) return sample_of(unless_arrived);
    // Measured from a point off the axes, so that a root at 0 has a direction and real roots differ.
    const Complex<float> seen = z - Complex<float>{0.07F, 0.11F};
    const float turns = argument(seen) / float(2 * half_turn) + 0.2F * fast_log2(1 + squared_length(seen));
    return {arrived_, u16(fraction_), Fate::converged,
            u16(int(turns * EscapeSample::tones) & (EscapeSample::tones - 1))};
  }

 private:
  FS_INLINE static float level(float squared_step) { return -fast_log2(greater(squared_step, 1e-37F)); }

  float last_step_ = 1;
  u32 arrived_ = 0, fraction_ = 0;
};

}  // namespace fieldscope
