// How each notation spells the signs and letters of a formula.
#pragma once

#include <string_view>

#include "core/formula/reader/token.h"

namespace fieldscope::spellings {

struct OfSign {
  std::string_view text;
  Sign sign;
};

struct OfText {
  std::string_view text, ascii;
};

// clang-format off
// A spelling comes before any that it begins with.
constexpr OfSign signs[] = {
    {"(", Sign::open_round}, {")", Sign::close_round}, {",", Sign::comma}, {"+", Sign::plus},
    {"\r\n", Sign::line_break}, {"\n", Sign::line_break}, {"\r", Sign::line_break}, {"\u2028", Sign::line_break},
    {";", Sign::semicolon}, {"->", Sign::arrow}, {"-", Sign::minus}, {"**", Sign::caret}, {"*", Sign::times},
    {"//", Sign::floor_over}, {"/", Sign::over}, {"^", Sign::caret}, {"%", Sign::percent},
    {".^", Sign::caret}, {".*", Sign::times}, {"./", Sign::over},
    {"<=", Sign::less_equal}, {"<>", Sign::not_equal}, {"<", Sign::less}, {">=", Sign::greater_equal},
    {">", Sign::greater}, {"===", Sign::equal}, {"==", Sign::equal}, {"=<", Sign::less_equal}, {"=>", Sign::arrow},
    {"=", Sign::equal}, {":=", Sign::equal}, {"!==", Sign::not_equal}, {"!=", Sign::not_equal},
    {"~=", Sign::not_equal}, {"!", Sign::bang}, {"~", Sign::logical_not}, {"&&", Sign::logical_and},
    {"&", Sign::logical_and}, {"|", Sign::bar}, {"?", Sign::question}, {":", Sign::colon}, {"@", Sign::at},
    {"[", Sign::open_square}, {"]", Sign::close_square}, {"{", Sign::open_brace}, {"}", Sign::close_brace},
    {"\\{", Sign::open_brace}, {"\\}", Sign::close_brace}, {"\\\\", Sign::line_break}, {"\\|", Sign::bar},
    {"−", Sign::minus}, {"–", Sign::minus}, {"—", Sign::minus}, {"‐", Sign::minus}, {"‑", Sign::minus},
    {"·", Sign::times}, {"⋅", Sign::times}, {"×", Sign::times}, {"∗", Sign::times}, {"∙", Sign::times},
    {"•", Sign::times}, {"÷", Sign::over}, {"∕", Sign::over}, {"⁄", Sign::over}, {"ˆ", Sign::caret},
    {"'", Sign::prime}, {"′", Sign::prime}, {"’", Sign::prime}, {"±", Sign::plus_minus}, {"°", Sign::degree}, {"√", Sign::radical},
    {"≤", Sign::less_equal}, {"⩽", Sign::less_equal}, {"≦", Sign::less_equal}, {"≥", Sign::greater_equal},
    {"⩾", Sign::greater_equal}, {"≧", Sign::greater_equal}, {"≠", Sign::not_equal},
    {"∧", Sign::logical_and}, {"∨", Sign::logical_or}, {"¬", Sign::logical_not},
    {"→", Sign::arrow}, {"↦", Sign::arrow}, {"←", Sign::arrow}, {"∣", Sign::bar},
    {"⌊", Sign::open_floor}, {"⌋", Sign::close_floor}, {"⌈", Sign::open_ceil}, {"⌉", Sign::close_ceil}};

constexpr OfSign keywords[] = {
    {"and", Sign::logical_and}, {"or", Sign::logical_or}, {"not", Sign::logical_not}, {"if", Sign::keyword_if},
    {"else", Sign::keyword_else}, {"for", Sign::keyword_where}, {"when", Sign::keyword_where}};

constexpr OfSign latex_signs[] = {
    {"cdot", Sign::times}, {"times", Sign::times}, {"ast", Sign::times}, {"div", Sign::over},
    {"pm", Sign::plus_minus}, {"bmod", Sign::percent}, {"sqrt", Sign::radical}, {"frac", Sign::fraction},
    {"binom", Sign::fraction}, {"dbinom", Sign::fraction}, {"tbinom", Sign::fraction},
    {"dfrac", Sign::fraction}, {"tfrac", Sign::fraction}, {"lt", Sign::less}, {"le", Sign::less_equal},
    {"leq", Sign::less_equal}, {"leqslant", Sign::less_equal}, {"gt", Sign::greater}, {"ge", Sign::greater_equal},
    {"geq", Sign::greater_equal}, {"geqslant", Sign::greater_equal}, {"ne", Sign::not_equal},
    {"neq", Sign::not_equal}, {"land", Sign::logical_and}, {"wedge", Sign::logical_and}, {"lor", Sign::logical_or},
    {"vee", Sign::logical_or}, {"neg", Sign::logical_not}, {"lnot", Sign::logical_not}, {"to", Sign::arrow},
    {"mapsto", Sign::arrow}, {"rightarrow", Sign::arrow}, {"vert", Sign::bar}, {"lvert", Sign::open_bar},
    {"rvert", Sign::close_bar}, {"lfloor", Sign::open_floor}, {"rfloor", Sign::close_floor},
    {"lceil", Sign::open_ceil}, {"rceil", Sign::close_ceil}, {"lbrace", Sign::open_brace},
    {"rbrace", Sign::close_brace}, {"degree", Sign::degree}, {"prime", Sign::prime}};

// Called with two or more arguments, these stand for the sign between them.
constexpr OfSign sympy_calls[] = {
    {"Eq", Sign::equal}, {"Ne", Sign::not_equal}, {"Lt", Sign::less}, {"Le", Sign::less_equal}, {"Gt", Sign::greater},
    {"Ge", Sign::greater_equal}, {"Equality", Sign::equal}, {"Unequality", Sign::not_equal},
    {"StrictLessThan", Sign::less}, {"LessThan", Sign::less_equal}, {"StrictGreaterThan", Sign::greater},
    {"GreaterThan", Sign::greater_equal}, {"And", Sign::logical_and}, {"Or", Sign::logical_or}, {"Add", Sign::plus},
    {"Mul", Sign::times}, {"Rational", Sign::over}, {"Piecewise", Sign::keyword_else}};

// They change only how a formula looks.
constexpr std::string_view latex_layout[] = {
    "left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "bigg", "biggl", "biggr", "quad", "qquad",
    "Bigg", "Biggl", "Biggr", "displaystyle", "textstyle", "nonumber", "notag"};
constexpr std::string_view latex_labels[] = {"label", "tag"};
constexpr std::string_view latex_displays[] = {
    "equation", "align", "aligned", "gather", "gathered", "multline", "split", "eqnarray", "displaymath", "math"};
constexpr std::string_view latex_fonts[] = {"operatorname", "mathrm", "mathit", "mathbf", "text", "textrm"};

constexpr std::string_view blanks[] = {
    " ", "\t", "\f", "\v", "$", "`", "\u00a0", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007", "\u2008",
    "\u2009", "\u200a", "\u200b", "\u202f", "\u205f", "\u2060", "\u2061", "\u2062", "\u2063", "\u2064",
    "\u3000", "\ufeff",
    "\\ ", "\\,", "\\;", "\\:", "\\!", "\\(", "\\)", "\\[", "\\]", "\\\r\n", "\\\n"};

constexpr std::string_view libraries[] = {
    "np.", "numpy.", "math.", "Math.", "cmath.", "std::", "numbers::", "scipy.", "special.", "sympy.", "sp.", "sym.",
    "torch.", "jnp.", "mpmath."};

constexpr OfText methods[] = {
    {".real()", "re"}, {".real", "re"}, {".imag()", "im"}, {".imag", "im"}, {".conjugate()", "conj"},
    {".conj()", "conj"}};

constexpr OfText greek[] = {
    {"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "epsilon"}, {"ϵ", "epsilon"}, {"ζ", "zeta"},
    {"η", "eta"}, {"θ", "theta"}, {"ϑ", "theta"}, {"Θ", "theta"}, {"ι", "iota"}, {"κ", "kappa"}, {"λ", "lambda"},
    {"μ", "mu"}, {"µ", "mu"}, {"ν", "nu"}, {"ξ", "xi"}, {"π", "pi"}, {"ρ", "rho"}, {"σ", "sigma"}, {"τ", "tau"},
    {"υ", "upsilon"}, {"φ", "phi"}, {"ϕ", "phi"}, {"χ", "chi"}, {"ψ", "psi"}, {"ω", "omega"}, {"Γ", "Gamma"},
    {"Δ", "Delta"}, {"Λ", "Lambda"}, {"Ξ", "Xi"}, {"Φ", "Phi"}, {"Ψ", "Psi"}, {"Ω", "Omega"}};

constexpr OfText other_letters[] = {
    {"∛", "cbrt"}, {"ℯ", "e"}, {"ⅇ", "e"}, {"ⅈ", "i"}, {"ℜ", "re"}, {"ℑ", "im"}, {"∞", "infinity"},
    {"∂", "d"}};

constexpr OfText big_signs[] = {
    {"∑", "sum"}, {"Σ", "sum"}, {"∏", "product"}, {"Π", "product"}, {"∫", "integral"}};
constexpr OfText latex_big_signs[] = {{"sum", "sum"}, {"prod", "product"}, {"int", "integral"}};

constexpr OfText fractions[] = {
    {"½", "(1/2)"}, {"⅓", "(1/3)"}, {"⅔", "(2/3)"}, {"¼", "(1/4)"}, {"¾", "(3/4)"}, {"⅕", "(1/5)"}, {"⅛", "(1/8)"}};

constexpr OfText superscripts[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"},
    {"⁹", "9"}, {"⁺", "+"}, {"⁻", "-"}, {"⁽", "("}, {"⁾", ")"}, {"ⁿ", "n"}, {"ⁱ", "i"}, {"ˣ", "x"}, {"ʸ", "y"},
    {"ᶻ", "z"}};

constexpr OfText subscripts[] = {
    {"₀", "0"}, {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"}, {"₅", "5"}, {"₆", "6"}, {"₇", "7"}, {"₈", "8"},
    {"₉", "9"}, {"₊", "+"}, {"₋", "-"}, {"ₙ", "n"}};
// clang-format on

}  // namespace fieldscope::spellings
