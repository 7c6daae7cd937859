#include "support/exact_functions.h"

#include <cmath>
#include <vector>

namespace fieldscope {
namespace {

constexpr mpc_rnd_t nearest = MPC_RNDNN;

BigFloat pi_with(long bits) {
  BigFloat pi(0.0, bits);
  mpfr_const_pi(pi.get(), MPFR_RNDN);
  return pi;
}

// B_2k / (2k (2k - 1)), which is 2 (2k - 2)! zeta(2k) / (2 pi)^2k with alternating signs.
const std::vector<BigFloat>& stirling_coefficients() {
  static const auto all = [] {
    constexpr long bits = 256;
    const BigFloat turn = pi_with(bits) * 2;
    BigFloat factor = BigFloat(2, bits) / (turn * turn), zeta = factor;
    std::vector<BigFloat> coefficients;
    for (unsigned k = 2; k <= 24; k += 2) {
      mpfr_zeta_ui(zeta.get(), k, MPFR_RNDN);
      coefficients.push_back(factor * zeta);
      factor = factor * -double(k * (k - 1)) / (turn * turn);
    }
    return coefficients;
  }();
  return all;
}

// Taylor's series, with as many more bits as its terms cancel. Gives erf(z) - offset.
void erf_less(mpc_ptr result, mpc_srcptr z, unsigned offset) {
  const double size = std::hypot(mpfr_get_d(mpc_realref(z), MPFR_RNDN), mpfr_get_d(mpc_imagref(z), MPFR_RNDN));
  const long bits = mpc_get_prec(result) + long(3 * size * size);
  BigComplex term(bits), sum(bits), square(bits), part(bits);
  mpc_set(term.get(), z, nearest);
  mpc_sqr(square.get(), z, nearest);
  mpc_neg(square.get(), square.get(), nearest);
  for (unsigned k = 0; k < 50 + unsigned(5 * size * size); ++k) {
    mpc_div_ui(part.get(), term.get(), 2 * k + 1, nearest);
    mpc_add(sum.get(), sum.get(), part.get(), nearest);
    mpc_mul(term.get(), term.get(), square.get(), nearest);
    mpc_div_ui(term.get(), term.get(), k + 1, nearest);
  }
  BigFloat half_root_pi = pi_with(bits) * 0.25;
  mpfr_sqrt(half_root_pi.get(), half_root_pi.get(), MPFR_RNDN);
  mpc_div_fr(sum.get(), sum.get(), half_root_pi.get(), nearest);
  mpc_sub_ui(result, sum.get(), offset, nearest);
}

}  // namespace

// Stirling's series far to the right, less the principal logarithm of each factor on the way there.
int exact_log_gamma(mpc_ptr result, mpc_srcptr z, mpc_rnd_t /*rounding*/) {
  const long bits = mpc_get_prec(result);
  BigComplex at(bits), sum(bits), term(bits), factor(bits);
  mpc_set(at.get(), z, nearest);
  for (; mpfr_cmp_ui(at.re(), 40) < 0; mpc_add_ui(at.get(), at.get(), 1, nearest)) {
    mpc_log(term.get(), at.get(), nearest);
    mpc_sub(sum.get(), sum.get(), term.get(), nearest);
  }
  mpc_log(term.get(), at.get(), nearest);
  mpc_sub_fr(factor.get(), at.get(), BigFloat(0.5, bits).get(), nearest);
  mpc_fma(sum.get(), factor.get(), term.get(), sum.get(), nearest);
  mpc_sub(sum.get(), sum.get(), at.get(), nearest);
  BigFloat log_turn = pi_with(bits) * 2;
  mpfr_log(log_turn.get(), log_turn.get(), MPFR_RNDN);
  mpc_add_fr(sum.get(), sum.get(), (log_turn * 0.5).get(), nearest);
  mpc_ui_div(factor.get(), 1, at.get(), nearest);
  mpc_sqr(at.get(), factor.get(), nearest);
  for (const BigFloat& coefficient : stirling_coefficients()) {
    mpc_mul_fr(term.get(), factor.get(), coefficient.get(), nearest);
    mpc_add(sum.get(), sum.get(), term.get(), nearest);
    mpc_mul(factor.get(), factor.get(), at.get(), nearest);
  }
  return mpc_set(result, sum.get(), nearest);
}

int exact_gamma(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding) {
  exact_log_gamma(result, z, rounding);
  return mpc_exp(result, result, rounding);
}

int exact_erf(mpc_ptr result, mpc_srcptr z, mpc_rnd_t /*rounding*/) {
  erf_less(result, z, 0);
  return 0;
}

int exact_erfc(mpc_ptr result, mpc_srcptr z, mpc_rnd_t rounding) {
  erf_less(result, z, 1);
  return mpc_neg(result, result, rounding);
}

}  // namespace fieldscope
