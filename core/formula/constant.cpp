#include "core/formula/constant.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/formula/formula.h"
#include "core/formula/reader/token.h"
#include "core/math/big_complex.h"

namespace fieldscope {
namespace {

// These keep the answer prompt: MPFR would spend minutes on sin(1e999999) or gamma(1/3) to a million digits.
constexpr size_t max_operations = 200;
constexpr int max_places = 1'000;
constexpr long max_argument_bits = 4'000;

constexpr int guard_bits = 64;

// MPFR's function for a real argument, and MPC's for any other, or for where MPFR's has no value.
struct Function {
  Op op;
  int (*real)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  int (*complex)(mpc_ptr, mpc_srcptr, mpc_rnd_t) = nullptr;
};

int log_abs_gamma(mpfr_ptr result, mpfr_srcptr a, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, a, rounding);
}

constexpr Function functions[] = {{Op::negate, mpfr_neg, mpc_neg},
                                  {Op::square, mpfr_sqr, mpc_sqr},
                                  {Op::sqrt, mpfr_sqrt, mpc_sqrt},
                                  {Op::exp, mpfr_exp, mpc_exp},
                                  {Op::log, mpfr_log, mpc_log},
                                  {Op::sin, mpfr_sin, mpc_sin},
                                  {Op::cos, mpfr_cos, mpc_cos},
                                  {Op::tan, mpfr_tan, mpc_tan},
                                  {Op::asin, mpfr_asin, mpc_asin},
                                  {Op::acos, mpfr_acos, mpc_acos},
                                  {Op::atan, mpfr_atan, mpc_atan},
                                  {Op::sinh, mpfr_sinh, mpc_sinh},
                                  {Op::cosh, mpfr_cosh, mpc_cosh},
                                  {Op::tanh, mpfr_tanh, mpc_tanh},
                                  {Op::asinh, mpfr_asinh, mpc_asinh},
                                  {Op::acosh, mpfr_acosh, mpc_acosh},
                                  {Op::atanh, mpfr_atanh, mpc_atanh},
                                  {Op::conj, mpfr_set, mpc_conj},
                                  {Op::cbrt, mpfr_cbrt},
                                  {Op::erf, mpfr_erf},
                                  {Op::gamma, mpfr_gamma},
                                  {Op::floor, mpfr_rint_floor},
                                  {Op::ceil, mpfr_rint_ceil},
                                  {Op::round, mpfr_rint_round},
                                  {Op::erfc, mpfr_erfc},
                                  {Op::log1p, mpfr_log1p},
                                  {Op::expm1, mpfr_expm1},
                                  {Op::lgamma, log_abs_gamma}};

struct RealOperator {
  Op op;
  int (*apply)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
};

int floored_mod(mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t rounding) {
  mpfr_fmod(result, a, b, rounding);
  return mpfr_sgn(result) * mpfr_sgn(b) < 0 ? mpfr_add(result, result, b, rounding) : 0;
}

constexpr RealOperator real_operators[] = {
    {Op::mod, floored_mod}, {Op::min, mpfr_min}, {Op::max, mpfr_max}, {Op::atan2, mpfr_atan2}, {Op::hypot, mpfr_hypot}};

bool is_real(const BigComplex& a) { return mpfr_zero_p(a.im()) != 0; }
bool is_finite(const BigComplex& a) { return mpfr_number_p(a.re()) != 0 && mpfr_number_p(a.im()) != 0; }

void require_moderate(const BigComplex& a) {
  for (const mpfr_srcptr part : {a.re(), a.im()}) {
    if (mpfr_regular_p(part) && std::abs(mpfr_get_exp(part)) > max_argument_bits &&
        (mpfr_get_exp(part) > 0 || !is_real(a))) {
      throw BadInput("an argument in it is too large or too small");
    }
  }
}

void raise_to(BigComplex& result, const BigComplex& base, const BigComplex& exponent) {
  require_moderate(exponent);
  if (is_real(base) && is_real(exponent)) {
    mpfr_pow(result.re(), base.re(), exponent.re(), MPFR_RNDN);
    if (!mpfr_nan_p(result.re())) return;
  }
  mpc_log(result.get(), base.get(), MPC_RNDNN);
  mpc_mul(result.get(), result.get(), exponent.get(), MPC_RNDNN);
  require_moderate(result);
  mpc_exp(result.get(), result.get(), MPC_RNDNN);
}

void raise_to_ratio(BigComplex& result, BigComplex base, int numerator, int denominator) {
  if (is_real(base) && denominator % 2 != 0) {
    mpfr_rootn_ui(base.re(), base.re(), denominator, MPFR_RNDN);
    denominator = 1;
  }
  BigComplex exponent = result;
  mpc_set_si(exponent.get(), numerator, MPC_RNDNN);
  mpc_div_ui(exponent.get(), exponent.get(), denominator, MPC_RNDNN);
  raise_to(result, base, exponent);
}

void apply_function(BigComplex& result, Op op, const BigComplex& a, const BigComplex& b) {
  if (op != Op::negate && op != Op::square && op != Op::sqrt && op != Op::log) require_moderate(a);
  const auto* function = std::ranges::find(functions, op, &Function::op);
  const auto* real_operator = std::ranges::find(real_operators, op, &RealOperator::op);
  if (function != std::end(functions) && (is_real(a) || function->complex != nullptr)) {
    if (is_real(a)) function->real(result.re(), a.re(), MPFR_RNDN);
    if (function->complex != nullptr && (!is_real(a) || mpfr_nan_p(result.re()))) {
      function->complex(result.get(), a.get(), MPC_RNDNN);
    }
  } else if (real_operator != std::end(real_operators) && is_real(a) && is_real(b)) {
    real_operator->apply(result.re(), a.re(), b.re(), MPFR_RNDN);
  } else {
    throw BadInput("it holds a condition, or a function that only a formula can use so");
  }
}

// `result` begins as zero.
void apply(BigComplex& result, const Node& node, const BigComplex& a, const BigComplex& b) {
  switch (node.op) {
    case Op::pi: mpfr_const_pi(result.re(), MPFR_RNDN); break;
    case Op::euler:
      mpfr_set_ui(result.re(), 1, MPFR_RNDN);
      mpfr_exp(result.re(), result.re(), MPFR_RNDN);
      break;
    case Op::imaginary_unit: mpfr_set_ui(result.im(), 1, MPFR_RNDN); break;
    case Op::undefined: mpc_set_nan(result.get()); break;
    case Op::add: mpc_add(result.get(), a.get(), b.get(), MPC_RNDNN); break;
    case Op::subtract: mpc_sub(result.get(), a.get(), b.get(), MPC_RNDNN); break;
    case Op::multiply: mpc_mul(result.get(), a.get(), b.get(), MPC_RNDNN); break;
    case Op::divide: mpc_div(result.get(), a.get(), b.get(), MPC_RNDNN); break;
    case Op::power: raise_to(result, a, b); break;
    case Op::power_int:
    case Op::power_ratio: raise_to_ratio(result, a, node.integer, node.denominator); break;
    case Op::re: mpfr_set(result.re(), a.re(), MPFR_RNDN); break;
    case Op::im: mpfr_set(result.re(), a.im(), MPFR_RNDN); break;
    case Op::arg: mpc_arg(result.re(), a.get(), MPFR_RNDN); break;
    case Op::abs: mpc_abs(result.re(), a.get(), MPFR_RNDN); break;
    case Op::sign:
      mpc_abs(result.re(), a.get(), MPFR_RNDN);
      if (!mpfr_zero_p(result.re())) mpc_div(result.get(), a.get(), result.get(), MPC_RNDNN);
      break;
    default: apply_function(result, node.op, a, b);
  }
}

BigComplex value_of(const Formula& formula, long bits) {
  const Graph& graph = formula.graph;
  const BigComplex zero(bits);
  std::vector<BigComplex> values(graph.size(), zero);
  for (const NodeId id : graph.reachable({&formula.root, 1})) {
    const Node& node = graph[id];
    BigComplex& result = values[id];
    if (node.op == Op::constant) {
      result = BigComplex({graph.constants()[node.integer], {}}, bits);
    } else {
      apply(result, node, node.a == no_node ? zero : values[node.a], node.b == no_node ? zero : values[node.b]);
    }
    if (!is_finite(result)) throw BadInput("it is undefined or infinite");
    for (const mpfr_ptr part : {result.re(), result.im()}) {
      if (mpfr_zero_p(part)) mpfr_set_zero(part, 1);  // So that a negative real has the angle pi.
      if (mpfr_regular_p(part) && std::abs(mpfr_get_exp(part)) > 4L * Decimal::max_exponent) {
        throw BadInput("it is too large or too small");
      }
    }
  }
  return values[formula.root];
}

// What changes with the precision is rounding error: all of sin(pi), which is then 0, and of tan(pi/2).
Decimal settled(mpfr_srcptr rough, mpfr_srcptr fine, int digits) {
  BigFloat value(0.0, mpfr_get_prec(fine)), change = value;
  mpfr_set(value.get(), fine, MPFR_RNDN);
  mpfr_sub(change.get(), fine, rough, MPFR_RNDN);
  if (change.log2_magnitude() <= value.log2_magnitude() - guard_bits) return value.to_decimal(digits);
  if (value.log2_magnitude() < change.log2_magnitude() - guard_bits) return {};
  throw BadInput("it is undefined, or its terms cancel too closely");
}

// Slips in a plain number that would pass for a formula.
void refuse_slips(std::string_view text) {
  const std::string plain = lower_case(text) + "  ";
  for (size_t at = 1; at + 2 < plain.size(); ++at) {
    const char next = plain[at + 1];
    const bool has_exponent = is_digit(next) || ((next == '+' || next == '-') && is_digit(plain[at + 2]));
    if (is_digit(plain[at - 1]) && plain[at] == 'e' && !has_exponent && !is_letter(next) && next != '^') {
      throw BadInput("its exponent is missing; write *e for a multiple of e");
    }
    const size_t after_divisor = plain.find_first_not_of("0123456789.", at + 1);
    if (plain[at] == '/' && is_digit(next) && (plain[after_divisor] == 'i' || plain[after_divisor] == 'j')) {
      throw BadInput("it is not clear whether i is above the line or below; write i/2 or 1/(2i)");
    }
  }
}

Formula parse_constant(std::string_view text) {
  refuse_slips(text);
  Formula formula = parse_formula(text, Dialect::field);
  const auto uses = [&](auto op) { return formula.graph.uses(formula.root, op); };
  if (!formula.graph.parameters().empty() || uses(Variable::x) || uses(Variable::y) || uses(Variable::z)) {
    throw BadInput("it may use constants such as pi, but no variable or parameter");
  }
  if (!formula.doubts.empty()) throw BadInput(formula.doubts[0].message);
  if (formula.graph.size() > max_operations) throw BadInput("it has too many operations");
  return formula;
}

int places_in(const Formula& formula) {
  double places = 0;
  for (const Decimal& number : formula.graph.constants()) {
    if (number.sign() == 0) continue;
    const size_t digits = std::min(number.text().find('e'), number.text().size());
    places = std::max(places, double(digits) + std::abs(log2_of(number)) * std::log10(2.0));
  }
  return static_cast<int>(std::min<double>(std::round(places), max_places));
}

}  // namespace

DecimalComplex evaluate_constant(std::string_view text, int digits) {
  const Formula formula = parse_constant(text);
  const long bits = 4L * (digits + places_in(formula)) + 2L * guard_bits;
  const BigComplex rough = value_of(formula, bits), fine = value_of(formula, bits + 2L * guard_bits);
  return {settled(rough.re(), fine.re(), digits), settled(rough.im(), fine.im(), digits)};
}

int places_written(std::string_view text) {
  try {
    return places_in(parse_constant(text));
  } catch (const BadInput&) {
    return 0;
  }
}

}  // namespace fieldscope
