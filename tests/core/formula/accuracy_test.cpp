// Every function, as a field reads it, against MPFR and MPC: at huge, tiny and near-singular arguments, in floats and
// in doubles.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <functional>
#include <limits>

#include "core/field/accurate_forms.h"
#include "core/formula/formula.h"
#include "core/formula/pixel/complex_ops.h"
#include "core/formula/pixel/real_ops.h"
#include "core/formula/tape.h"
#include "support/exact_functions.h"

namespace fieldscope {
namespace {

using Long = std::complex<long double>;
using RealFunction = std::function<void(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>;
using ComplexFunction = std::function<void(mpc_ptr, mpc_srcptr, mpc_rnd_t)>;

constexpr long bits = 128;

template <class Function>
struct Case {
  const char* formula;
  Function exact;
  // An error may be so many epsilons of the value. If `sensitive`, also of what an epsilon of the argument changes.
  double epsilons = 4;
  bool sensitive = false;
  double largest_argument = infinity<double>();  // Beyond this the reference is too slow.
  bool takes_reciprocal = false;                 // That of a subnormal argument overflows.
};

template <class Arithmetic>
class Evaluator {
 public:
  using Value = Arithmetic::Value;

  explicit Evaluator(const char* text) : formula_(with_accurate_forms(parse_formula(text, Dialect::field))) {}

  Value operator()(Value argument) const {
    const Graph& graph = formula_.graph;
    return evaluate_nodes(Arithmetic(), graph, {&formula_.root, 1}, [&](const Node& node) {
      return node.op == Op::constant ? Arithmetic::number(graph.constants()[node.integer].to_double()) : argument;
    })[0];
  }

 private:
  Formula formula_;
};

template <class Real>
std::vector<Real> sizes() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> all{Limits::denorm_min() * 4096,  Limits::min() * 3,         std::sqrt(Limits::min()) / 3,
                        std::sqrt(Limits::max()) * 3, Limits::max() / Real(1.5), std::log(Limits::max()) + Real(0.2)};
  for (const double size :
       {1e-20, 1e-9, 1e-4, 0.1, 0.45, 0.7, 0.99, 1.2, 1.7, 2.6, 4.3, 6.4, 9.1, 25.3, 60.5, 170.3, 1e5, 1e18}) {
    all.push_back(Real(size));
  }
  return all;
}

// Zeros, poles and branch points.
constexpr double special_points[] = {1, -1, 2, -3, half_turn / 2, half_turn};

template <class Real>
std::vector<Real> real_arguments() {
  std::vector<Real> all;
  for (const Real size : sizes<Real>()) all.insert(all.end(), {size, -size});
  for (const double point : special_points) {
    for (const Real gap : {Real(1e-3), 4 * std::numeric_limits<Real>::epsilon()}) {
      all.insert(all.end(), {Real(point) + gap, Real(point) - gap});
    }
  }
  return all;
}

template <class Real>
std::vector<Complex<Real>> complex_arguments() {
  std::vector<Complex<Real>> all;
  for (const Real size : sizes<Real>()) {
    for (const double angle : {1e-6, 0.8, 1.57, 2.2, -3.14, -1.1}) all.push_back(unit_at_angle(Real(angle)) * size);
  }
  for (const double point : special_points) {
    for (const Real gap : {Real(0.2), Real(-1e-5), Real(1e-25)}) {
      const Complex<Real> near{Real(point) + gap, gap / 2};
      all.insert(all.end(), {near, times_i(near)});
    }
  }
  return all;
}

Long exact_value(const RealFunction& function, Long argument) {
  BigFloat in(0.0, bits), out = in;
  mpfr_set_ld(in.get(), argument.real(), MPFR_RNDN);
  function(out.get(), in.get(), MPFR_RNDN);
  return mpfr_get_ld(out.get(), MPFR_RNDN);
}

Long exact_value(const ComplexFunction& function, Long argument) {
  BigComplex in(bits), out(bits);
  mpc_set_ld_ld(in.get(), argument.real(), argument.imag(), MPC_RNDNN);
  function(out.get(), in.get(), MPC_RNDNN);
  return {mpfr_get_ld(out.re(), MPFR_RNDN), mpfr_get_ld(out.im(), MPFR_RNDN)};
}

template <class Real, class Function>
void expect_accurate(const Case<Function>& test, Long argument, Long got) {
  using Limits = std::numeric_limits<Real>;
  if (std::abs(argument) > test.largest_argument) return;
  if (test.takes_reciprocal && std::abs(argument) < Limits::min()) return;
  const Long exact = exact_value(test.exact, argument);
  const long double size = std::abs(exact), error = std::abs(got - exact);
  bool is_right = std::isnan(size)
                      ? std::isnan(got.real())
                      : size > Limits::max() && (std::isinf(std::abs(got)) || std::abs(got) > Limits::max());
  const auto is_within = [&](long double allowed) { return error <= test.epsilons * allowed + 4.0L * Limits::min(); };
  is_right = is_right || is_within(size * Limits::epsilon());
  if (!is_right && test.sensitive) {
    const long double change = std::abs(exact_value(test.exact, argument * (1.0L - Limits::epsilon())) - exact);
    is_right = is_within(size * Limits::epsilon() + change);
  }
  EXPECT_TRUE(is_right) << test.formula << " at " << argument << " is " << got << ", not " << exact << ": off by "
                        << error / size / Limits::epsilon() << " epsilons";
}

RealFunction of_reciprocal(const RealFunction& function) {
  return [=](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) { mpfr_ui_div(out, 1, x, mode), function(out, out, mode); };
}

RealFunction with_second(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), double second) {
  return [=](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) { function(out, x, BigFloat(second, bits).get(), mode); };
}

RealFunction real_root(unsigned degree, long exponent) {
  return [=](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_rootn_ui(out, x, degree, mode), mpfr_pow_si(out, out, exponent, mode);
  };
}

const std::vector<Case<RealFunction>>& real_cases() {
  const auto floored = [](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) {
    with_second(mpfr_fmod, 3)(out, x, mode);
    if (mpfr_sgn(out) < 0) mpfr_add_ui(out, out, 3, mode);
  };
  const auto log_gamma = [](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) {
    int sign = 0;
    mpfr_lgamma(out, &sign, x, mode);
    if (mpfr_sgn(x) < 0 && mpfr_integer_p(x)) mpfr_set_nan(out);
  };
  const auto acot = [](mpfr_ptr out, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_atan2(out, BigFloat(1, bits).get(), x, mode);
  };
  // clang-format off
  static const std::vector<Case<RealFunction>> all{
      {"sin x", mpfr_sin}, {"cos x", mpfr_cos}, {"tan x", mpfr_tan}, {"sec x", mpfr_sec}, {"csc x", mpfr_csc},
      {"cot x", mpfr_cot}, {"sinh x", mpfr_sinh}, {"cosh x", mpfr_cosh}, {"tanh x", mpfr_tanh}, {"sech x", mpfr_sech},
      {"csch x", mpfr_csch}, {"coth x", mpfr_coth}, {"asin x", mpfr_asin}, {"acos x", mpfr_acos}, {"atan x", mpfr_atan},
      {"asinh x", mpfr_asinh}, {"acosh x", mpfr_acosh}, {"atanh x", mpfr_atanh}, {"acot x", acot},
      {"asec x", of_reciprocal(mpfr_acos), 4, true}, {"acsc x", of_reciprocal(mpfr_asin), 4, true},
      {.formula = "asech x", .exact = of_reciprocal(mpfr_acosh), .sensitive = true, .takes_reciprocal = true},
      {.formula = "acsch x", .exact = of_reciprocal(mpfr_asinh), .takes_reciprocal = true},
      {"acoth x", of_reciprocal(mpfr_atanh), 4, true}, {"exp x", mpfr_exp}, {"exp2(x)", mpfr_exp2},
      {"expm1(x)", mpfr_expm1}, {"ln x", mpfr_log}, {"log2(x)", mpfr_log2}, {"log10(x)", mpfr_log10},
      {"log1p(x)", mpfr_log1p}, {"sqrt x", mpfr_sqrt}, {"cbrt x", mpfr_cbrt}, {"erf x", mpfr_erf}, {"erfc x", mpfr_erfc},
      {"gamma(x)", mpfr_gamma, 8}, {"lgamma(x)", log_gamma, 8}, {"trunc x", mpfr_rint_trunc}, {"round x", mpfr_rint_round},
      {"mod(x, 3)", floored}, {"fmod(x, -3)", with_second(mpfr_fmod, -3)}, {"hypot(x, 3)", with_second(mpfr_hypot, 3)},
      {"atan2(x, -3)", with_second(mpfr_atan2, -3)}, {"x^-2", real_root(1, -2)}, {"x^-7", real_root(1, -7)},
      {"x^31", real_root(1, 31)}, {"x^(2/3)", real_root(3, 2), 8}, {"x^(-3/2)", real_root(2, -3)}, {"x^(3/7)", real_root(7, 3)}};
  // clang-format on
  return all;
}

ComplexFunction reciprocal_of(const ComplexFunction& function) {
  return [=](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) { function(out, z, mode), mpc_ui_div(out, 1, out, mode); };
}

// With the bits to spare that a tiny argument needs.
ComplexFunction between_sums(long before, const ComplexFunction& function, long after) {
  return [=](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) {
    BigComplex wide(1200);
    mpc_add_si(wide.get(), z, before, mode), function(wide.get(), wide.get(), mode),
        mpc_add_si(out, wide.get(), after, mode);
  };
}

ComplexFunction complex_root(unsigned degree, long exponent) {
  return [=](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) {
    mpc_log(out, z, mode), mpc_mul_si(out, out, exponent, mode), mpc_div_ui(out, out, degree, mode),
        mpc_exp(out, out, mode);
  };
}

const std::vector<Case<ComplexFunction>>& complex_cases() {
  const auto acot = [](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) {
    BigFloat pi(0.0, bits);
    if (mpfr_sgn(mpc_realref(z)) < 0) mpfr_const_pi(pi.get(), MPFR_RNDN);
    mpc_ui_div(out, 1, z, mode), mpc_atan(out, out, mode), mpc_add_fr(out, out, pi.get(), mode);
  };
  const auto over_conjugate = [](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) {
    mpc_conj(out, z, mode), mpc_div(out, z, out, mode);
  };
  const auto sign = [](mpc_ptr out, mpc_srcptr z, mpc_rnd_t mode) {
    BigFloat size(0.0, bits);
    mpc_abs(size.get(), z, MPFR_RNDN), mpc_div_fr(out, z, size.get(), mode);
  };
  // clang-format off
  static const std::vector<Case<ComplexFunction>> all{
      {"exp z", mpc_exp, 4, false, 1e6}, {"sin z", mpc_sin, 4, false, 1e6}, {"cos z", mpc_cos, 4, false, 1e6},
      {"sinh z", mpc_sinh, 4, false, 1e6}, {"cosh z", mpc_cosh, 4, false, 1e6}, {"tan z", mpc_tan, 4, false, 1e3},
      {"tanh z", mpc_tanh, 4, false, 1e3}, {"cot z", reciprocal_of(mpc_tan), 6, false, 1e3},
      {"sec z", reciprocal_of(mpc_cos), 6, false, 1e3}, {"csch z", reciprocal_of(mpc_sinh), 6, false, 1e3},
      {"ln z", mpc_log}, {"sqrt z", mpc_sqrt}, {"asin z", mpc_asin}, {"acos z", mpc_acos}, {"atan z", mpc_atan},
      {"asinh z", mpc_asinh}, {"acosh z", mpc_acosh}, {"atanh z", mpc_atanh}, {"acot z", acot, 6},
      {"expm1(z)", between_sums(0, mpc_exp, -1), 4, true, 1e3}, {"log1p(z)", between_sums(1, mpc_log, 0)},
      {"1/z", complex_root(1, -1)}, {"z/conj z", over_conjugate}, {"sign z", sign}, {"cbrt z", complex_root(3, 1)},
      {"z^5", complex_root(1, 5), 8}, {"z^-3", complex_root(1, -3), 8},
      {"erf z", exact_erf, 8, true, 30}, {"erfc z", exact_erfc, 16, true, 30},
      {"gamma(z)", exact_gamma, 32, true, 200}, {"lgamma(z)", exact_log_gamma, 64, true, 200}};
  // clang-format on
  return all;
}

template <class Real>
class Accuracy : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Accuracy, Reals);

