#include "core/files/import/fractint/types.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/files/import/fractint/index_rules.h"

namespace fieldscope::fractint {
namespace {

using Start = Type::Start;

bool is_whole(const DecimalComplex& number) {
  const Complex<double> value = rounded(number);
  return value.re == std::floor(value.re) && value.im == std::floor(value.im);
}

bool is_plain(InsideRule rule) { return rule == InsideRule::fixed || rule == InsideRule::top_count; }

std::string escape_test(const Settings& settings) {
  constexpr const char* tests[] = {"|z| >= bailout",
                                   "sqr(real(z)) >= bailout",
                                   "sqr(imag(z)) >= bailout",
                                   "(sqr(real(z)) >= bailout || sqr(imag(z)) >= bailout)",
                                   "(sqr(real(z)) >= bailout && sqr(imag(z)) >= bailout)",
                                   "sqr(abs(real(z)) + abs(imag(z))) >= bailout",
                                   "sqr(real(z) + imag(z)) >= bailout"};
  if (!settings.has("bailoutest")) return tests[0];
  return tests[settings.at_key("bailoutest", [&] {
    return index_of_name(settings.word("bailoutest"), {"mod", "real", "imag", "or", "and", "manh", "manr"});
  })];
}

std::string strip_test(const Type& type, const Settings& settings, const std::string& function) {
  const auto either = [](std::string_view re, std::string_view im) {
    return std::format("(abs(real(z)) >= {} || abs(imag(z)) >= {})", re, im);
  };
  if (function == "sin" || function == "cosxx" || (function == "cos" && type.start == Start::julia)) {
    return "abs(imag(z)) >= sqrt(bailout)";
  }
  if (function == "sinh" || function == "cosh") return "abs(real(z)) >= sqrt(bailout)";
  if (function != "exp") return either("sqrt(bailout)", "sqrt(bailout)");
  return (settings.version() > 2002 ? either("8", "1000") : either("640", "1e8")) +
         " || (z >= bailout && cos(imag(z)) >= 0)";
}

// The basin types end with z at the angle whose sector, among 256, is the root's colour.
std::string newton_result(const Type& type, const Arguments& arguments, IndexRules& rules) {
  if (!type.name.ends_with("basin")) return "upper";
  const std::string turns = "round(imag(n*log(z))/(2*pi))", root = std::format("({0} + n*({0} < 0))", turns);
  std::string index = std::format("1 + {}", root);
  if (type.name == "complexbasin") {
    index = std::format("{0} + 2 + 128*({0} < -2)", turns);
  } else if (arguments.parameters[0].im.sign() != 0) {
    index += std::format(" - 8*floor({}/8) + 8*is_odd", root);
  }
  rules.sectors = IndexRules::colours;
  return std::format("exp(flip(({} + 0.5)*pi/128))", index);
}

std::string first_z(const Type& type, const Settings& settings, IndexRules& rules) {
  if (type.start == Start::classic && settings.word("inside").starts_with("bof")) {
    rules.count_shift = -1;
    return "p1";
  }
  const std::string given = settings.word("initorbit");
  if (!given.empty() && given != "pixel") {
    const std::vector<Decimal> point = settings.numbers("initorbit", 2, 2);
    return std::format("({},{}) + p1", point[0].text(), point[1].text());
  }
  if (given.empty() && type.end == Type::End::magnet) return "p1";
  return given.empty() && type.name == "mandellambda" ? "0.5 + p1" : "pixel + p1";
}

// Fractint has a loop of its own for plain pictures of z^2 + c.
bool has_quick_loop(const Type& type, const Settings& settings, const IndexRules& rules) {
  return (type.name == "mandel" || type.name == "julia") && is_plain(rules.inside) && rules.sectors == 0 &&
         rules.biomorph_size == 0 && rules.outside != OutsideRule::length && rules.outside != OutsideRule::last_near &&
         !settings.has("initorbit") && escape_test(settings).starts_with("|z|");
}

void follow_old_versions(const Type& type, const Settings& settings, Arguments& arguments) {
  if (type.name == "popcornjul" && (!settings.has("function") || settings.version() <= 1960)) {
    arguments.functions = {"sin", "tan", "sin", "tan"};
    if (settings.version() <= 1960) arguments.parameters[0].im = {};
    if (settings.version() <= 1960) arguments.parameters[1] = DecimalComplex::parse("3");
  }
  if (type.name == "marksjulia" && settings.version() < 1825) {
    const double exponent = std::min(arguments.parameters[1].re.to_double(), 1e9);
    arguments.parameters[1].re = Decimal::from_double(exponent <= 0 ? 2 : exponent + 1);
  }
}

}  // namespace

TypeFormula formula_of(const Type& type, const Settings& settings, Arguments& arguments, IndexRules& rules) {
  follow_old_versions(type, settings, arguments);
  for (int k = 0; k < parameter_count; ++k) {
    if (is_whole(arguments.parameters[k])) arguments.fixed |= type.degrees & 1U << k;
  }
  const bool is_mandelbrot = type.start == Start::mandelbrot || type.start == Start::classic;
  const bool is_unperturbed = is_mandelbrot && arguments.parameters[0] == DecimalComplex();
  if (is_unperturbed) arguments.fixed |= 1;

  TypeFormula formula{.init = type.start == Start::julia ? "c = p1, z = pixel, " : "c = pixel, "};
  if (is_mandelbrot) formula.init += "z = " + first_z(type, settings, rules) + ", ";
  formula.init += type.init;
  if (type.name == "julia") rules.count_shift = -1;

  const std::string step(type.step), escapes = escape_test(settings);
  switch (type.end) {
    case Type::End::escape:
      formula.loop = std::format("{}, ({}) == 0", replaced(step, "escaped(z)", "(" + escapes + ")"), escapes);
      break;
    case Type::End::magnet: formula.loop = std::format("{}, ({} || |z - 1| < 1/32768) == 0", step, escapes); break;
    case Type::End::strip:
      formula.loop =
          std::format("if (({0}) == 0), {1}, 1, endif", strip_test(type, settings, arguments.functions[0]), step);
      break;
    case Type::End::own: formula.loop = replaced(step, "found(z)", newton_result(type, arguments, rules)); break;
  }

  if (!has_quick_loop(type, settings, rules)) return formula;
  rules.stray_index = 1;
  if (rules.outside == OutsideRule::count || rules.outside == OutsideRule::fixed) {
    // From 0 it is our own Mandelbrot set, with its quicker ways.
    if (!is_unperturbed || bailout_of(settings, type.bailout).to_double() < 4) return formula;
    formula.init += "z = 0";
    rules.count_shift = -1;
  } else if (type.name == "julia") {
    // That loop does not test its first pass.
    formula.init += "passes = 0";
    formula.loop += " || (passes = passes + 1) < 2";
  }
  return formula;
}

int usual_bailout(const Type& type, const Settings& settings) {
  return type.end == Type::End::strip && settings.version() < 1800 ? 2500 : type.bailout;
}

}  // namespace fieldscope::fractint
