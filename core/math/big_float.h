// An MPFR number as a value.
#pragma once

#include <mpfr.h>

#include "core/math/decimal.h"

namespace fieldscope {

// MPFR keeps constants and scratch space for each thread. This has them freed when the calling thread ends.
void free_mpfr_caches_with_thread();

// The operators round to nearest at the larger of their operands' precisions. Hot loops call MPFR on get().
class BigFloat {
 public:
  BigFloat(double value, long bits);
  BigFloat(const Decimal& value, long bits, mpfr_rnd_t rounding = MPFR_RNDN);
  BigFloat(const BigFloat& other);
  BigFloat(BigFloat&& other) noexcept;
  BigFloat& operator=(BigFloat other) noexcept;
  ~BigFloat() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  mpfr_srcptr get() const { return value_; }
  long bits() const { return mpfr_get_prec(value_); }

  double to_double(mpfr_rnd_t rounding = MPFR_RNDN) const { return mpfr_get_d(value_, rounding); }
  Decimal to_decimal(long significant_digits) const;
  // Minus infinity for zero.
  double log2_magnitude() const;
  BigFloat times_power_of_two(long exponent) const;

  friend BigFloat operator+(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator-(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator*(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator/(const BigFloat& a, const BigFloat& b);
  friend BigFloat operator*(const BigFloat& a, double b) { return a * BigFloat(b, 53); }
  friend bool operator<(const BigFloat& a, const BigFloat& b) { return mpfr_less_p(a.value_, b.value_) != 0; }

 private:
  mpfr_t value_;
};

// For sizes far beyond the range of a double.
inline double log2_of(const Decimal& value) { return BigFloat(value, 64).log2_magnitude(); }
BigFloat two_to_the(double exponent);

}  // namespace fieldscope
