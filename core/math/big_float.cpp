#include "core/math/big_float.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>

namespace fieldscope {
namespace {

BigFloat apply(decltype(mpfr_add) operation, const BigFloat& a, const BigFloat& b) {
  BigFloat result(0.0, std::max(a.bits(), b.bits()));
  operation(result.get(), a.get(), b.get(), MPFR_RNDN);
  return result;
}

}  // namespace

void free_mpfr_caches_with_thread() {
  struct Caches {
    ~Caches() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const Caches caches;
}

BigFloat::BigFloat(double value, long bits) {
  free_mpfr_caches_with_thread();
  mpfr_init2(value_, bits);
  mpfr_set_d(value_, value, MPFR_RNDN);
}

BigFloat::BigFloat(const Decimal& value, long bits, mpfr_rnd_t rounding) {
  free_mpfr_caches_with_thread();
  mpfr_init2(value_, bits);
  mpfr_strtofr(value_, value.text().c_str(), nullptr, 10, rounding);
}

BigFloat::BigFloat(const BigFloat& other) {
  mpfr_init2(value_, other.bits());
  mpfr_set(value_, other.value_, MPFR_RNDN);
}

BigFloat::BigFloat(BigFloat&& other) noexcept {
  mpfr_init2(value_, MPFR_PREC_MIN);
  mpfr_swap(value_, other.value_);
}

BigFloat& BigFloat::operator=(BigFloat other) noexcept {
  mpfr_swap(value_, other.value_);
  return *this;
}

Decimal BigFloat::to_decimal(long significant_digits) const {
  mpfr_exp_t point = 0;
  const std::unique_ptr<char, decltype(&mpfr_free_str)> digits(
      mpfr_get_str(nullptr, &point, 10, std::max(significant_digits, 1L), value_, MPFR_RNDN), mpfr_free_str);
  std::string text = digits.get();
  text.insert(text.starts_with('-') ? 1 : 0, ".");
  return Decimal::parse(text + "e" + std::to_string(point));
}

double BigFloat::log2_magnitude() const {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, value_, MPFR_RNDN);
  return std::log2(std::abs(mantissa)) + static_cast<double>(exponent);
}

BigFloat BigFloat::times_power_of_two(long exponent) const {
  BigFloat result = *this;
  mpfr_mul_2si(result.value_, value_, exponent, MPFR_RNDN);
  return result;
}

BigFloat operator+(const BigFloat& a, const BigFloat& b) { return apply(mpfr_add, a, b); }
BigFloat operator-(const BigFloat& a, const BigFloat& b) { return apply(mpfr_sub, a, b); }
BigFloat operator*(const BigFloat& a, const BigFloat& b) { return apply(mpfr_mul, a, b); }
BigFloat operator/(const BigFloat& a, const BigFloat& b) { return apply(mpfr_div, a, b); }

BigFloat two_to_the(double exponent) {
  BigFloat power(exponent, 64);
  mpfr_exp2(power.get(), power.get(), MPFR_RNDN);
  return power;
}

}  // namespace fieldscope
