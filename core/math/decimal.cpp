#include "core/math/decimal.h"

#include <algorithm>
#include <charconv>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/math/big_float.h"

namespace fieldscope {
namespace {

// Word processors and web pages write minus as U+2212.
std::string with_ascii_minus(std::string_view text) { return replaced(text, "\u2212", "-"); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) { return !take(text, '+') && take(text, '-'); }

// Spells 0.DIGITS x 10^point plainly where that is short, and with an exponent elsewhere.
std::string spell(const std::string& digits, long long point) {
  const auto length = static_cast<long long>(digits.size());
  if (point > 15 || point < -5) {
    return std::format("{}{}{}e{}", digits[0], length > 1 ? "." : "", digits.substr(1), point - 1);
  }
  if (point <= 0) return "0." + std::string(-point, '0') + digits;
  if (point >= length) return digits + std::string(point - length, '0');
  return digits.substr(0, point) + "." + digits.substr(point);
}

Decimal parse_imaginary(std::string_view coefficient) {
  if (coefficient.ends_with('*')) coefficient.remove_suffix(1);
  const bool bare = coefficient.empty() || coefficient == "+" || coefficient == "-";
  return Decimal::parse(std::string(coefficient) + (bare ? "1" : ""));
}

DecimalComplex parse_sum(std::string text) {
  // A space beside a sign or the unit is style; between digits it would join two numbers.
  const auto is_digit = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
  for (size_t at = 0; (at = text.find(' ', at + 1)) != std::string::npos;) {
    if (is_digit(text[at - 1]) && is_digit(text[text.find_first_not_of(' ', at)])) throw BadInput("two numbers");
  }
  std::erase(text, ' ');
  std::ranges::replace(text, 'j', 'i');
  size_t second = 0;
  for (size_t at = 1; at < text.size(); ++at) {
    if ((text[at] == '+' || text[at] == '-') && text[at - 1] != 'e') second = at;
  }
  std::string real = text.substr(0, second);
  std::string imaginary = text.substr(second);
  if (!imaginary.ends_with('i')) std::swap(real, imaginary);
  if (imaginary.empty()) return {Decimal::parse(real), {}};
  if (!imaginary.ends_with('i')) throw BadInput("no imaginary unit");
  imaginary.pop_back();
  return {real.empty() ? Decimal() : Decimal::parse(real), parse_imaginary(imaginary)};
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
  if (text.size() > max_digits) throw BadInput(std::format("a number may have at most {} digits", max_digits));
  const std::string clean = lower_case(with_ascii_minus(trimmed(text)));
  std::string_view rest = clean;
  const bool negative = take_minus(rest);
  std::string digits(take_digits(rest));
  auto point = static_cast<long long>(digits.size());
  if (take(rest, '.')) digits += take_digits(rest);

  bool well_formed = !digits.empty();
  bool in_range = true;
  if (take(rest, 'e')) {
    const bool downward = take_minus(rest);
    const std::string_view written = take_digits(rest);
    int exponent = 0;
    well_formed = well_formed && !written.empty();
    in_range = std::from_chars(written.data(), written.data() + written.size(), exponent).ec == std::errc();
    point += downward ? -exponent : exponent;
  }
  if (!well_formed || !rest.empty()) throw BadInput(quoted_excerpt(text) + " is not a number");

  const size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return {};
  point -= static_cast<long long>(first);
  if (!in_range || std::abs(point) > max_exponent) {
    throw BadInput(std::format("{} is outside 1e-{} to 1e{}", quoted_excerpt(text), max_exponent, max_exponent));
  }
  Decimal result;
  result.text_ = (negative ? "-" : "") + spell(digits.substr(first, digits.find_last_not_of('0') + 1 - first), point);
  return result;
}

Decimal Decimal::from_double(double value) { return parse(std::format("{}", value)); }

double Decimal::to_double() const { return BigFloat(*this, 53).to_double(); }

DecimalComplex DecimalComplex::parse(std::string_view text) {
  const std::string clean = lower_case(with_ascii_minus(text));
  std::string_view inner = trimmed(clean);
  if (inner.starts_with('(') && inner.ends_with(')')) inner = trimmed(inner.substr(1, inner.size() - 2));
  try {
    const auto parts = split(inner, ',');
    if (parts.size() == 2) return {Decimal::parse(parts[0]), Decimal::parse(parts[1])};
    return parse_sum(std::string(inner));
  } catch (const BadInput& error) {
    throw BadInput(std::format("{} is not a complex number such as -0.8+0.156i or -0.8,0.156 ({})",
                               quoted_excerpt(text), error.what()));
  }
}

std::string DecimalComplex::text() const { return re.text() + (im.sign() < 0 ? "" : "+") + im.text() + "i"; }

}  // namespace fieldscope
