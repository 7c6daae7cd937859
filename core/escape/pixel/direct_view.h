// The view in hardware numbers, for zooms at which those still tell pixels apart.
#pragma once

#include "core/math/complex.h"
#include "core/math/float_pair.h"

namespace fieldscope {

template <class Real>
struct DirectView {
  Complex<Real> center, per_u, per_v;
  Complex<Real> julia_c;
  bool is_julia;

  FS_INLINE Complex<Real> point(float u, float v) const {
    return {multiply_add(per_u.re, Real(u), multiply_add(per_v.re, Real(v), center.re)),
            multiply_add(per_u.im, Real(u), multiply_add(per_v.im, Real(v), center.im))};
  }
};

}  // namespace fieldscope
