#include "core/trace/digits.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/math/decimal.h"

namespace fieldscope {
namespace {

constexpr int digits_of_a_double = 17, most_leading_zeros = 5;

std::string scientific(double value, int digits) { return std::format("{:.{}e}", value, digits - 1); }

// `rounded` is as `scientific` gives it, without a sign.
std::string plainly(const std::string& rounded, bool drops_zeros) {
  const size_t mark = rounded.find('e');
  const int exponent = std::stoi(rounded.substr(mark + 1));
  std::string digits = rounded.substr(0, mark);
  std::erase(digits, '.');
  // Zeros that only filled up the whole part would pass for digits.
  const bool is_positional = exponent >= -most_leading_zeros && exponent < std::ssize(digits);
  if (is_positional && exponent < 0) digits.insert(0, static_cast<size_t>(-exponent), '0');
  const size_t point = is_positional ? static_cast<size_t>(std::max(exponent, 0)) + 1 : 1;
  while (drops_zeros && digits.size() > point && digits.back() == '0') digits.pop_back();
  if (digits.size() > point) digits.insert(point, ".");
  return is_positional ? digits : std::format("{}e{}", digits, exponent);
}

std::optional<std::string> zero_within(double doubt, int most, double unit) {
  if (doubt < unit * std::pow(10.0, -most) / 2) return "0";
  const auto places = static_cast<int>(std::ceil(-std::log10(2 * doubt))) - 1;
  if (places < 1) return std::nullopt;
  return "0." + std::string(static_cast<size_t>(places), '0');
}

}  // namespace

std::optional<std::string> right_digits(Interval<double> value, int most, double unit) {
  if (!std::isfinite(value.width())) return std::nullopt;
  if (value.least_magnitude() == 0) return value.is_exactly(0) ? "0" : zero_within(value.magnitude(), most, unit);
  for (int digits = most; digits > 0; --digits) {
    const std::string rounded = scientific(value.magnitude(), digits);
    if (rounded == scientific(value.least_magnitude(), digits))
      return (value.lo < 0 ? "-" : "") + plainly(rounded, digits == most);
  }
  return std::nullopt;
}

double roundest_in(Interval<double> range) {
  if (range.least_magnitude() == 0) return 0;
  for (int digits = 1; digits < digits_of_a_double; ++digits) {
    const double round = Decimal::parse(scientific(range.middle(), digits)).to_double();
    if (round >= range.lo && round <= range.hi) return round;
  }
  return range.middle();
}

}  // namespace fieldscope
