#include "core/formula/constant.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/formula/big_ops.h"
#include "core/formula/formula.h"
#include "core/formula/reader/token.h"
#include "core/formula/tape.h"
#include "core/math/big_complex.h"

namespace fieldscope {
namespace {

// These keep the answer prompt: MPFR would spend minutes on sin(1e999999) or gamma(1/3) to a million digits.
constexpr size_t max_operations = 200;
constexpr int max_places = 1'000;
constexpr long max_argument_bits = 4'000;

constexpr int guard_bits = 64;

bool is_finite(const BigComplex& a) { return mpfr_number_p(a.re()) != 0 && mpfr_number_p(a.im()) != 0; }

void require_moderate(const BigComplex& a) {
  for (const mpfr_srcptr part : {a.re(), a.im()}) {
    if (mpfr_regular_p(part) && std::abs(mpfr_get_exp(part)) > max_argument_bits &&
        (mpfr_get_exp(part) > 0 || !is_real(a))) {
      throw BadInput("an argument in it is too large or too small");
    }
  }
}

// As in a plot, an odd root of a negative number is real.
bool takes_real_root(const Node& node, const BigComplex& a) {
  const bool is_odd_root = node.op == Op::cbrt || (node.op == Op::power_ratio && node.denominator % 2 != 0);
  return is_odd_root && is_real(a) && mpfr_sgn(a.re()) < 0;
}

void apply(BigComplex& result, const Graph& graph, NodeId id, BigComplex a, const BigComplex& b) {
  const Node& node = graph[id];
  const bool wants_reals = has_any(node.op, Property::series) || node.op == Op::min || node.op == Op::max;
  if (is_truth_valued(node.op) || node.op == Op::image || (wants_reals && !(is_real(a) && is_real(b)))) {
    throw BadInput("it holds a condition, or a function that only a formula can use so");
  }
  const bool is_power = node.op == Op::power || node.op == Op::power_ratio || node.op == Op::sqrt || node.op == Op::log;
  if (has_any(node.op, Property::slow) || node.op == Op::mod) require_moderate(is_power ? b : a);
  const bool is_mirrored = takes_real_root(node, a);
  if (is_mirrored) mpfr_neg(a.re(), a.re(), MPFR_RNDN);
  execute_big(instruction_for(graph, id), a, b, b, result);
  if (is_mirrored && (node.op == Op::cbrt || node.integer % 2 != 0)) mpfr_neg(result.re(), result.re(), MPFR_RNDN);
}

BigComplex value_of(const Formula& formula, long bits, const Decimal& t) {
  const Graph& graph = formula.graph;
  const BigComplex zero(bits);
  std::vector<BigComplex> values(graph.size(), zero);
  for (const NodeId id : graph.reachable({&formula.root, 1})) {
    const Node& node = graph[id];
    BigComplex& result = values[id];
    if (node.op == Op::constant) {
      result = BigComplex({graph.constants()[node.integer], {}}, bits);
    } else if (node.op == Op::parameter) {
      result = BigComplex({t, {}}, bits);
    } else {
      apply(result, graph, id, node.a == no_node ? zero : values[node.a], node.b == no_node ? zero : values[node.b]);
    }
    if (!is_finite(result)) throw BadInput("it is undefined or infinite");
    for (const mpfr_ptr part : {result.re(), result.im()}) {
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

Formula parse_constant(std::string_view text, bool has_t = false) {
  refuse_slips(text);
  Formula formula = parse_formula(text, Dialect::field);
  const auto uses = [&](auto op) { return formula.graph.uses(formula.root, op); };
  if (has_loops(formula.graph, formula.root)) throw BadInput("only a formula can hold a sum, a product or an integral");
  const auto is_unknown = [&](const std::string& name) { return !has_t || name != "t"; };
  if (std::ranges::any_of(formula.graph.parameters(), is_unknown) || uses(Variable::x) || uses(Variable::y) ||
      uses(Variable::z)) {
    throw BadInput(has_t ? "it may use t and constants such as pi, but no other letter"
                         : "it may use constants such as pi, but no variable or parameter");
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

DecimalComplex evaluated(const Formula& formula, const Decimal& t, int digits) {
  const long bits = 4L * (digits + places_in(formula)) + 2L * guard_bits;
  return settled_value(value_of(formula, bits, t), value_of(formula, bits + 2L * guard_bits, t), digits);
}

}  // namespace

DecimalComplex evaluate_constant(std::string_view text, int digits) {
  return evaluated(parse_constant(text), {}, digits);
}

DecimalComplex evaluate_at_t(std::string_view text, const Decimal& t, int digits) {
  return evaluated(parse_constant(text, true), t, digits);
}

DecimalComplex settled_value(const BigComplex& rough, const BigComplex& fine, int digits) {
  if (!is_finite(rough) || !is_finite(fine)) throw BadInput("it is undefined or infinite");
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
