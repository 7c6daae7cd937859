#include "core/files/import/common.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/escape/iterated_map.h"
#include "core/math/big_float.h"
#include "core/math/typed_numbers.h"

namespace fieldscope {
namespace {

bool has_outer_sign(std::string_view text) {
  int depth = 0;
  for (const char letter : text) {
    depth += int(letter == '(') - int(letter == ')');
    if (depth == 0 && std::string_view("+-*/^").find(letter) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  std::ranges::transform(lines, lines.begin(), trimmed);
  return lines;
}

std::string folded(const std::string& value, Fold fold) {
  if (!fold.abs_x && !fold.abs_y && !fold.negate_x) return fold.negate_y ? "conj(" + value + ")" : value;
  const auto part = [&](const char* name, bool takes_abs) {
    const std::string plain = name + ("(" + value + ")");
    return takes_abs ? "abs(" + plain + ")" : plain;
  };
  return (fold.negate_x ? "(-" : "(") + part("re", fold.abs_x) + (fold.negate_y ? "-i*" : "+i*") +
         part("im", fold.abs_y) + ")";
}

std::string raised(const std::string& value, u32 power) {
  if (power == 1) return value;
  return (has_outer_sign(value) ? "(" + value + ")" : value) + "^" + std::to_string(power);
}

std::string formula_text(const DecimalComplex& number) {
  return "(" + (number.im.sign() == 0 ? number.re.text() : number.text()) + ")";
}

Decimal exactly(double number) {
  constexpr int most_digits = 767;  // That any double has.
  return Decimal::parse(std::format("{:.{}g}", number, most_digits));
}

void set_maps(FractalLayer& layer, std::vector<std::string> maps) {
  if (std::ranges::count(maps, maps.front()) == std::ssize(maps)) maps.resize(1);
  if (maps.size() > FractalLayer::max_turns) {
    throw BadInput(std::format("at most {} formulas may take turns", FractalLayer::max_turns));
  }
  layer.formula = maps.front();
  layer.turns.assign(maps.begin() + 1, maps.end());
  const IteratedMap checked(layer);
}

Decimal span_at_zoom(std::string_view zoom) {
  const Decimal factor = Decimal::parse(zoom);
  if (factor.sign() <= 0) throw BadInput("it must be above zero");
  return (BigFloat(4, 128) / BigFloat(factor, 128)).to_decimal(17);
}

u64 read_iterations(std::string_view text) { return read_whole(text, 1, FractalLayer::max_iterations); }

double usable_bailout(double radius, Warnings& warnings) {
  const double usable = std::clamp(radius, FractalLayer::min_bailout, FractalLayer::max_bailout);
  if (usable != radius) {
    warnings.push_back("the escape radius is out of range, so " + Decimal::from_double(usable).text() + " is used");
  }
  return usable;
}

void warn_of_losses(const std::vector<std::string>& lost, Warnings& warnings) {
  if (!lost.empty()) warnings.push_back("not carried over: " + listed(lost));
}

std::vector<GradientStop> evenly_spaced(const std::vector<Rgba>& colours) {
  if (colours.size() > FractalColouring::max_gradient_stops) {
    throw BadInput("a palette may have at most " + std::to_string(FractalColouring::max_gradient_stops) + " colours");
  }
  std::vector<GradientStop> stops;
  stops.reserve(colours.size());
  for (const Rgba colour : colours) stops.push_back({double(stops.size()) / double(colours.size()), colour});
  return stops;
}

}  // namespace fieldscope
