#include "core/plot/tables/series.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/plot/pixel/smooth.h"

namespace fieldscope {
namespace {

constexpr int full = Series::most_terms;
constexpr double unit_error = RealLimits<double>::epsilon;
// Errors are computed without regard to rounding.
constexpr double error_margin = 1 + 256 * unit_error;
using Coefficients = std::array<double, full>;

constexpr Coefficients inverse_factorials = [] {
  Coefficients made{1};
  for (int power = 1; power < full; ++power) made.at(power) = made.at(power - 1) / power;
  return made;
}();

// The compiler does not vectorise these short loops well by itself, and they are nearly all of a long sum's time.
using Four [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = double;
constexpr int fours = full / 4;

Four* fours_of(Coefficients& coefficients) { return reinterpret_cast<Four*>(coefficients.data()); }
const Four* fours_of(const Coefficients& coefficients) { return reinterpret_cast<const Four*>(coefficients.data()); }

double magnitude_of(const Coefficients& coefficients) {
  Four sum{};
#pragma GCC unroll fours
  for (int at = 0; at < fours; ++at) {
    const Four part = fours_of(coefficients)[at];
    sum += part < 0 ? -part : part;
  }
  return (sum[0] + sum[1] + (sum[2] + sum[3])) * error_margin;
}

Series line(double value, double slope = 0, double doubt = 0) {
  Series made;
  made.set_line(value, slope, doubt);
  return made;
}

Series not_smooth() { return line(0, 0, infinity<double>()); }

// `out` may be `a`.
void scale(const Series& a, double factor, double doubt, Series& out) {
  const double size = a.size * std::abs(factor) * error_margin;
  const double error = (a.error * (std::abs(factor) + doubt) + a.size * doubt + rounding_error(size)) * error_margin;
  if (a.terms <= 2) return out.set_line(a.coefficients[0] * factor, a.coefficients[1] * factor, error);
#pragma GCC unroll fours
  for (int at = 0; at < fours; ++at) fours_of(out.coefficients)[at] = fours_of(a.coefficients)[at] * factor;
  out.terms = a.terms;
  out.size = size;
  out.error = error;
}

Series times(const Series& a, const Series& b) {
  if (a.terms > b.terms) return times(b, a);
  Series other = b;
  other.pad();
  std::array<double, size_t{2} * full> whole{};
  for (int at = 0; at < a.terms; ++at) {
    for (int next = 0; next < full; ++next) whole[at + next] += a.coefficients[at] * other.coefficients[next];
  }
  Series made{.terms = std::min(a.terms + b.terms - 1, full)};
  Coefficients dropped{};
  std::copy_n(whole.begin(), full, made.coefficients.begin());
  std::copy_n(whole.begin() + full, full, dropped.begin());
  made.size = magnitude_of(made.coefficients);
  made.error = (magnitude_of(dropped) + a.error * (b.size + b.error) + a.size * b.error +
                rounding_error(a.size * b.size, a.terms)) *
               error_margin;
  return made;
}

Series plus(Series a, Series b, double sign = 1) {
  if (sign < 0) scale(b, sign, 0, b);
  a.add(b);
  if (a.terms > 2) a.size = magnitude_of(a.coefficients);
  return a;
}

// What is known of a function about the middle of an argument's range, within `radius` of it.
struct Expansion {
  Coefficients coefficients;  // In the step divided by the radius. Each is within 128 roundings.
  double tail, slope;         // Bounds on the remainder and on the derivative.
};

// For a function whose derivatives go round `values`. Gives radius^n / n! for the first n that is left out.
double expand_cyclic(const std::array<double, 4>& values, double radius, Coefficients& coefficients) {
  const double square = radius * radius, fourth = square * square;
  Four terms{values[0], values[1] * radius, values[2] * square, values[3] * square * radius};
#pragma GCC unroll fours
  for (int at = 0; at < fours; ++at, terms *= fourth)
    fours_of(coefficients)[at] = terms * fours_of(inverse_factorials)[at];
  const double eighth = fourth * fourth, sixteenth = eighth * eighth;
  static_assert(full == 32);
  return sixteenth * sixteenth * (inverse_factorials.back() / full);
}

// Of t^exponent about a positive `middle`; for an exponent of 0, of the logarithm.
Expansion binomial(double middle, double radius, double doubt, double exponent) {
  const double ratio = radius / middle;
  Expansion made{{exponent == 0 ? std::log(middle) : std::pow(middle, exponent)}, 0, 0};
  double next = exponent == 0 ? ratio : made.coefficients[0] * exponent * ratio;
  for (int at = 1; at < full; ++at) {
    made.coefficients[at] = next;
    next *= ratio * (exponent - at) / (at + 1);
  }
  const double decay = ratio * std::max(1.0, std::abs(exponent - full) / (full + 1));
  made.tail = decay < 1 ? std::abs(next) / (1 - decay) : infinity<double>();
  const double steepest_at = exponent > 1 ? middle + radius + doubt : middle - radius - doubt;
  made.slope = (exponent == 0 ? 1 : std::abs(exponent)) * std::pow(steepest_at, exponent - 1);
  return made;
}

// `out` may be `a`. The expansion is about a's first coefficient, within its reach.
void compose(const Series& a, double reach, const Expansion& function, Series& out) {
  const double size = magnitude_of(function.coefficients);
  const double error = (function.tail + function.slope * a.error + rounding_error(size, 128)) * error_margin;
  if (a.terms <= 2) {
    const bool is_mirrored = a.coefficients[1] < 0;
    out = {function.coefficients, full, size, error};
    for (int at = 1; is_mirrored && at < full; at += 2) out.coefficients[at] = -out.coefficients[at];
    return;
  }
  Series step = a, total = line(0);
  step.coefficients[0] = step.error = 0;
  step.size = reach;
  scale(step, reach > 0 ? 1 / reach : 0, reach > 0 ? unit_error / reach : 0, step);
  int terms = full;
  double dropped = 0;
  while (terms > 1 && dropped + std::abs(function.coefficients[terms - 1]) < unit_error * size)
    dropped += std::abs(function.coefficients[--terms]);
  while (terms-- > 0) total = plus(times(step, total), line(function.coefficients[terms]));
  total.error += error + dropped;
  out = total;
}

Series raised_to(Series a, double exponent, double exponent_doubt = 0) {
  const double middle = a.coefficients[0], reach = a.reach();
  if (!(middle > 1.01 * (reach + a.error))) return not_smooth();
  compose(a, reach, binomial(middle, reach, a.error, exponent), a);
  const double largest_log = std::abs(std::log(middle)) + 5;
  a.error += (a.size + a.error) * std::expm1(largest_log * exponent_doubt);
  return a;
}

// 1 or -1; 0 if it may be zero somewhere.
int steady_sign(const Series& a) {
  const double doubt = (a.reach() + a.error) * error_margin;
  return a.coefficients[0] > doubt ? 1 : a.coefficients[0] < -doubt ? -1 : 0;
}

Series with_sign(Series a, double sign) {
  if (sign == 0) return not_smooth();
  scale(a, sign, 0, a);
  return a;
}

Series reciprocal(const Series& a) {
  const int sign = steady_sign(a);
  return with_sign(raised_to(with_sign(a, sign), -1), sign);
}

Series whole_power_of(const Series& a, int exponent) {
  Series result = line(1), factor = exponent < 0 ? reciprocal(a) : a;
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    if (rest % 2 != 0) result = times(result, factor);
    if (rest > 1) factor = times(factor, factor);
  }
  return std::isfinite(a.error) ? result : a;
}

// An odd root of a negative number is real.
Series ratio_power(const Series& a, int numerator, int denominator) {
  const int sign = denominator % 2 != 0 ? steady_sign(a) : 1;
  const double exponent = double(numerator) / denominator;
  return with_sign(raised_to(with_sign(a, sign), exponent, rounding_error(exponent)), numerator % 2 != 0 ? sign : 1);
}

[[gnu::noinline]] void compose_curved(const Series& a, const std::array<double, 4>& values, double largest,
                                      Series& out) {
  Expansion function{{}, 0, largest};
  function.tail = largest * expand_cyclic(values, a.reach(), function.coefficients);
  compose(a, a.reach(), function, out);
}

// `out` may be `a`. No derivative is larger than `largest`.
void compose_cyclic(const Series& a, const std::array<double, 4>& values, double largest, Series& out) {
  if (a.terms > 2) return compose_curved(a, values, largest, out);
  const double doubt = a.error, tail = expand_cyclic(values, a.coefficients[1], out.coefficients);
  out.terms = full;
  out.size = magnitude_of(out.coefficients);
  out.error = (largest * (tail + doubt) + rounding_error(out.size, 128)) * error_margin;
}

void wave_of(const Series& a, bool is_sine, Series& out) {
  // Too quick to follow. In a long sum, such a term may still be small enough not to matter.
  if (a.reach() > full / 2.5 && std::isfinite(a.size + a.error)) return out.set_line(0, 0, 1);
  const double sine = std::sin(a.coefficients[0]), cosine = std::cos(a.coefficients[0]);
  const double value = is_sine ? sine : cosine, slope = is_sine ? cosine : -sine;
  compose_cyclic(a, {value, slope, -value, -slope}, 1, out);
}

Series wave_of(Series a, bool is_sine) {
  wave_of(a, is_sine, a);
  return a;
}

Series exponential_of(Series a) {
  const double value = std::exp(a.coefficients[0]), largest = std::exp(a.coefficients[0] + a.reach() + a.error);
  if (value < RealLimits<double>::tiny) return line(0, 0, 1.001 * largest + RealLimits<double>::tiny);
  compose_cyclic(a, {value, value, value, value}, 1.001 * largest, a);
  return a;
}

Series hyperbolic(const Series& a, double sign) {
  return with_sign(plus(exponential_of(a), exponential_of(with_sign(a, -1)), sign), 0.5);
}

Series general_power_of(const Series& a, const Series& b) {
  constexpr double largest_whole = 1 << 20;
  const double exponent = b.coefficients[0];
  if (b.terms == 1 && b.error == 0 && exponent == std::round(exponent) && std::abs(exponent) < largest_whole)
    return whole_power_of(a, static_cast<int>(exponent));
  return exponential_of(times(b, raised_to(a, 0)));
}

// For a function that never falls, and is constant in steps.
Series stepped(const Series& a, double (*function)(double)) {
  const double doubt = a.reach() + a.error + rounding_error(a.size), value = function(a.coefficients[0] - doubt);
  return value == function(a.coefficients[0] + doubt) ? line(value) : not_smooth();
}

Series truth_of(Op op, const Series& a, const Series& b) {
  if (op == Op::both || op == Op::either) {
    const bool first = a.coefficients[0] != 0, second = b.coefficients[0] != 0;
    return line((op == Op::both ? first && second : first || second) ? 1 : 0, 0, a.error + b.error);
  }
  const int sign = steady_sign(plus(a, b, -1));
  const bool holds = op == Op::not_equal || (op != Op::equal && sign < 0);
  return sign == 0 ? not_smooth() : line(holds ? 1 : 0);
}

std::optional<Series> seldom_used(Instruction step, const Series& a, const Series& b, const Series& c) {
  switch (step.op) {
    case Op::copy: return a;
    case Op::negate: return with_sign(a, -1);
    case Op::add: return plus(a, b);
    case Op::subtract: return plus(a, b, -1);
    case Op::multiply: return times(a, b);
    case Op::square: return times(a, a);
    case Op::divide: return times(a, reciprocal(b));
    case Op::power_int: return whole_power_of(a, step.integer());
    case Op::power_ratio: return ratio_power(a, step.numerator(), step.denominator());
    case Op::cbrt: return ratio_power(a, 1, 3);
    case Op::sqrt: return raised_to(a, 0.5);
    case Op::hypot: return raised_to(plus(times(a, a), times(b, b)), 0.5);
    case Op::power: return general_power_of(a, b);
    case Op::log: return raised_to(a, 0);
    case Op::exp: return exponential_of(a);
    case Op::sin: return wave_of(a, true);
    case Op::cos: return wave_of(a, false);
    case Op::tan: return times(wave_of(a, true), reciprocal(wave_of(a, false)));
    case Op::sinh: return hyperbolic(a, -1);
    case Op::cosh: return hyperbolic(a, 1);
    case Op::tanh: return times(hyperbolic(a, -1), reciprocal(hyperbolic(a, 1)));
    case Op::abs: return with_sign(a, steady_sign(a));
    case Op::sign: return with_sign(line(1), steady_sign(a));
    case Op::floor: return stepped(a, floor);
    case Op::ceil: return stepped(a, ceil);
    case Op::round: return stepped(a, round);
    case Op::mod: return plus(a, times(b, stepped(times(a, reciprocal(b)), floor)), -1);
    case Op::min:
    case Op::max: {
      const int sign = steady_sign(plus(a, b, -1));
      return sign == 0 ? not_smooth() : (sign < 0) == (step.op == Op::min) ? a : b;
    }
    case Op::select: return !(a.error < 0.5) ? not_smooth() : a.coefficients[0] != 0 ? b : c;
    default: return has_any(step.op, Property::truth) ? std::optional(truth_of(step.op, a, b)) : std::nullopt;
  }
}

// Apart, so that the common operations stay small where they are inlined.
[[gnu::noinline]] void run_seldom_used(Instruction step, Series* slots) {
  const Series& third = slots[operand_count(step.op) == 3 ? step.c : step.a];
  slots[step.out] = seldom_used(step, slots[step.a], slots[step.b], third).value_or(not_smooth());
}

}  // namespace

void Series::set_line(double value, double slope, double doubt) {
  coefficients[0] = value;
  coefficients[1] = slope;
  terms = slope == 0 ? 1 : 2;
  size = (std::abs(value) + std::abs(slope)) * error_margin;
  error = doubt;
}

void Series::pad() {
  if (terms <= 2) std::fill(coefficients.begin() + 2, coefficients.end(), 0);
}

double Series::reach() const {
  if (terms <= 2) return std::abs(coefficients[1]);
  Coefficients rest = coefficients;
  rest[0] = 0;
  return magnitude_of(rest);
}

void Series::add(const Series& other) {
  const double doubt = (error + other.error + rounding_error(size + other.size)) * error_margin;
  if (terms <= 2 && other.terms <= 2)
    return set_line(coefficients[0] + other.coefficients[0], coefficients[1] + other.coefficients[1], doubt);
  pad();
  if (other.terms <= 2) {
    for (int at = 0; at < 2; ++at) coefficients[at] += other.coefficients[at];
  } else {
#pragma GCC unroll fours
    for (int at = 0; at < fours; ++at) fours_of(coefficients)[at] += fours_of(other.coefficients)[at];
  }
  terms = std::max(terms, other.terms);
  size = (size + other.size) * error_margin;
  error = doubt;
}

void Series::multiply(const Series& other) { *this = times(*this, other); }

bool has_series(Op op) {
  const Series one = line(1);
  return seldom_used({.op = op, .c = Instruction::denominators + 1}, one, one, one).has_value();
}

void run_series(std::span<const Instruction> instructions, Series* slots) {
  for (const Instruction& step : instructions) {
    const Series &a = slots[step.a], &b = slots[step.b];
    if (step.op == Op::multiply && (a.terms == 1 || b.terms == 1)) {
      const Series& factor = a.terms == 1 ? a : b;
      scale(a.terms == 1 ? b : a, factor.coefficients[0], factor.error, slots[step.out]);
    } else if (step.op == Op::sin || step.op == Op::cos) {
      wave_of(a, step.op == Op::sin, slots[step.out]);
    } else {
      run_seldom_used(step, slots);
    }
  }
}

}  // namespace fieldscope
