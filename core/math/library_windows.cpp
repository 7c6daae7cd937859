// Replaces the two functions of the C library that are not accurate enough for enclosures on Windows.
#include <mpfr.h>

#include <cmath>

// MinGW's own overflows for the smallest numbers, and loses its digits beside the function's zeros.
extern "C" double lgamma(double x) {
  constexpr long double least_sure = 0.01L;
  const long double wide = lgammal(x);
  if (!(std::abs(wide) < least_sure)) return static_cast<double>(wide);
  MPFR_DECL_INIT(value, 53);
  int sign = 0;
  mpfr_set_d(value, x, MPFR_RNDN);
  mpfr_lgamma(value, &sign, value, MPFR_RNDN);
  return mpfr_get_d(value, MPFR_RNDN);
}

extern "C" float lgammaf(float x) { return static_cast<float>(lgamma(static_cast<double>(x))); }

// Wine's gives NaN for the largest floats.
extern "C" float cbrtf(float x) { return static_cast<float>(cbrt(static_cast<double>(x))); }
