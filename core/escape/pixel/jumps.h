// How a perturbed orbit finds its way along a reference, and skips stretches of it.
//
// Capitals are the reference's values and lower case a pixel's offsets from them. A jump from index m takes one exact
// step, which gives z1, and then many at once as a polynomial of the second degree in z1, plus B c. That holds while z1
// and c are below its two limits. Jumps start at the reference's close passes by a critical point, where only an exact
// step will do.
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

// Of a complex-differentiable map: z = A z1 (1 + bend z1) + B c. The second-order term lets z1 be the square root of
// what a linear jump allows.
template <class Real>
struct SmoothJump {
  Wide<Real> a, b, bend;

  FS_INLINE Wide<Real> operator()(Wide<Real> z, Wide<Real> c) const {
    const Complex<Real> bent = bend.mantissa() * z.mantissa() * power_of_two<Real>(bend.exponent + z.exponent);
    const Complex<Real> mantissa = multiply_add(bent, z.mantissa(), z.mantissa());
    return sum_of_products(a, {mantissa.re, mantissa.im, z.exponent}, b, c);
  }

  // c may be too small for a hardware number when B c is not.
  FS_INLINE Complex<Real> operator()(Complex<Real> z, const Wide<Real>& c) const {
    const Complex<Real> from_c = b.mantissa() * c.mantissa() * power_of_two<Real>(b.exponent + c.exponent);
    return multiply_add(narrow(a), multiply_add(narrow(bend) * z, z, z), from_c);
  }
};

// Any real-linear map of the plane, by the images of 1 and i.
template <class Real>
struct LinearMap {
  Wide<Real> x, y;

  FS_INLINE Wide<Real> operator()(Wide<Real> z) const {
    return wide_sum(x.mantissa() * z.re, x.exponent + z.exponent, y.mantissa() * z.im, y.exponent + z.exponent);
  }
};

// Within half a bit of the most that the map stretches.
template <class Real>
FS_INLINE float log2_length(const LinearMap<Real>& map) {
  return greater(log2_length(map.x), log2_length(map.y));
}

// Of a folded map, between its folds: z = A(z1) + Q(z1, z1) + B(c), where Q is real-bilinear and symmetric.
template <class Real>
struct FoldedJump {
  LinearMap<Real> a, b;
  Wide<Real> xx, xy, yy;

  // Q(z, .), which is linear.
  FS_INLINE LinearMap<Real> curvature_along(Wide<Real> z) const {
    return {LinearMap<Real>{xx, xy}(z), LinearMap<Real>{xy, yy}(z)};
  }

  FS_INLINE Wide<Real> operator()(Wide<Real> z, Wide<Real> c) const { return a(z) + curvature_along(z)(z) + b(c); }

  FS_INLINE Complex<Real> operator()(Complex<Real> z, const Wide<Real>& c) const {
    const auto times = [](Wide<Real> factor, Real value, Complex<Real> sum) {
      const Real scaled =
          value * power_of_two<Real>(factor.exponent / 2) * power_of_two<Real>(factor.exponent - factor.exponent / 2);
      return Complex<Real>{fma(factor.re, scaled, sum.re), fma(factor.im, scaled, sum.im)};
    };
    const Complex<Real> along_x = times(xx, z.re, times(xy, z.im, narrow(a.x)));
    const Complex<Real> along_y = times(xy, z.re, times(yy, z.im, narrow(a.y)));
    return along_x * z.re + along_y * z.im + narrow(b(c));
  }
};

// log2 of how much a jump stretches z and c.
struct JumpGains {
  float z, c;
};

template <class Real>
struct JumpTable {
  const Link* links;
  const JumpLimits* limits;
  const void* factors;  // FoldedJumps if the map folds, else SmoothJumps.

  template <class Offset>
  FS_INLINE Offset apply(int jump, bool folds, Offset z, const Wide<Real>& c) const {
    return folds ? as<FoldedJump>(jump)(z, c) : as<SmoothJump>(jump)(z, c);
  }

  FS_INLINE JumpGains gains(int jump, bool folds) const {
    if (folds) return {log2_length(as<FoldedJump>(jump).a), log2_length(as<FoldedJump>(jump).b)};
    return {log2_length(as<SmoothJump>(jump).a), log2_length(as<SmoothJump>(jump).b)};
  }

  template <template <class> class Jump>
  FS_INLINE const Jump<Real>& as(int jump) const {
    return static_cast<const Jump<Real>*>(factors)[jump];
  }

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
