#include "core/files/import/xaos_formula.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/xaos_expression.h"

namespace fieldscope {
namespace {

enum class Family {
  power,    // Starts at the pixel, which is one step on from 0.
  general,  // Starts at the pixel.
  magnet,   // Starts at 0, and has a radius of its own.
  newton,   // Never escapes.
};

struct BuiltIn {
  std::string_view name, step;
  Family family;
  XaosView view{"0", "2.5", "2.5"};
  std::string_view julia_seed = "0";
  bool opens_as_julia = false;
};

constexpr std::string_view newton_seed = "1.0199502202048319698";
constexpr auto built_ins = std::to_array<BuiltIn>(
    {{"mandel", "z^2+c", Family::power, {"-0.75", "2.5", "2.5"}},
     {"mandel3", "z^3+c", Family::power},
     {"mandel4", "z^4+c", Family::power},
     {"mandel5", "z^5+c", Family::power},
     {"mandel6", "z^6+c", Family::power},
     {"mandel9", "z^9+c", Family::power},
     {"mbar", "conj(z)^2+c", Family::power, {"0", "2.5", "3.5"}},
     {.name = "phoenix",
      .step = "z^2+re(c)+im(c)*zprev",
      .family = Family::general,
      .julia_seed = "0.56667-0.5i",
      .opens_as_julia = true},
     {"magnet", "((z^2+c-1)/(2z+c-2))^2", Family::magnet, {"1.5", "3", "4.4"}},
     {"magnet2", "((z^3+3(c-1)*z+(c-1)(c-2))/(3z^2+3(c-2)*z+(c-1)(c-2)+1))^2", Family::magnet, {"1", "3", "3.2"}},
     {.name = "newton", .step = "z-(z^3-1)/(3z^2)", .family = Family::newton, .julia_seed = newton_seed},
     {.name = "newton4", .step = "z-(z^4-1)/(4z^3)", .family = Family::newton, .julia_seed = newton_seed},
     {"user", "", Family::general, {"0", "5", "5"}}});

// What each plane makes of the pixel, here called c.
constexpr std::array planes{
    "c", "(1/c)", "(1/c+1/4)", "(c/2-c^2/4)", "(1/(2c)-1/(4c^2))", "((1/c+1)/2-(1/c+1)^2/4)", "(1/c-1.40115)"};

std::string substituted(std::string_view text, const char* name, const std::string& value) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  std::string result;
  for (size_t start = 0; (start = text.find_first_of(letters)) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_not_of(letters, start), text.size());
    const std::string_view word = text.substr(start, end - start);
    result.append(text.substr(0, start)).append(word == name ? value : word);
    text.remove_prefix(end);
  }
  return result.append(text);
}

const BuiltIn& find_built_in(const std::string& name) {
  const auto* found = std::ranges::find(built_ins, name, &BuiltIn::name);
  if (found != built_ins.end()) return *found;
  throw BadInput("its formula " + quoted_excerpt(name) +
                 " cannot be imported; these can: " + listed(built_ins, &BuiltIn::name));
}

// In the Mandelbrot plane.
std::string start_of(const XaosFormula& formula, Family family) {
  if (formula.start_offset == DecimalComplex()) return family == Family::general ? "c" : "0";
  return (family == Family::magnet ? "" : "c+") + formula_text(formula.start_offset);
}

// XaoS swaps z and c here. The pixel is the first z, and the perturbation is added at each step; in Julia mode the
// seed is the first z, and the pixel is added.
FractalLayer newton_layer(const XaosFormula& formula, std::string step, const std::string& pixel) {
  FractalLayer layer{.plane = Plane::mandelbrot, .bailout = FractalLayer::max_bailout};
  if (formula.is_julia) {
    layer.formula = step + "+" + pixel;
    layer.start = formula.julia_seed.text();
    return layer;
  }
  if (formula.start_offset != DecimalComplex()) step += "+" + formula_text(formula.start_offset);
  layer.formula = step;
  if (formula.plane == 0) {
    layer.plane = Plane::julia;
    layer.c = {};
  } else {
    layer.start = pixel;
  }
  return layer;
}

}  // namespace

XaosView XaosFormula::choose(const std::string& new_name) {
  const BuiltIn& chosen = find_built_in(new_name);
  name = new_name;
  is_julia = chosen.opens_as_julia;
  julia_seed = DecimalComplex::parse(chosen.julia_seed);
  return chosen.view;
}

FractalLayer layer_of(const XaosFormula& formula, Warnings& warnings) {
  const BuiltIn& built_in = find_built_in(formula.name);
  const bool is_typed = formula.name == "user", has_start = is_typed && !trimmed(formula.user_start).empty();
  const auto refuse = [&](const std::string& how) {
    throw BadInput("its formula " + quoted_excerpt(formula.name) + " cannot be imported " + how);
  };
  if (formula.plane >= planes.size()) refuse("in plane " + std::to_string(formula.plane));
  if (formula.is_julia && has_start) refuse("in Julia mode with a usrformInit");

  const std::string step = is_typed ? translate_xaos(formula.user_step, warnings) : std::string(built_in.step);
  const std::string pixel = planes.at(formula.plane);
  if (built_in.family == Family::newton) return newton_layer(formula, step, pixel);
  FractalLayer layer{.plane = Plane::mandelbrot,
                     .formula = step,
                     .bailout = built_in.family == Family::magnet ? 100 : std::sqrt(formula.squared_bailout)};
  if (!formula.is_julia) {
    const std::string start = has_start ? substituted(translate_xaos(formula.user_start, warnings), "z", "c")
                                        : start_of(formula, built_in.family);
    layer.formula = substituted(step, "c", pixel);
    layer.start = substituted(start, "c", pixel);
  } else if (formula.plane == 0) {
    layer.plane = Plane::julia;
    layer.c = formula.julia_seed;
  } else {  // A Julia set seen through a map: the pixel reaches the orbit through its start alone.
    layer.formula = substituted(step, "c", formula_text(formula.julia_seed));
    layer.start = pixel;
  }
  return layer;
}

}  // namespace fieldscope
