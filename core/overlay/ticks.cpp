#include "core/overlay/ticks.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/math/big_float.h"

namespace fieldscope {
namespace {

// Offsets count from a multiple of this many units, so they keep their values through a long drag.
constexpr long offset_period = 1000;
constexpr double far_away = 1e12;

struct Step {
  long multiple, exponent;
};

Step step_at_least(double log10_size) {
  const double exponent = std::floor(log10_size);
  for (const long multiple : {1, 2, 5}) {
    if (std::log10(multiple) >= log10_size - exponent - 1e-9) return {multiple, std::lround(exponent)};
  }
  return {1, std::lround(exponent) + 1};
}

std::string with_true_minus(std::string_view text) {
  std::string result;
  for (const char c : text) result += c == '-' ? std::string("−") : std::string(1, c);
  return result;
}

// digits * 10^exponent, with or without an exponent of its own.
std::string spell(std::string digits, long exponent, bool scientific) {
  if (digits == "0") return digits;
  const std::string sign = digits.starts_with('-') ? "-" : "";
  digits.erase(0, sign.size());
  const long point = std::ssize(digits) + exponent;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (scientific) return sign + (digits.size() > 1 ? digits.insert(1, ".") : digits) + "e" + std::to_string(point - 1);
  if (point <= 0) return sign + "0." + std::string(-point, '0') + digits;
  return sign + (point < std::ssize(digits) ? digits.insert(point, ".") : digits.append(point - digits.size(), '0'));
}

std::string whole_digits(const BigFloat& value) {
  char* text = nullptr;
  mpfr_asprintf(&text, "%.0Rf", value.get());
  std::string digits = text;
  mpfr_free_str(text);
  return digits;
}

// The first digits say where the view is, and the last ones change as it moves.
std::string abridged(const std::string& digits, long exponent) {
  constexpr size_t head = 11, tail = 5;
  const long point = std::ssize(digits) + exponent;
  std::string text = spell(digits, exponent, point < -3 || point > 9);
  const size_t length = std::min(text.find('e'), text.size());
  return length > head + tail + 2 ? text.replace(head, length - head - tail, "…") : text;
}

// All in one style, if one is short enough for all.
bool name_by_value(std::vector<Ticks::Label>& labels, const std::vector<i64>& units, long exponent) {
  constexpr long finest_plain = -6, coarsest_plain = 5;
  for (const bool scientific : {false, true}) {
    if (!scientific && (exponent < finest_plain || exponent > coarsest_plain)) continue;
    bool fits = true;
    for (size_t i = 0; i < labels.size(); ++i) {
      const std::string text = spell(std::to_string(units[i]), exponent, scientific);
      fits = fits && text.size() <= Ticks::max_label_characters;
      labels[i].text = with_true_minus(text);
    }
    if (fits) return true;
  }
  return false;
}

}  // namespace

Ticks make_ticks(const Decimal& centre, double log10_per_pixel, double min_spacing, double reach) {
  const Step step = step_at_least(log10_per_pixel + std::log10(min_spacing));
  const double unit_pixels = std::pow(10.0, double(step.exponent) - log10_per_pixel);

  // The centre, in units of 10^exponent, is base + offset.
  const double whole_bits = log2_of(centre) - double(step.exponent) * std::numbers::ln10 / std::numbers::ln2;
  const long bits = std::lround(std::max(whole_bits, 0.0)) + 64;
  BigFloat units(10, bits);
  mpfr_pow_si(units.get(), units.get(), -step.exponent, MPFR_RNDN);
  units = units * BigFloat(centre, bits);
  BigFloat base = units / BigFloat(offset_period, 64);
  mpfr_round(base.get(), base.get());
  base = base * offset_period;
  const double offset = (units - base).to_double();

  Ticks ticks{.spacing = double(step.multiple) * unit_pixels, .subdivisions = step.multiple == 2 ? 4 : 5};
  const long nearest = std::lround(offset / double(step.multiple)) * step.multiple;
  ticks.origin = (double(nearest) - offset) * unit_pixels;
  ticks.zero = std::clamp(-units.to_double() * unit_pixels, -far_away, far_away);

  std::vector<i64> offsets;
  for (long k = std::lround(std::ceil((-reach - ticks.origin) / ticks.spacing));
       ticks.origin + double(k) * ticks.spacing <= reach; ++k) {
    ticks.labels.push_back({ticks.origin + double(k) * ticks.spacing, ""});
    offsets.push_back(nearest + k * step.multiple);
  }
  if (std::abs(base.to_double()) < far_away) {
    std::vector<i64> values = offsets;
    for (i64& value : values) value += std::llround(base.to_double());
    if (name_by_value(ticks.labels, values, step.exponent)) return ticks;
  }
  const bool has_base = mpfr_zero_p(base.get()) == 0;
  for (size_t i = 0; i < offsets.size(); ++i) {
    ticks.labels[i].text = (has_base && offsets[i] > 0 ? "+" : "") + with_true_minus(std::to_string(offsets[i]));
  }
  ticks.legend = with_true_minus((has_base ? abridged(whole_digits(base), step.exponent) + " + " : "") + "tick" +
                                 (step.exponent == 0 ? "" : " × 1e" + std::to_string(step.exponent)));
  return ticks;
}

}  // namespace fieldscope
