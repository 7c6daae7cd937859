#include "core/files/import/xaos_formula.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/xaos_expression.h"

namespace fieldscope {
namespace {

// What each plane makes of the pixel, here called c.
constexpr std::array<const char*, XaosFormula::last_plane + 1> planes{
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

// An orbit's first z, or its c.
struct Seed {
  std::string text;                      // In it, c is the pixel.
  std::optional<DecimalComplex> number;  // If it is the same for every pixel.

  static Seed fixed(const DecimalComplex& value) { return {formula_text(value), value}; }
};

struct Seeds {
  Seed z, c;
};

Seeds seeds_of(const XaosFormula& formula, const XaosBuiltIn& built_in) {
  using FirstZ = XaosBuiltIn::FirstZ;
  const Seed pixel{planes.at(formula.plane), {}}, offset = Seed::fixed(formula.start_offset);
  const bool is_offset = formula.start_offset != DecimalComplex();
  Seeds seeds{pixel, pixel};
  if (formula.is_julia) {
    seeds.c = Seed::fixed(formula.julia_seed);
  } else if (built_in.first_z == FirstZ::zero || (built_in.first_z == FirstZ::image_of_zero && !is_offset)) {
    seeds.z = offset;
  } else if (is_offset) {
    seeds.z.text += "+" + offset.text;
  } else if (built_in.is_figure) {
    seeds.c = Seed::fixed(DecimalComplex::parse(built_in.julia_seed));
  }
  if (built_in.swaps) std::swap(seeds.z, seeds.c);
  if (!seeds.c.number && seeds.c.text != pixel.text) seeds.c.text = "(" + seeds.c.text + ")";
  return seeds;
}

void set_program(FractalLayer& layer, const Seeds& seeds, std::string_view step, std::string_view state) {
  const bool sets_z = state.starts_with("z =");
  if (seeds.c.number && seeds.z.text == "c" && !sets_z) {
    layer.plane = Plane::julia;
    layer.c = *seeds.c.number;
    layer.formula = step;
    if (!state.empty()) layer.start = state;
    return;
  }
  layer.plane = Plane::mandelbrot;
  layer.formula = substituted(step, "c", seeds.c.text);
  const std::string first_z = seeds.z.number == DecimalComplex() ? "0" : seeds.z.text;
  const std::string others = substituted(state, "c", seeds.c.text);
  layer.start = sets_z ? others : state.empty() ? first_z : "z = " + first_z + "; " + others;
}

void set_user_program(FractalLayer& layer, const XaosFormula& formula, Seeds seeds, Warnings& warnings) {
  const XaosFormula::Typed &step = formula.user_step, &start = formula.user_start;
  const std::string map = at_place(step.place, [&] { return translate_xaos(step.text, warnings); });
  if (!trimmed(start.text).empty()) {
    at_place(start.place, [&] {
      if (formula.is_julia) throw BadInput("in Julia mode it would give every pixel the same orbit");
      std::string text = substituted(translate_xaos(start.text, warnings), "z", "c");
      text = substituted(substituted(text, "zprev", "(0)"), "iter", "0");
      seeds.z = {substituted(text, "c", seeds.c.text), {}};
    });
    if (map.find("zprev") != std::string::npos) {
      warnings.emplace_back(
          "in the second step p is the first z, but XaoS makes it the pixel, so its picture may differ");
    }
  }
  set_program(layer, seeds, map, "");
  at_place(step.place, [&] { set_maps(layer, {layer.formula}); });
}

void set_ending(FractalLayer& layer, const XaosFormula& formula, bool colours_inside, Warnings& warnings) {
  const XaosBuiltIn& built_in = find_xaos_built_in(formula.name);
  const double radius = std::sqrt(formula.squared_bailout) * built_in.radius_scale;
  const bool is_newton = built_in.name.starts_with("newton");
  // Left to settle, orbits are coloured by their basins. In Newton's Julia mode each pixel has a root of its own.
  const bool may_settle = built_in.settles && !colours_inside && !(is_newton && formula.is_julia);
  if (!built_in.until.empty() && !may_settle) {
    layer.until = substituted(built_in.until, "radius", Decimal::from_double(radius).text());
    layer.skips_first_test = is_newton;
  } else if (!is_newton) {
    layer.bailout = built_in.own_radius ? *built_in.own_radius : usable_bailout(radius, warnings);
  }
}

}  // namespace

XaosView XaosFormula::choose(const std::string& new_name) {
  const XaosBuiltIn& chosen = find_xaos_built_in(new_name);
  name = new_name;
  is_julia = chosen.opens_as_julia;
  julia_seed = DecimalComplex::parse(chosen.julia_seed);
  return chosen.view;
}

FractalLayer layer_of(const XaosFormula& formula, bool colours_inside, Warnings& warnings) {
  const XaosBuiltIn& built_in = find_xaos_built_in(formula.name);
  const Seeds seeds = seeds_of(formula, built_in);
  FractalLayer layer;
  if (formula.name == "user") {
    set_user_program(layer, formula, seeds, warnings);
  } else {
    set_program(layer, seeds, built_in.step, built_in.state);
  }
  set_ending(layer, formula, colours_inside, warnings);
  return layer;
}

}  // namespace fieldscope
