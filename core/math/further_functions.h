// Lambert's W, sinc and the binomial coefficient, of complex numbers.
#pragma once

#include "core/math/special_functions.h"

namespace fieldscope {

constexpr double inverse_e = 0.36787944117144232160;
constexpr int longest_binomial_product = 1024;

// A branch's cut takes its values from above. Branches 0 and -1 are real from -1/e on, the second as far as 0.
template <class Real>
FS_OUTLINE Complex<Real> lambert_w(int branch, Complex<Real> z) {
  using C = Complex<Real>;
  const C one{1, 0};
  if (z.re == 0 && z.im == 0) return {branch == 0 ? 0 : -infinity<Real>(), 0};
  const C from_branch_point{z.re + Real(inverse_e), z.im + Real(0)};
  const C root = complex_sqrt(from_branch_point * Real(2 / inverse_e)) * Real(branch == 0 ? 1 : -1);
  const bool reaches_branch_point = branch == 0 || branch == (z.im < 0 ? 1 : -1);
  C w = complex_log(z) + C{0, Real(2 * half_turn) * Real(branch)};
  if (reaches_branch_point && larger_part(from_branch_point) < Real(0.25)) {
    w = root * (one - root * (C{Real(1.0 / 3), 0} - root * Real(11.0 / 72))) - one;
    if (larger_part(root) < Real(sizeof(Real) == 4 ? 0x1p-5 : 0x1p-12)) return w;
  } else if (branch == 0 && larger_part(z) < 100) {
    w = larger_part(z) < Real(0.1) ? z * (one - z) : complex_log(one + root * Real(2.0 / 3)) * Real(1.5) - one;
  } else {
    w = w - complex_log(w);
  }
  if (z.im == 0 && from_branch_point.re >= 0 && (branch == 0 || (branch == -1 && z.re < 0))) w.im = 0;
  // Halley's method on w - z e^-w. The exponential comes in halves, which cannot overflow.
  FS_NO_UNROLL for (int left = 10; left > 0; --left) {
    const C half = complex_exp(w * Real(-0.5)), excess = w - z * half * half;
    const C step = excess / (w + one - (w + C{2, 0}) * excess / (w + one) * Real(0.5));
    w = w - step;
    if (!(larger_part(step) > Real(sizeof(Real) == 4 ? 0x1p-14 : 0x1p-30) * larger_part(w))) break;
  }
  return w;
}

// A derivative of sin(z)/z. They obey z f_n + n f_(n-1) = sin_n(z), which is stable upward while n < |z|.
template <class Real>
FS_OUTLINE Complex<Real> complex_sinc(int order, Complex<Real> z) {
  using C = Complex<Real>;
  const C sine = complex_sin(z), cosine = order == 0 ? sine : complex_cos(z);
  const auto sine_derivative = [=](int n) { return (n % 2 == 0 ? sine : cosine) * Real(n % 4 < 2 ? 1 : -1); };
  if (order == 0) return z.re == 0 && z.im == 0 ? C{1, 0} : sine / z;
  C value{0, 0};
  if (length(z) > Real(order)) {
    FS_NO_UNROLL for (int n = 0; n <= order; ++n) value = (sine_derivative(n) - value * Real(n)) / z;
  } else {
    FS_NO_UNROLL for (int n = 3 * order + 20; n > order; --n) value = (sine_derivative(n) - z * value) * (1 / Real(n));
  }
  return value;
}

template <class Real>
FS_INLINE bool is_whole(Complex<Real> a) {
  return a.im == 0 && a.re == floor(a.re);
}

// For a whole k it is the polynomial in n, and 0 if k is negative.
template <class Real>
FS_OUTLINE Complex<Real> complex_binomial(Complex<Real> n, Complex<Real> k) {
  using C = Complex<Real>;
  const C one{1, 0};
  if (isnan(n.re + n.im)) return {n.re + n.im, 0};
  const bool are_counts = is_whole(n) && n.re >= 0;
  if (is_whole(n - k) && (are_counts ? n.re - k.re < k.re : !is_whole(k))) k = n - k;
  if (is_whole(k) && k.re <= longest_binomial_product) {
    C product{Real(k.re >= 0), 0};
    FS_NO_UNROLL for (int count = 1; Real(count) <= k.re; ++count) {
      const Real j = Real(count);
      // Multiplying first keeps whole numbers exact.
      const bool is_large = larger_part(product) > Real(0x1p64);
      product = n.im == 0 ? C{is_large ? product.re / j * (n.re + 1 - j) : product.re * (n.re - (j - 1)) / j, 0}
                          : product * C{(n.re - (j - 1)) / j, n.im / j};
    }
    return product;
  }
  Real sign = 1;
  if (is_whole(n) && n.re < 0) {
    if (!is_whole(k)) return {infinity<Real>(), 0};
    n = k - n - one;
    sign = unit_in_half_turns(k.re).re;
  }
  const C value = complex_exp(complex_log_gamma(n + one) - complex_log_gamma(k + one) - complex_log_gamma(n - k + one));
  return {value.re * sign, n.im == 0 && k.im == 0 ? 0 : value.im};
}

}  // namespace fieldscope
