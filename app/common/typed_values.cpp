#include "app/common/typed_values.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formula/constant.h"
#include "core/formula/formula.h"
#include "core/math/big_float.h"
#include "core/picture/renderer.h"

namespace fieldscope {
namespace {

// At the commas that are in no bracket.
std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> parts;
  size_t first = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    if (text[at] != ',' || depth > 0) continue;
    parts.push_back(text.substr(first, at - first));
    first = at + 1;
  }
  parts.push_back(text.substr(first));
  return parts;
}

// The parts of "a, b" or "(a, b)".
std::vector<std::string_view> split_tuple(std::string_view text) {
  text = trimmed(text);
  auto parts = split_list(text);
  if (parts.size() > 1 || !text.starts_with('(') || !text.ends_with(')')) return parts;
  const auto inner = split_list(text.substr(1, text.size() - 2));
  const bool is_one_bracket = std::ranges::count(inner[0], '(') == std::ranges::count(inner[0], ')') &&
                              inner[0].find('(') <= inner[0].find(')');
  return is_one_bracket && inner.size() > 1 ? inner : parts;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// "pi + 1e-40" is of no use with 17 digits.
int digits_called_for(std::string_view text) { return places_written(text) + expression_digits / 2; }

DecimalComplex evaluate_expression(std::string_view text, int digits, std::string_view wanted) {
  try {
    return evaluate_constant(text, std::max(digits, digits_called_for(text)));
  } catch (const BadInput& error) {
    throw BadInput(std::format("{} is not {}: {}", quoted_excerpt(text), wanted, error.what()));
  }
}

template <class Number>
std::optional<Number> plain(std::string_view text) {
  try {
    return Number::parse(text);
  } catch (const BadInput&) {
    return {};
  }
}

}  // namespace

int digits_for_span(const Decimal& span) {
  const double depth = span.sign() > 0 ? -log2_of(span) * std::log10(2.0) : 0;
  constexpr double deepest = 100'000;  // As far as a view goes.
  return expression_digits + static_cast<int>(std::clamp(depth, 0.0, deepest));
}

Decimal evaluate_decimal(std::string_view text, int digits) {
  if (const auto number = plain<Decimal>(text)) return *number;
  const DecimalComplex value = evaluate_expression(text, digits, "a number");
  if (value.im.sign() != 0) throw BadInput(quoted_excerpt(text) + " is not a real number");
  return value.re;
}

DecimalComplex evaluate_complex(std::string_view text, int digits) {
  if (const auto number = plain<DecimalComplex>(text)) return *number;
  constexpr std::string_view wanted = "a complex number such as -0.8+0.156i or -0.8,0.156";
  const auto parts = split_tuple(text);
  if (parts.size() == 1) return evaluate_expression(text, digits, wanted);
  if (parts.size() > 2 || trimmed(parts[1]).ends_with('i') != trimmed(parts[1]).ends_with("pi")) {
    throw BadInput(std::format("{} is not {}: write decimals with a point", quoted_excerpt(text), wanted));
  }
  return {evaluate_decimal(parts[0], digits), evaluate_decimal(parts[1], digits)};
}

DecimalComplex evaluate_parameter(std::string_view text, int digits) {
  const bool may_be_complex =
      text.find_first_of("iIj") != std::string_view::npos && text.find(',') == std::string_view::npos;
  return may_be_complex ? evaluate_complex(text, digits) : DecimalComplex{evaluate_decimal(text, digits)};
}

double evaluate_number(std::string_view text, double lowest, double highest) {
  return read_number(evaluate_decimal(text).text(), lowest, highest);
}

double evaluate_number(std::string_view text) { return read_number(evaluate_decimal(text).text()); }

double evaluate_share(std::string_view text) {
  text = trimmed(text);
  return text.ends_with('%') ? evaluate_number(text.substr(0, text.size() - 1), 0, 100) / 100
                             : evaluate_number(text, 0, 1);
}

