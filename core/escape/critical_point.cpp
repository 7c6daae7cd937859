#include "core/escape/critical_point.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "core/base/error.h"
#include "core/formula/derivative.h"
#include "core/math/complex_functions.h"

namespace fieldscope {
namespace {

using C = Complex<double>;

// Values at which nothing special happens: c, and then the parameters.
struct Setting {
  C c;
  std::vector<Decimal> parameters;
};

std::array<Setting, 2> ordinary_settings(const MapGraph& map) {
  std::vector<Decimal> parameters(map.graph.parameters().size());
  for (size_t at = 0; at < parameters.size(); ++at) parameters[at] = Decimal::from_double(1.375 + 0.21 * double(at));
  return {{{{0.63, 0.29}, parameters}, {{0.41, -0.57}, parameters}}};
}

C value_at(const MapGraph& map, NodeId node, C z, const Setting& setting) {
  return map.evaluate({&node, 1}, setting.parameters, z, setting.c)[0];
}

bool is_finite(C z) { return std::isfinite(length(z)); }

bool is_useless(const MapGraph& map, std::array<C, 2> z, const std::array<Setting, 2>& settings) {
  constexpr int steps = 6;
  for (int step = 0; step < steps; ++step) {
    for (size_t at = 0; at < z.size(); ++at) z[at] = value_at(map, map.step, z[at], settings[at]);
    if (!is_finite(z[0]) && !is_finite(z[1])) return true;
    if (!(length(z[0] - z[1]) <= 1e-7 * std::max(1.0, length(z[0])))) return false;
  }
  return true;
}

struct Fraction {
  long numerator, denominator;
};

std::optional<Fraction> as_fraction(double value, long largest_denominator, double tolerance) {
  for (long denominator = 1; denominator <= largest_denominator && std::abs(value) < 1e6; ++denominator) {
    const long numerator = std::lround(value * double(denominator));
    if (std::abs(value - double(numerator) / double(denominator)) < tolerance) return Fraction{numerator, denominator};
  }
  return std::nullopt;
}

// A product of powers, as people write it.
class Product {
 public:
  void times(const std::string& factor, long exponent) {
    if (exponent == 0 || factor == "1") return;
    (exponent > 0 ? above_ : below_)
        .push_back(std::abs(exponent) == 1 ? factor : std::format("{}^{}", factor, std::abs(exponent)));
  }

  // False unless it is a fraction, perhaps times pi, i or both.
  bool times(C number) {
    const bool is_imaginary = std::abs(number.im) > std::abs(number.re);
    const double size = is_imaginary ? number.im : number.re;
    if (std::min(std::abs(number.re), std::abs(number.im)) > 1e-7 * std::abs(size)) return false;
    const auto plain = as_fraction(size, 200, 1e-7 * std::abs(size));
    const auto fraction = plain ? plain : as_fraction(size / half_turn, 24, 1e-7 * std::abs(size));
    if (!fraction) return false;
    is_negative_ = fraction->numerator < 0;
    times(std::to_string(std::abs(fraction->numerator)), 1);
    times(std::to_string(fraction->denominator), -1);
    times("pi", plain ? 0 : 1);
    times("i", is_imaginary ? 1 : 0);
    return true;
  }

  std::string root(long degree) const {
    const std::string below = below_.empty() ? "" : below_.size() == 1 ? "/" + below_[0] : "/(" + joined(below_) + ")";
    const std::string text = (is_negative_ ? "-" : "") + (above_.empty() ? "1" : joined(above_)) + below;
    return degree == 1 ? text : degree == 2 ? "sqrt(" + text + ")" : std::format("({})^(1/{})", text, degree);
  }

 private:
  static std::string joined(const std::vector<std::string>& factors) {
    std::string text;
    for (const std::string& factor : factors) text += (text.empty() ? "" : "*") + factor;
    return text;
  }

  std::vector<std::string> above_, below_;
  bool is_negative_ = false;
};

class CriticalPoints {
 public:
  CriticalPoints(const MapGraph& map, NodeId slope, NodeId curvature) : map_(&map), nodes_{slope, curvature} {}

  // By Newton's method.
  std::optional<C> from(C z, const Setting& setting) const {
    for (int step = 0; step < 80 && length(z) < 100; ++step) {
      const std::vector<C> at = map_->evaluate(nodes_, setting.parameters, z, setting.c);
      const C change = at[0] == C{0, 0} ? at[0] : at[0] / at[1];
      z = z - change;
      if (length(change) < 1e-12) return length(at[0]) < 1e-6 ? std::optional(z) : std::nullopt;
    }
    return std::nullopt;
  }

