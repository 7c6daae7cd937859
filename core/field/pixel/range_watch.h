// Notices when a field in floats leaves their range, if only in one pixel, so that it can be redone in doubles.
#pragma once

#include "core/formula/pixel/op.h"
#include "core/math/complex.h"

namespace fieldscope {

// Only the functions that grow or shrink fast are watched, with room left for a product of their values. The cheap
// operations stay cheap, and overflow in those is broad enough for floats_suffice to find.
struct RangeWatch {
  static constexpr float largest = 0x1p63F;

  u32* alarm = nullptr;  // Set to 1.
  float smallest = 0;    // Of a decaying function. Left at 0 if it would do no harm by vanishing.

  FS_INLINE static constexpr bool decays(Op op) { return op == Op::exp || op == Op::erfc || op == Op::gamma; }
  FS_INLINE static constexpr bool grows(Op op) {
    return decays(op) || op == Op::expm1 || op == Op::sinh || op == Op::cosh || op == Op::power ||
           op == Op::power_int || op == Op::power_ratio || op == Op::zeta || op == Op::besselj || op == Op::bessely ||
           op == Op::polygamma || op == Op::binomial;
  }

  template <Op op>
  FS_INLINE void check(float value) const {
    if constexpr (grows(op)) check_size(fabs(value), decays(op));
  }

  template <Op op>
  FS_INLINE void check(Complex<float> value) const {
    if constexpr (grows(op) || op == Op::sin || op == Op::cos || op == Op::sinc || op == Op::erf)
      check_size(larger_part(value), decays(op));
  }

  template <Op op, class Double>
  FS_INLINE void check(Double /*value*/) const {}

 private:
  FS_INLINE void check_size(float size, bool can_vanish) const {
    if (!(size > largest || (can_vanish && size < smallest)) || alarm == nullptr) return;
#if defined(__CUDA_ARCH__)
    *alarm = 1;
#else
    __atomic_store_n(alarm, 1, __ATOMIC_RELAXED);
#endif
  }
};

}  // namespace fieldscope
