#include "core/overlay/scaled_ticks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

namespace fieldscope {
namespace {

struct Ruler {
  double centre, per_pixel, min_spacing, reach;

  double place_of(double coordinate) const { return (coordinate - centre) / per_pixel; }
  double low() const { return centre - reach * per_pixel; }
  double high() const { return centre + reach * per_pixel; }
};

std::optional<Ticks> pi_ticks(const Ruler& ruler) {
  struct Fraction {
    long numerator, denominator;
    int subdivisions;
  };
  constexpr auto steps = std::to_array<Fraction>({{1, 64, 2},
                                                  {1, 32, 2},
                                                  {1, 16, 2},
                                                  {1, 8, 2},
                                                  {1, 4, 3},
                                                  {1, 2, 3},
                                                  {1, 1, 4},
                                                  {2, 1, 4},
                                                  {5, 1, 5},
                                                  {10, 1, 5},
                                                  {20, 1, 4},
                                                  {50, 1, 5},
                                                  {100, 1, 5},
                                                  {200, 1, 4},
                                                  {500, 1, 5},
                                                  {1000, 1, 5}});
  constexpr double longest_numerator = 99'999, widest_stretch = 2.5;
  for (const auto [numerator, denominator, subdivisions] : steps) {
    const double step = std::numbers::pi * double(numerator) / double(denominator), spacing = step / ruler.per_pixel;
    if (spacing < ruler.min_spacing) continue;
    const double first = std::ceil(ruler.low() / step), last = std::floor(ruler.high() / step);
    if (spacing > widest_stretch * ruler.min_spacing || std::max(-first, last) * double(numerator) > longest_numerator)
      break;
    Ticks ticks{.origin = ruler.place_of(std::round(ruler.centre / step) * step),
                .spacing = spacing,
                .subdivisions = subdivisions,
                .zero = ruler.place_of(0)};
    for (auto count = long(first); count <= long(last); ++count)
      ticks.labels.push_back({ruler.place_of(double(count) * step), multiple_of_pi(count * numerator, denominator)});
    return ticks;
  }
  return std::nullopt;
}

std::string power_of_ten(int factor, long exponent, bool is_plain) {
  const std::string digit = std::to_string(factor);
  if (is_plain)
    return exponent < 0 ? "0." + std::string(-exponent - 1, '0') + digit : digit + std::string(exponent, '0');
  constexpr std::array raised_digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = factor == 1 ? "10" : digit + "×10";
  for (const char letter : std::to_string(exponent)) text += letter == '-' ? "⁻" : raised_digits.at(letter - '0');
  return text;
}

// Lines at the powers of ten, and between them at each digit if there is room; else at every few powers.
Ticks decade_ticks(const Ruler& ruler) {
  constexpr double plain_low = -4, plain_high = 5;
  const double decade = 1 / ruler.per_pixel, least_spacing = 0.6 * ruler.min_spacing;
  long stride = 1;
  for (int turn = 0; double(stride) * decade < least_spacing; ++turn)
    stride = turn % 3 == 1 ? stride * 5 / 2 : stride * 2;
  const bool is_plain = ruler.low() > plain_low && ruler.high() < plain_high;
  const bool names_more = decade * std::log10(2.0) >= 1.5 * ruler.min_spacing;
  const long minor_stride = stride < 10 ? 1 : stride % 4 == 0 ? stride / 4 : stride / 5;
  Ticks ticks{.spacing = double(stride) * decade, .lines = Ticks::Lines()};
  const auto add = [&](int factor, long exponent, bool is_major) {
    const double place = ruler.place_of(double(exponent) + std::log10(factor));
    if (std::abs(place) > ruler.reach) return;
    (is_major ? ticks.lines->majors : ticks.lines->minors).push_back(place);
    if (is_major) ticks.labels.push_back({place, power_of_ten(factor, exponent, is_plain)});
  };
  for (long exponent = long(std::floor(ruler.low() / double(stride))) * stride; double(exponent) <= ruler.high();
       exponent += minor_stride) {
    add(1, exponent, exponent % stride == 0);
    for (int factor = 2; factor < 10 && stride == 1; ++factor)
      add(factor, exponent, names_more && (factor == 2 || factor == 5));
  }
  return ticks;
}

// Within a decade, round values are evenly enough spread. They lie closest at the high end.
Ticks round_value_ticks(const Ruler& ruler) {
  const double low = std::pow(10, ruler.low()), high = std::pow(10, ruler.high()), middle = (low + high) / 2;
  const double per_pixel = high * std::numbers::ln10 * ruler.per_pixel, reach = (high - low) / 2 / per_pixel;
  Ticks ticks = make_ticks(Decimal::from_double(middle), std::log10(per_pixel), 0.7 * ruler.min_spacing, reach);
  const auto bent = [&](double place) { return ruler.place_of(std::log10(middle + place * per_pixel)); };
  Ticks::Lines lines;
  const double step = ticks.spacing / ticks.subdivisions;
  for (long count = std::lround(std::ceil((-reach - ticks.origin) / step));
       ticks.origin + double(count) * step <= reach; ++count)
    (count % ticks.subdivisions == 0 ? lines.majors : lines.minors)
        .push_back(bent(ticks.origin + double(count) * step));
  for (Ticks::Label& label : ticks.labels) label.place = bent(label.place);
  ticks.lines = std::move(lines);
  return ticks;
}

}  // namespace

std::string multiple_of_pi(long numerator, long denominator) {
  if (numerator == 0) return "0";
  const long common = std::gcd(numerator, denominator), top = std::abs(numerator) / common;
  return (numerator < 0 ? "−" : "") + (top == 1 ? "" : std::to_string(top)) + "π" +
         (denominator == common ? "" : "/" + std::to_string(denominator / common));
}

Ticks make_scaled_ticks(AxisScale scale, const Decimal& centre, double log10_per_pixel, double min_spacing,
                        double reach) {
  const Ruler ruler{centre.to_double(), std::pow(10.0, log10_per_pixel), min_spacing, reach};
  const double farthest = std::max(-ruler.low(), ruler.high());
  if (scale == AxisScale::pi) {
    if (std::optional<Ticks> ticks = pi_ticks(ruler)) return *std::move(ticks);
  }
  if (scale == AxisScale::logarithmic) {
    // Past these, doubles cannot place the ticks.
    constexpr double finest_step = 1e-11, largest_double_exponent = 280, largest_exponent = 1e6;
    const bool is_within_decade = ruler.high() - ruler.low() < 1;
    if (!is_within_decade && farthest < largest_exponent) return decade_ticks(ruler);
    if (is_within_decade && farthest < largest_double_exponent && ruler.per_pixel > finest_step)
      return round_value_ticks(ruler);
  }
  Ticks ticks = make_ticks(centre, log10_per_pixel, min_spacing, reach);
  if (scale == AxisScale::logarithmic) ticks.legend = "10^(" + (ticks.legend.empty() ? "tick" : ticks.legend) + ")";
  return ticks;
}

}  // namespace fieldscope
