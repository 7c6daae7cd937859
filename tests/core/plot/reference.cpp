#include "reference.h"

#include <cmath>
#include <map>

namespace fieldscope {
namespace {

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using Binary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
using Comparison = int (*)(mpfr_srcptr, mpfr_srcptr);

const std::map<Op, Unary> unary{
    {Op::negate, mpfr_neg},       {Op::square, mpfr_sqr},     {Op::sqrt, mpfr_sqrt},       {Op::cbrt, mpfr_cbrt},
    {Op::exp, mpfr_exp},          {Op::log, mpfr_log},        {Op::sin, mpfr_sin},         {Op::cos, mpfr_cos},
    {Op::tan, mpfr_tan},          {Op::asin, mpfr_asin},      {Op::acos, mpfr_acos},       {Op::atan, mpfr_atan},
    {Op::sinh, mpfr_sinh},        {Op::cosh, mpfr_cosh},      {Op::tanh, mpfr_tanh},       {Op::asinh, mpfr_asinh},
    {Op::acosh, mpfr_acosh},      {Op::atanh, mpfr_atanh},    {Op::erf, mpfr_erf},         {Op::gamma, mpfr_gamma},
    {Op::erfc, mpfr_erfc},        {Op::log1p, mpfr_log1p},    {Op::expm1, mpfr_expm1},     {Op::abs, mpfr_abs},
    {Op::floor, mpfr_rint_floor}, {Op::ceil, mpfr_rint_ceil}, {Op::round, mpfr_rint_round}};
const std::map<Op, Binary> binary{{Op::add, mpfr_add},    {Op::subtract, mpfr_sub}, {Op::multiply, mpfr_mul},
                                  {Op::divide, mpfr_div}, {Op::power, mpfr_pow},    {Op::min, mpfr_min},
                                  {Op::max, mpfr_max},    {Op::atan2, mpfr_atan2},  {Op::hypot, mpfr_hypot}};
const std::map<Op, Comparison> comparisons{{Op::less, mpfr_less_p},
                                           {Op::less_equal, mpfr_lessequal_p},
                                           {Op::equal, mpfr_equal_p},
                                           {Op::not_equal, mpfr_lessgreater_p}};

BigFloat number(double value) { return {value, reference_bits}; }

// By Taylor's series. Beyond its reach this signals an overflow, at which tests leave a point out.
BigFloat bessel_series(const BigFloat& order, const BigFloat& x) {
  if (std::abs(order.to_double()) > 40 || std::abs(x.to_double()) > 40) return mpfr_set_overflow(), x;
  BigFloat term = x * 0.5, sum = order + number(1);
  mpfr_pow(term.get(), term.get(), order.get(), MPFR_RNDN);
  mpfr_gamma(sum.get(), sum.get(), MPFR_RNDN);
  sum = term = term / sum;
  for (int k = 1; k < 35 + 2.5 * std::abs(x.to_double()) - std::min(order.to_double(), 0.0); ++k) {
    term = term * x * x / ((order + number(k)) * (-4.0 * k));
    sum = sum + term;
  }
  return sum;
}

BigFloat exact_bessel(Op op, const BigFloat& order, const BigFloat& x) {
  BigFloat result = number(0), sine = result;
  if (mpfr_integer_p(order.get()) && std::abs(order.to_double()) <= 500) {
    if (std::abs(x.to_double()) > (op == Op::besselj && order.to_double() == 0 ? 1e6 : 100))
      return mpfr_set_overflow(), x;
    (op == Op::besselj ? mpfr_jn : mpfr_yn)(result.get(), std::lround(order.to_double()), x.get(), MPFR_RNDN);
    return result;
  }
  if (op == Op::besselj) return bessel_series(order, x);
  mpfr_cospi(result.get(), order.get(), MPFR_RNDN);
  mpfr_sinpi(sine.get(), order.get(), MPFR_RNDN);
  if (std::abs(sine.to_double()) < 1e-30) mpfr_set_overflow();
  return (bessel_series(order, x) * result - bessel_series(order * -1.0, x)) / sine;
}

// By bisection, on the logarithm of its size so that a tiny one keeps its digits.
BigFloat exact_lambert(int branch, const BigFloat& x) {
  const auto image = [](const BigFloat& w) {
    BigFloat power = w;
    mpfr_exp(power.get(), w.get(), MPFR_RNDN);
    return w * power;
  };
  const bool is_negative = mpfr_sgn(x.get()) < 0;
  if (x < image(number(-1)) || (branch != 0 && !is_negative)) return number(NAN);
  if (mpfr_zero_p(x.get())) return x;
  const double sign = is_negative ? -1 : 1;
  BigFloat near = number(branch == 0 ? 1e-320 : 1), far = number(branch == 0 && is_negative ? 1 : 800), middle = near;
  for (int left = 80; left > 0; --left) {
    mpfr_sqrt(middle.get(), (near * far).get(), MPFR_RNDN);
    ((image(middle * sign) * sign < x * sign) == (branch == 0) ? near : far) = middle;
  }
  return middle * sign;
}

BigFloat exact_binomial(const BigFloat& n, const BigFloat& k) {
  if (std::abs(n.to_double()) > 1e6 || std::abs(k.to_double()) > 1000) return mpfr_set_overflow(), n;
  if (mpfr_integer_p(k.get())) {
    BigFloat product = number(mpfr_sgn(k.get()) < 0 ? 0 : 1);
    for (int j = 0; j < k.to_double(); ++j) product = product * (n - number(j)) / number(j + 1);
    return product;
  }
  const auto factorial = [](const BigFloat& a) {
    BigFloat value = a + number(1);
    if (mpfr_integer_p(value.get()) && mpfr_sgn(value.get()) <= 0) return number(INFINITY);
    mpfr_gamma(value.get(), value.get(), MPFR_RNDN);
    return value;
  };
  const BigFloat top = factorial(n);
  return mpfr_inf_p(top.get()) ? number(NAN) : top / factorial(k) / factorial(n - k);
}

// Of sinc or digamma, by differences.
BigFloat exact_derivative(Op op, int order, const BigFloat& x) {
  BigFloat result = x;
  const double size = std::abs(x.to_double());
  if (op == Op::polygamma && mpfr_sgn(x.get()) <= 0 && mpfr_integer_p(x.get())) return number(NAN);
  if (order > 0) {
    if (size > 1e15 || (size > 0 && size < 1e-15)) mpfr_set_overflow();
    const BigFloat step = number(0x1p-90);
    return (exact_derivative(op, order - 1, x + step) - exact_derivative(op, order - 1, x - step)) / (step * 2.0);
  }
  (op == Op::sinc ? mpfr_sin : mpfr_digamma)(result.get(), x.get(), MPFR_RNDN);
  return op != Op::sinc ? result : size == 0 ? number(1) : result / x;
}

BigFloat apply(const Node& node, const BigFloat& a, const BigFloat& b) {
  BigFloat result = number(NAN);
  if (comparisons.contains(node.op)) return number(comparisons.at(node.op)(a.get(), b.get()) != 0 ? 1 : 0);
  if (mpfr_nan_p(a.get()) || mpfr_nan_p(b.get())) return result;
  mpfr_clear_divby0();
  if (unary.contains(node.op)) unary.at(node.op)(result.get(), a.get(), MPFR_RNDN);
  if (binary.contains(node.op)) binary.at(node.op)(result.get(), a.get(), b.get(), MPFR_RNDN);
  if (int sign = 0; node.op == Op::lgamma) mpfr_lgamma(result.get(), &sign, a.get(), MPFR_RNDN);
  if (node.op == Op::zeta && std::abs(a.to_double()) > 300) return mpfr_set_overflow(), a;
  if (node.op == Op::zeta) {
    result = BigFloat(0.0, 80);  // More bits would take long.
    mpfr_zeta(result.get(), a.get(), MPFR_RNDN);
    mpfr_prec_round(result.get(), reference_bits, MPFR_RNDN);
  }
  if (node.op == Op::besselj || node.op == Op::bessely) result = exact_bessel(node.op, a, b);
  if (node.op == Op::lambertw) result = exact_lambert(node.integer, a);
  if (node.op == Op::binomial) result = exact_binomial(a, b);
  if (node.op == Op::sinc || node.op == Op::polygamma) result = exact_derivative(node.op, node.integer, a);
  if (node.op == Op::both) result = a * b;
  if (node.op == Op::either) result = a < b ? b : a;
  if (node.op == Op::sign) result = number(mpfr_sgn(a.get()));
  if (node.op == Op::power_int || node.op == Op::power_ratio) {
    mpfr_rootn_ui(result.get(), a.get(), node.denominator, MPFR_RNDN);
    mpfr_pow_si(result.get(), result.get(), node.integer, MPFR_RNDN);
  }
  if (node.op == Op::mod) {
    mpfr_fmod(result.get(), a.get(), b.get(), MPFR_RNDN);
    if (mpfr_sgn(result.get()) * mpfr_sgn(b.get()) < 0) result = result + b;
  }
  // Real numbers have one zero, and no value at a pole.
  return mpfr_divby0_p() ? number(NAN) : mpfr_zero_p(result.get()) ? number(0) : result;
}

}  // namespace

BigFloat reference_value(const Graph& graph, NodeId root, const BigFloat& x, const BigFloat& y) {
  const Node& node = graph[root];
  const auto operand = [&](NodeId id) { return id == no_node ? number(0) : reference_value(graph, id, x, y); };
  BigFloat result = number(1);
  switch (node.op) {
    case Op::variable: return node.is(Variable::x) ? x : y;
    case Op::constant: return {graph.constants()[node.integer], reference_bits};
    case Op::pi: mpfr_const_pi(result.get(), MPFR_RNDN); return result;
    case Op::euler: return apply({.op = Op::exp}, result, result);
    case Op::undefined: return number(NAN);
    case Op::select: return operand(operand(node.a).to_double() != 0 ? node.b : node.c);
    default: return apply(node, operand(node.a), operand(node.b));
  }
}

}  // namespace fieldscope
