#include <algorithm>
#include <array>
#include <format>

#include "core/base/text.h"
#include "core/files/import/common.h"
#include "core/files/import/kalles_formula.h"

namespace fieldscope {
namespace {

// Types 0 to 9: fold, raise to the power, fold again, and add c.
struct FoldedPower {
  Fold before, after;
};

constexpr Fold both{.abs_x = true, .abs_y = true}, celtic{.abs_x = true}, bar{.negate_y = true};
constexpr Fold perpendicular_x{.abs_x = true, .negate_y = true}, perpendicular_y{.abs_y = true, .negate_y = true};
constexpr std::array<FoldedPower, 10> folded_powers{{{},                           // Mandelbrot
                                                     {both, {}},                   // Burning Ship
                                                     {{}, both},                   // Buffalo
                                                     {{}, celtic},                 // Celtic
                                                     {bar, {}},                    // Mandelbar
                                                     {bar, celtic},                // Mandelbar Celtic
                                                     {perpendicular_x, {}},        // Perpendicular Mandelbrot
                                                     {perpendicular_y, {}},        // Perpendicular Burning Ship
                                                     {perpendicular_x, celtic},    // Perpendicular Celtic
                                                     {perpendicular_y, celtic}}};  // Perpendicular Buffalo

KallesType folded_power(u32 id, u32 power, Warnings& warnings) {
  constexpr u32 mandelbar = 4, highest_folded_power = 5;
  if (id > mandelbar) power = 2;
  if (id != 0 && power > highest_folded_power) {
    warnings.push_back(std::format(
        "Kalles Fraktaler has FractalType {} only up to Power 5, so its picture differs from this one", id));
  }
  // Its cubic Mandelbar alone mirrors the real part, and so is the usual one turned by 45 degrees.
  const char* sign = id == mandelbar && power == 3 ? "-" : "";
  const FoldedPower& type = folded_powers.at(id);
  return {sign + folded(raised(folded("z", type.before), power), type.after) + "+c", power};
}

// Statements that several types share. In them and in the steps, P stands for the power and Q for one less.
constexpr std::string_view cubic = "a = x^2-3y^2; b = 3x^2-y^2; ",  // z^3 is x a + i y b.
    quartic = "a = re(z^4); b = 4re(z^2); ",                        // z^4 is a + i x y b.
    quintic = "a = x^4-10x^2*y^2+5y^4; b = 5x^4-10x^2*y^2+y^4; ",   // z^5 is x a + i y b.
    ship = "f = abs(x)+i*abs(y); ", simon = "w = (z*(abs(x)+i*abs(y))-z)^2; ", square = "w = z^2; ",
                           root_step = "h = (1-1/z^P)/P; ";  // Newton's step for z^P - 1, as a share of z.

constexpr u32 any_power = 0;

struct Type {
  u32 id, power;
  std::string_view statements, step;  // Without the added c.
};

constexpr auto types = std::to_array<Type>({
    {10, 3, cubic, "abs(x)*a-i*abs(y*b)"},
    {11, 3, cubic, "abs(x)*a+i*y*b"},
    {12, 3, cubic, "x*a+i*abs(y)*b"},
    {13, 3, cubic, "x*a+i*abs(y*b)"},
    {14, 3, cubic, "abs(x)*a-i*y*abs(b)"},
    {15, 4, quartic, "a+i*x*abs(y)*b"},
    {16, 4, quartic, "a+i*abs(x)*y*b"},
    {17, 4, quartic, "a-i*abs(x)*y*b"},
    {18, 4, quartic, "abs(a)+i*x*abs(y)*b"},
    {19, 4, quartic, "abs(a)+i*abs(x)*y*b"},
    {20, 4, quartic, "abs(a)-i*abs(x)*y*b"},
    {21, 4, quartic, "a+i*abs(x*y*b)"},
    {22, 4, quartic, "abs(a)-i*x*y*b"},
    {23, 4, quartic, "a-i*x*y*abs(b)"},
    {24, 4, quartic, "a+i*x*y*abs(b)"},
    {25, 4, quartic, "abs(a)-i*x*y*abs(b)"},
    {26, 4, quartic, "abs(a)+i*x*y*abs(b)"},
    {27, 5, quintic, "abs(x)*a+i*y*b"},
    {28, 5, quintic, "abs(x)*a-i*y*b"},
    {29, 5, quintic, "abs(x*a)-i*y*b"},
    {30, 5, quintic, "abs(x)*a-i*abs(y*b)"},
    {31, 5, quintic, "abs(x)*a-i*y*abs(b)"},
    {32, 5, quintic, "abs(x)*a+i*y*abs(b)"},
    {33, 4, ship, "(z*f)^2"},
    {34, 4, quartic, "a+i*x*abs(y*b)"},
    {35, 4, quartic, "a-i*y*abs(x*b)"},
    {36, 4, quartic, "a+i*y*abs(x*b)"},
    {37, 4, quartic, "abs(a)+i*x*abs(y*b)"},
    {38, 4, quartic, "abs(a)-i*y*abs(x*b)"},
    {39, 4, quartic, "abs(a)+i*y*abs(x*b)"},
    {40, 6, ship, "(z*f)^3"},
    {41, 2, ship, "f^2-f"},
    {42, 3, "", "k*z^2+z^3"},
    {43, 3, "", "k*z^2-z^3"},
    {44, 3, "", "2z^2-z^3"},
    {45, 4, "", "k*z^2+z^4"},
    {46, 4, "", "k*z^2-z^4"},
    {47, 5, "", "k*z^2+z^5"},
    {48, 5, "", "k*z^2-z^5"},
    {49, 6, "", "k*z^2+z^6"},
    {50, 6, "", "k*z^2-z^6"},
    {51, 4, square, "w*(abs(re(w))+i*abs(im(w)))"},
    {52, 2, "", "x^2-y^2+i*(2re(k)*x*y+im(k)*x^2)"},
    {53, 2, "", "x^2+y^2+i*(2re(k)*x*y+im(k)*x^2)"},
    {54, 2, ship, "z*f"},
    {55, 3, ship, "z*f^2"},
    {56, 3, ship, "z^2*f"},
    {57, 4, ship, "z*f^3"},
    {58, 4, ship, "(z*f)^2"},
    {59, 4, ship, "z^3*f"},
    {60, 5, ship, "z*f^4"},
    {61, 5, ship, "z^2*f^3"},
    {62, 5, ship, "z^3*f^2"},
    {63, 5, ship, "z^4*f"},
    {64, 6, ship, "z*f^5"},
    {65, 6, ship, "z^2*f^4"},
    {66, 6, ship, "(z*f)^3"},
    {67, 6, ship, "z^4*f^2"},
    {68, 6, ship, "z^5*f"},
    {69, 2, "", "x^2-y^2+i*(2re(k)*abs(x*y)+im(k)*x^2)"},
    {70, 2, "", "x^2+y^2+i*(2re(k)*abs(x*y)+im(k)*x^2)"},
    {71, 2, "", "z^2*exp(2k/z)"},
    {72, 2, square, "re(w)+i*im(w)*(1-sin(im(w)))"},
    {73, 2, "t = re(k)*x*y; ", "x^2-y^2+i*t*(im(k)+cos(t))"},
    {74, any_power, "", "z^P*abs(z)^re(k)"},
    {75, 2, "", "x^2-y*abs(y)+2i*x*y"},
    {76, 3, cubic, "-x*a-i*y*abs(b)"},
    {77, 2, "", "z^2-2y^2*(1+2y)"},
    {78, 2, "", "x^2-y*abs(y)+2i*x*abs(y)"},
    {79, 2, "", "(z+k/z)^2"},
    {80, 4, simon, "w"},
    {81, 4, simon, "re(w)+i*abs(im(w))"},
    {82, 4, simon, "abs(re(w))+i*im(w)"},
    {83, 4, simon, "abs(re(w))+i*abs(im(w))"},
    {84, 3, cubic, "abs(x*a)-i*y*abs(b)"},
    {85, 3, cubic, "abs(y)*b-i*x*abs(a)"},
    {86, 3, cubic, "abs(y*b)-i*x*abs(a)"},
    {87, 5, quintic, "abs(y)*b-i*x*abs(a)"},
    {88, 5, quintic, "abs(y*b)-i*x*abs(a)"},
    {89, 5, quintic, "abs(x*a)-i*y*abs(b)"},
    {90, 5, quintic, "abs(x*a)+i*y*abs(b)"},
    {91, 2, "", "(abs(x+7/4)-7/4-i*y)^2-77/16"},
    {92, 2, "", "exp(z)"},
    {93, 2, "", "cos(z)"},
    {94, 2, "", "sin(z)"},
    {95, any_power, "", "z^P/(1+z^Q)"},
    {96, 2, "w = z^2/(z+1); ", "w^2/4+w"},
    // Ways to find a root of z^P - 1: Newton's twice, Halley's, Schroeder's, and two of Householder's.
    {97, 3, "", "z-(z^3-1)/(3z^2)"},
    {98, any_power, "", "z-(z^P-1)/(P*z^Q)"},
    {99, any_power, root_step, "z-z*h/(1-Q*h/2)"},
    {100, any_power, "", "P*z/(z^P+Q)"},
    {101, any_power, root_step, "z-z*h*(1-Q*h/2)/(1-Q*h+Q*(Q-1)*h^2/6)"},
    {102, 3, root_step, "z-z*h*(1+h)"},
});

}  // namespace

KallesType kalles_type(u32 id, u32 power, Warnings& warnings) {
  constexpr u32 first_nova = 97;
  if (id < folded_powers.size()) return folded_power(id, power, warnings);
  const auto* type = std::ranges::find(types, id, &Type::id);
  if (type == types.end()) {
    throw BadInput(std::format("type {} cannot be imported; types 0 to {} can", id, types.back().id));
  }
  if (type->power != any_power) power = type->power;
  const std::string text = std::format("{}{}+c", type->statements, type->step);
  return {.formula = replaced(replaced(text, "P", std::to_string(power)), "Q", std::to_string(power - 1)),
          .power = power,
          .uses_factor = text.find(KallesType::factor_name) != std::string::npos,
          .is_nova = id >= first_nova};
}

}  // namespace fieldscope