  // Those near 0 first, and of a symmetric set the one furthest right.
  std::vector<C> all(const Setting& setting) const {
    std::vector<C> found;
    for (int seed = 1; seed <= 32; ++seed) {
      const std::optional<C> z = from(unit_at_angle(2.4 * seed) * (0.12 * seed), setting);
      if (z && length(*z) > 1e-6 && std::ranges::none_of(found, [&](C known) { return length(known - *z) < 1e-6; }))
        found.push_back(*z);
    }
    std::ranges::sort(found, {}, [](C z) { return length(z) - 1e-3 * z.re - 1e-5 * z.im; });
    return found;
  }

  // Formulas that might give z: roots of a number times powers of c and the parameters.
  std::vector<std::string> formulas_for(C z, const Setting& setting) const {
    constexpr double nudge = 1e-5;
    std::vector<Fraction> exponents;
    long degree = 1;
    for (size_t at = 0; at <= setting.parameters.size(); ++at) {
      Setting nudged = setting;
      at == 0 ? void(nudged.c = setting.c * (1 + nudge))
              : void(nudged.parameters[at - 1] =
                         Decimal::from_double(setting.parameters[at - 1].to_double() * (1 + nudge)));
      const C rate = complex_log(from(z, nudged).value_or(C{0, 0}) / z) * (1 / nudge);
      const auto exponent = std::abs(rate.im) < 1e-3 ? as_fraction(rate.re, 16, 1e-3) : std::nullopt;
      if (!exponent) return {};
      exponents.push_back(*exponent);
      degree = std::lcm(degree, exponent->denominator);
    }
    std::vector<std::string> formulas;
    for (long root = degree; root <= 4 * degree && root <= 24; root += degree) {
      const auto exponent = [&](size_t at) { return exponents[at].numerator * root / exponents[at].denominator; };
      C number = complex_power(z, int(root)) / complex_power(setting.c, int(exponent(0)));
      for (size_t at = 1; at < exponents.size(); ++at)
        number = number * std::pow(setting.parameters[at - 1].to_double(), -exponent(at));
      Product product;
      if (!product.times(number)) continue;
      for (size_t at = 0; at < exponents.size(); ++at)
        product.times(at == 0 ? "c" : map_->graph.parameters()[at - 1], exponent(at));
      formulas.push_back(product.root(root));
    }
    formulas.push_back(
        DecimalComplex{Decimal::from_double(z.re), Decimal::from_double(std::abs(z.im) < 1e-12 ? 0 : z.im)}.text());
    return formulas;
  }

  bool is_good_start(const std::string& map_formula, const std::string& start) const {
    const MapGraph started({.plane = Plane::mandelbrot, .formula = map_formula, .start = start});
    return !is_start_useless(started) && std::ranges::all_of(ordinary_settings(started), [&](const Setting& setting) {
      return length(value_at(*map_, nodes_[0], value_at(started, started.start, {}, setting), setting)) < 1e-9;
    });
  }

 private:
  const MapGraph* map_;
  std::array<NodeId, 2> nodes_;
};

}  // namespace

bool is_start_useless(const MapGraph& map) {
  if (!map.others.empty()) return false;  // Only z is followed here.
  const std::array<Setting, 2> settings = ordinary_settings(map);
  return is_useless(map, {value_at(map, map.start, {}, settings[0]), value_at(map, map.start, {}, settings[1])},
                    settings);
}

std::optional<std::string> better_start(const std::string& map_formula) {
  try {
    MapGraph map({.plane = Plane::mandelbrot, .formula = map_formula});
    if (!map.uses(Variable::c) || !is_start_useless(map)) return std::nullopt;
    const Term z{&map.graph, map.graph.add(Variable::z)};
    const std::optional<Term> slope = derivative({&map.graph, map.step}, z);
    const std::optional<Term> curvature = slope ? derivative(*slope, z) : std::nullopt;
    if (!curvature) return std::nullopt;
    const CriticalPoints points(map, slope->node(), curvature->node());
    const Setting setting = ordinary_settings(map)[0];
    // Then every point is critical, and none is better than another.
    if (length(value_at(map, slope->node(), {0.71, 0.37}, setting)) < 1e-12) return std::nullopt;
    for (const C point : points.all(setting)) {
      for (const std::string& formula : points.formulas_for(point, setting)) {
        if (points.is_good_start(map_formula, formula)) return formula;
      }
    }
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): whoever draws the map reports that.
  }
  return std::nullopt;
}

}  // namespace fieldscope