TYPED_TEST(Accuracy, OfRealFunctions) {
  for (const auto& test : real_cases()) {
    const Evaluator<RealArithmetic<TypeParam>> evaluate(test.formula);
    for (const TypeParam x : real_arguments<TypeParam>()) expect_accurate<TypeParam>(test, x, evaluate(x));
  }
}

TYPED_TEST(Accuracy, OfComplexFunctions) {
  for (const auto& test : complex_cases()) {
    const Evaluator<ComplexArithmetic<TypeParam>> evaluate(test.formula);
    for (const Complex<TypeParam> z : complex_arguments<TypeParam>()) {
      const Complex<TypeParam> value = evaluate(z);
      expect_accurate<TypeParam>(test, {z.re, z.im}, {value.re, value.im});
    }
  }
}

TYPED_TEST(Accuracy, OnCutsAndFarOut) {
  const long double pi = std::acos(-1.0L), acosh_2 = std::acosh(2.0L), atanh_half = std::atanh(0.5L), far = 0x1p100L;
  for (const auto& [formula, z, exact] : std::initializer_list<std::tuple<const char*, Long, Long>>{
           {"ln z", {-1, -0.0L}, {0, pi}},
           {"sqrt z", {-4, -0.0L}, {0, 2}},
           {"asin z", 2, {pi / 2, -acosh_2}},
           {"asin z", -2, {-pi / 2, acosh_2}},
           {"acos z", 2, {0, acosh_2}},
           {"acosh z", -2, {acosh_2, pi}},
           {"asinh z", {0, -2}, {-acosh_2, -pi / 2}},
           {"atanh z", 2, {atanh_half, -pi / 2}},
           {"atanh z", -2, {-atanh_half, pi / 2}},
           {"atan z", {0, 2}, {pi / 2, atanh_half}},
           {"lgamma(z)", -1.5, {std::lgamma(-1.5L), -2 * pi}},
           {"lgamma(z)", {0, far}, {-pi * far / 2, far * (std::log(far) - 1)}},
           {"lgamma(re z)", -1.5, std::lgamma(-1.5L)},
           {"gamma(z)", -1.5, std::tgamma(-1.5L)},
           {"tan z", {1, far}, {0, 1}},
           {"erf z", {-far, 1}, -1},
           {"1 + 1/exp(z)", {far, 1}, 1},
           {"mod(z, 3)", {far, -far}, {1, 2}}}) {
    const auto value = Evaluator<ComplexArithmetic<TypeParam>>(formula)({TypeParam(z.real()), TypeParam(z.imag())});
    EXPECT_LE(std::abs(Long(value.re, value.im) - exact),
              16 * std::numeric_limits<TypeParam>::epsilon() * std::abs(exact))
        << formula << " at " << z;
  }
}

}  // namespace
}  // namespace fieldscope
