// How a perturbed orbit finds its way along a reference, and skips stretches of it.
//
// Capitals are the reference's values and lower case a pixel's offsets from them. A jump from index m takes one exact
// step, which gives z1, and then many at once as z = A z1 + B c. That holds while z1 and c are below its two limits.
// Jumps start at the reference's close passes by a critical point, where only an exact step will do.
#pragma once

#include "core/math/wide.h"

namespace fieldscope {

// One for each index of the reference.
struct alignas(8) Link {
  static constexpr int none = -1;
  static constexpr int rebase = -2;  // The reference ends here: go on from the home orbit's start.
  static constexpr int loop = -3;    // loop - k: the reference is exactly as it was at index k.

  int z_limit;  // As in the shortest jump from here. Lowest if there is none, highest at an end.
  int jump;
};

struct alignas(16) JumpLimits {
  int z_limit, c_limit;  // The exponents of z1 and c must be below these.
  int length;
  int longer;  // The next longer jump from the same index, or Link::none.
};

// z -> plain * z + mirrored * conj(z): any real-linear map of the plane.
template <class Real>
struct LinearMap {
  Wide<Real> plain, mirrored;

  FS_INLINE Wide<Real> operator()(Wide<Real> z) const { return sum_of_products(plain, z, mirrored, conjugate(z)); }
};

// Within a bit of the most that the map stretches.
template <class Real>
FS_INLINE float log2_length(const LinearMap<Real>& map) {
  return greater(log2_length(map.plain), log2_length(map.mirrored));
}

template <class Real>
struct LinearJump {
  LinearMap<Real> a, b;
};

// z = A z1 (1 + bend z1) + B c. The second-order term lets z1 be the square root of what a linear jump allows.
template <class Real>
struct QuadraticJump {
  Wide<Real> a, b, bend;
};

template <class Factors>
struct JumpTable {
  const Link* links;
  const JumpLimits* limits;
  const Factors* factors;

  // The longest valid jump among `first` and those longer, with its length; or Link::none if that is under
  // `least_length`. Limits only shrink with length.
  FS_INLINE int longest(int first, int z_exponent, int c_exponent, int& length, int least_length) const {
    int found = Link::none;
    for (int jump = first; jump != Link::none;) {
      const JumpLimits candidate = limits[jump];
      if (z_exponent >= candidate.z_limit || c_exponent >= candidate.c_limit) break;
      if (candidate.length >= least_length) {
        found = jump;
        length = candidate.length;
      }
      jump = candidate.longer;
    }
    return found;
  }
};

// Pixels' offsets from the reference point.
struct OffsetView {
  Complex<double> per_u, per_v;  // Times 2^exponent.
  double reference_u, reference_v;
  int exponent;
  bool is_julia;

  template <class Real>
  FS_INLINE Wide<Real> offset(float u, float v) const {
    return wide_cast<Real>(widen(per_u * (u - reference_u) + per_v * (v - reference_v), exponent));
  }
};

}  // namespace fieldscope