std::int64_t evaluate_count(std::string_view text, std::int64_t lowest, std::int64_t highest) {
  return read_whole(evaluate_decimal(text).text(), lowest, highest);
}

double evaluate_degrees(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  for (const std::string_view unit : {"°", "degrees", "deg"}) {
    if (lower.ends_with(unit)) return evaluate_number(replaced(lower, unit, ""));
  }
  if (lower.ends_with("rad")) return evaluate_number("(" + lower.substr(0, lower.size() - 3) + ")*180/pi");
  return evaluate_number(text);
}

double evaluate_shutter(std::string_view text) {
  const double degrees = evaluate_degrees(text);
  if (degrees < 0 || degrees > 360) throw BadInput(quoted_excerpt(text) + " is not from 0 to 360 degrees");
  return degrees;
}

std::optional<std::string> doubt_about_angle(std::string_view text) {
  const std::string lower = lower_case(trimmed(text));
  const auto holds = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (!(holds("pi") || holds("π") || holds("tau")) || holds("rad") || holds("deg") || holds("°") || holds("180"))
    return {};
  return std::format("{} is read in degrees; write '{} rad' for radians, or '{} deg'", quoted_excerpt(text), lower,
                     lower);
}

std::optional<std::string> doubt_about_comma(std::string_view text, double largest_likely) {
  const std::string ascii = replaced(trimmed(text), "−", "-");
  const auto parts = split(ascii, ',');
  for (size_t at = 1; at < parts.size(); ++at) {
    const std::string_view whole = parts[at - 1], fraction = parts[at];
    if (!is_digits(whole.substr(whole.starts_with('-') ? 1 : 0)) || !is_digits(fraction)) continue;
    if (whole == "-0" || (fraction.size() > 1 && fraction[0] == '0') ||
        Decimal::parse(fraction).to_double() > largest_likely) {
      return std::format("'{0},{1}' is read as two numbers; write {0}.{1} for one, or '{0}, {1}' for two", whole,
                         fraction);
    }
  }
  return {};
}

std::vector<Decimal> read_list(std::string_view text, std::string_view form) {
  const auto parts = split_list(text);
  const size_t wanted = split(form, ',').size();
  if (parts.size() != wanted) {
    throw BadInput(std::format("{} is not of the form {}{}", quoted_excerpt(text), form,
                               parts.size() > wanted ? "; write decimals with a point" : ""));
  }
  int digits = expression_digits;  // The same for all, so that "pi, pi + 1e-40" keeps its width.
  for (const std::string_view part : parts) digits = std::max(digits, digits_called_for(part));
  std::vector<Decimal> numbers;
  numbers.reserve(parts.size());
  for (const std::string_view part : parts) numbers.push_back(evaluate_decimal(part, digits));
  return numbers;
}

FieldLayer::Range read_range(std::string_view text) {
  const auto ends = read_list(text, "LOW,HIGH");
  const FieldLayer::Range range{read_number(ends[0].text()), read_number(ends[1].text())};
  if (range.low >= range.high) throw BadInput("the low end must be below the high end");
  return range;
}

Size read_size(std::string_view text) {
  const std::string clean = lower_case(text);
  const auto sides = split(clean, 'x');
  if (sides.size() != 2) throw BadInput(quoted_excerpt(text) + " is not a size such as 1920x1080");
  return {static_cast<int>(evaluate_count(sides[0], 1, Renderer::max_side)),
          static_cast<int>(evaluate_count(sides[1], 1, Renderer::max_side))};
}

std::string read_name(std::string_view text) {
  try {
    const Formula formula = parse_formula(text, Dialect::map);
    const Node& root = formula.graph[formula.root];
    if (root.op == Op::parameter) return formula.graph.parameters()[root.integer];
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): whoever looks the name up will say what is wrong.
  }
  return std::string(trimmed(text));
}

std::string_view read_choice(std::string_view text, const std::vector<std::string_view>& choices) {
  return choices[index_of_name(text, choices)];
}

}  // namespace fieldscope
