#include "core/files/import/xaos_formula.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/formula/formula.h"

namespace fieldscope {
namespace {

enum class Family {
  power,    // Starts at the pixel, which is one step on from 0.
  general,  // Starts at the pixel.
  magnet,   // Starts at 0, and has a radius of its own.
  newton,   // Starts at the pixel, has no c, and never escapes.
};

struct BuiltIn {
  std::string_view name, step;
  Family family;
};

constexpr std::array<BuiltIn, 12> built_ins{
    {{"mandel", "z^2+c", Family::power},
     {"mandel3", "z^3+c", Family::power},
     {"mandel4", "z^4+c", Family::power},
     {"mandel5", "z^5+c", Family::power},
     {"mandel6", "z^6+c", Family::power},
     {"mandel9", "z^9+c", Family::power},
     {"mbar", "conj(z)^2+c", Family::power},
     {"phoenix", "z^2+re(c)+im(c)*zprev", Family::general},
     {"magnet", "((z^2+c-1)/(2z+c-2))^2", Family::magnet},
     {"magnet2", "((z^3+3(c-1)*z+(c-1)(c-2))/(3z^2+3(c-2)*z+(c-1)(c-2)+1))^2", Family::magnet},
     {"newton", "z-(z^3-1)/(3z^2)", Family::newton},
     {"newton4", "z-(z^4-1)/(4z^3)", Family::newton}}};

// What each plane makes of the pixel, here called c.
constexpr std::array planes{"c", "(1/c)", "(1/c+1/4)", "(c/2-c^2/4)", "(1/(2c)-1/(4c^2))", "((1/c+1)/2-(1/c+1)^2/4)"};

// Names that mean the same in both languages.
constexpr std::array shared_names{"z",    "c",    "i",    "pi",   "e",    "re",   "im",  "sin", "cos",  "tan", "cot",
                                  "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log", "sqrt", "pow"};

struct Definition {
  std::string_view name, rest;
};

constexpr std::array<Definition, 7> definitions{{{"rabs", "(w) = abs(re(w))"},
                                                 {"sqr", "(w) = w^2"},
                                                 {"inv", "(w) = 1/w"},
                                                 {"powi", "(w, n) = w^n"},
                                                 {"powd", "(w, n) = w^n"},
                                                 {"powdc", "(w, n) = w^n"},
                                                 {"rtni", "(w, n, k) = exp((ln(w)+2pi*i*k)/n)"}}};

template <class Replace>
std::string with_names_replaced(std::string_view text, const Replace& replace) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  std::string result;
  for (size_t start = 0; (start = text.find_first_of(letters)) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_not_of(letters, start), text.size());
    result.append(text.substr(0, start)).append(replace(std::string(text.substr(start, end - start))));
    text.remove_prefix(end);
  }
  return result.append(text);
}

std::string substituted(std::string_view text, const char* name, const std::string& value) {
  return with_names_replaced(text, [&](const std::string& word) { return word == name ? value : word; });
}

// Only known names pass: any other would turn into a slider, and draw something else.
std::string translated(const std::string& user_text) {
  std::string text = replaced(replaced(replaced(lower_case(user_text), ";", ","), "{", "complex("), "}", ")");
  std::string preamble;
  text = with_names_replaced(text, [&](const std::string& name) {
    const auto* defined = std::ranges::find(definitions, name, &Definition::name);
    if (defined != definitions.end()) {
      const std::string line = name + std::string(defined->rest) + "\n";
      if (preamble.find(line) == std::string::npos) preamble += line;
    } else if (name != "complex" && std::ranges::find(shared_names, name) == shared_names.end()) {
      throw BadInput(quoted_excerpt(name) + " cannot be imported");
    }
    return name;
  });
  if (!parse_formula(preamble + text, Dialect::map).graph.parameters().empty()) throw BadInput("it cannot be read");
  return preamble + text;
}

std::string user_formula(const std::string& text) {
  return at_place("its formula " + quoted_excerpt(text), [&] { return translated(text); });
}

BuiltIn find_built_in(const std::string& name) {
  const auto* found = std::ranges::find(built_ins, name, &BuiltIn::name);
  if (found != built_ins.end()) return *found;
  throw BadInput("its formula " + quoted_excerpt(name) +
                 " cannot be imported; these can: " + listed(built_ins, &BuiltIn::name) + ", user");
}

// In the Mandelbrot plane.
std::string start_of(const XaosFormula& formula, Family family) {
  if (!trimmed(formula.user_start).empty()) return substituted(user_formula(formula.user_start), "z", "c");
  if (formula.start_offset == DecimalComplex()) return family == Family::general ? "c" : "0";
  return (family == Family::magnet ? "" : "c+") + formula_text(formula.start_offset);
}

}  // namespace

FractalLayer layer_of(const XaosFormula& formula) {
  const bool is_typed = formula.name == "user";
  const std::string typed = is_typed ? user_formula(formula.user_step) : "";
  const auto [name, step, family] = is_typed ? BuiltIn{"user", typed, Family::general} : find_built_in(formula.name);
  const auto refuse = [&](const std::string& how) {
    throw BadInput("its formula " + quoted_excerpt(formula.name) + " cannot be imported " + how);
  };
  if (formula.plane >= planes.size()) refuse("in plane " + std::to_string(formula.plane));
  if (family == Family::newton && (formula.is_julia || formula.start_offset != DecimalComplex())) {
    refuse("in Julia mode or with a perturbation");
  }
  if (formula.is_julia && !formula.julia_seed && family != Family::power) refuse("in Julia mode without a juliaseed");
  if (formula.is_julia && !trimmed(formula.user_start).empty()) refuse("in Julia mode with a usrformInit");

  const std::string pixel = planes.at(formula.plane);
  FractalLayer layer{.plane = Plane::mandelbrot,
                     .formula = std::string(step),
                     .bailout = family == Family::newton   ? FractalLayer::max_bailout
                                : family == Family::magnet ? 100
                                                           : std::sqrt(formula.squared_bailout)};
  const DecimalComplex seed = formula.julia_seed.value_or(DecimalComplex());
  if (!formula.is_julia && family != Family::newton) {
    layer.formula = substituted(step, "c", pixel);
    layer.start = substituted(start_of(formula, family), "c", pixel);
  } else if (formula.plane == 0) {
    layer.plane = Plane::julia;
    layer.c = seed;
  } else {  // A Julia set seen through a map: the pixel reaches the orbit through its start alone.
    layer.formula = substituted(step, "c", formula_text(seed));
    layer.start = pixel;
  }
  return layer;
}

}  // namespace fieldscope
