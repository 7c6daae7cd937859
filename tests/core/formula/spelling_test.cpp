// Each way of typing a formula gives the same graph as its plain spelling.
#include <gtest/gtest.h>

#include "core/formula/formula.h"
#include "core/formula/reader/plain_text.h"

namespace fieldscope {
namespace {

// The plain spelling comes first, and must be how describe writes it.
void expect_same(std::initializer_list<const char*> spellings, Dialect dialect = Dialect::relation) {
  for (const char* text : spellings) {
    try {
      EXPECT_EQ(describe(parse_formula(text, dialect)), *spellings.begin()) << text;
    } catch (const FormulaError& error) {
      ADD_FAILURE() << explain(error, text);
    }
  }
}

TEST(Spelling, PastedNotations) {
  expect_same({"x^2 + y^2 = 4", "x²+y²=4", "x**2 + y**2 == 4", "X^2 + Y^2 = 4", "x.^2+y.^2=4",
               "pow(x,2)+POW(y,2)==4.0f;", "$x^{2}+y^{2}=4$", "x^2\u00a0+\u00a0y^2\n= 4", "\ufeffx*x + y*y === 4\r\n",
               "x^2 +\n  y^2 = 4 # circle", "𝑥²＋𝑦²＝４", "x^2 + ...\n y^2 = 4",
               "/* a */ std::pow(x, 2.) + powf(y, 2) == 4e0 // the circle", "\\[x^2+y^2=4\\]"});
  expect_same({"y = sin(x)^2 + sqrt(x + 3)/2", "y=sin^2(x)+√(x+3)/2", "y = sin²x + (x+3)^0.5/2",
               R"(y=\sin^{2}\left(x\right)+\frac{\sqrt{x+3}}{2})", "f(x) = np.sin(x)**2 + np.sqrt(x+3)/2",
               "import math\ndef wave(t):\n    return math.sin(t)**2 + math.sqrt(t + 3)/2\n",
               "const f = x => Math.sin(x)**2 + Math.sqrt(x+3)/2;", "@(x) sin(x).^2 + sqrt(x+3)./2",
               "double f(double x) {\n  return pow(sin(x), 2) + sqrt(x + 3) / 2;\n}",
               "lambda u: Sin[u]^2 + Sqrt[u+3]/2"});
  expect_same(
      {"y = ln(x)/ln(2)", "y = log2(x)", "y = log_2 x", "y=log₂x", R"(y=\log_{2}\left(x\right))", "y = log(x, 2)"});
  expect_same({"y = ln(x)/ln(10)", "y = log10(x)", R"(y=\log x)"});
  expect_same({"y = mod(x, 2)", "y = x % 2", "y = x mod 2", R"(y=\operatorname{mod}\left(x,2\right))"});
  expect_same({"y = floor(x/2)", "y = x // 2", "y = ⌊x/2⌋", R"(y=\left\lfloor\frac{x}{2}\right\rfloor)"});
  expect_same({"y = asin(x)", "y = arcsin x", "y = sin^-1(x)", "y = sin⁻¹x", R"(y=\sin^{-1}x)"});
}

TEST(Spelling, DeadKeys) {
  expect_same({"y = x^10/9 + 2^(x - 1) + 3^(-1)", "y=x¹0/9+2⁽x-1)+3⁻1"});
  expect_same({"y = x^(5/2) + exp(-x) + x^100", "y=x².5+e⁻x+x¹00"});
  expect_same({"y = x^a + exp(sin(x)) + 2^y + x^A", "y=xâ+eŝin(x)+2ŷ+xÂ"});
  expect_same({"y = x*sin(2*x)^2 + asin(x)", "y=xsin²2x+sin⁻1(x)"});
}

TEST(Spelling, MathematicalAlphabets) {
  expect_same({"y = a_1*sinh(omega*x) + 1.5*pi", "𝑦=𝑎₁𝑠𝑖𝑛ℎ(𝜔𝑥)+𝟏.𝟓𝜋", "𝒚=𝐚_1 sinh(𝝎𝓍)+１．５𝛑"});
  EXPECT_EQ(with_plain_letters("𝑥² ≤ 𝜃 # été"), "x² ≤ θ # été");
}

TEST(Spelling, Latex) {
  expect_same({"y = x/7", R"(y=\frac x7)", R"(y=\frac{x}7)", R"(y=\dfrac x {7})", R"(\[ y = \frac{x}{7}. \])",
               "\\begin{equation}\n  y\n  = x/7,\n  \\label{eq:line}\n\\end{equation}",
               R"(\begin{align*} a &= 7 \\ y &= \frac xa \nonumber \\ \end{align*})"});
  expect_same({"y = (pi/2)*x + 1/x/2", R"(y=\frac\pi2x+\frac{\frac1x}2)"});
  expect_same({"y = if(x < 0, -x, x^2)", R"(y=\begin{cases} -x & x<0 \\ x^2 & \text{otherwise} \end{cases})",
               "y=\\begin{cases}\n-x, & \\text{if } x<0, \\\\\nx^2, & \\text{else}.\n\\end{cases}"});
}

TEST(Spelling, SymPy) {
  expect_same({"x^2 = 4 and y > -1 or y != x or x <= 1", "Or(And(Eq(x**2, 4), y > -1), Ne(y, x), Le(x, 1))",
               "Eq(x**2, 4) & Gt(y, -1) | sympy.Ne(y, x) | Ge(1, x)",
               "from sympy import *\nx, y = symbols('x y')\nOr(And(Eq(x**2, 4), Lt(-1, y)), Not(Eq(y, x)), x <= 1)"});
  expect_same({"y = if(x < 0, x^(1/3), if(x < 1, max(x, 2), 3))",
               "Eq(y, Piecewise((x**Rational(1, 3), x < 0), (Max(x, 2), x < 1), (3, True)))"});
  expect_same({"y = g*t^2 + n*exp(x)", "y = gt^2 + n e^x"});
  expect_same({"y = x - 1", "Le(a, b) = a - b\ny = Le(x, 1)"});
}

TEST(Spelling, Recurrences) {
  expect_same({"z^2 + c", "f(z_n+1) = z_n^2 + c", "z_n+1 = z_n^2 + c", "zn+1 = zn^2 + c", "z(n+1) = z(n)^2 + c",
               "z[n+1] = z[n]^2 + c", "z_(n+1) = z_(n)^2 + c", "z_n = z_{n-1}^2 + c", "z_n = z_n^2 + c",
               "w_{n+1} = w_n^2 + c", "f(n) = n^2 + c", "f(z_n) = z_n^2 + c"},
              Dialect::map);
  expect_same({"z + p*z_prev", "x_{n+1} = x_n + px_{n-1}", "z[n] = z[n-1] + p z[n-2]"}, Dialect::map);
}

TEST(Spelling, ImplicitProducts) {
  expect_same({"3*x*y = 1", "3xy=1", "3 x y = 1", "3·x·y=1", R"(3\cdot x\times y=1)", "3(x)(y)=1"});
  expect_same({"y = 2*pi*x", "y = 2pi x", "y=2πx", "y = 2pix", R"(y=2\pi x)", "y = 2*M_PI*x", "y = tau x"});
  expect_same({"sin(x)*cos(y) = 0", "sin x cos y", "sinxcosy", "sin(x)cos(y)", R"(\sin x\cos y)"});
  expect_same({"y = sin(2*pi*x) + 1", "y = sin 2 pi x + 1", "y=sin2πx+1"});
  expect_same({"y = (1/3)*x^3 - x^2 + 2^(-x)", "y=1/3x^3-x^2+2^-x", "y=⅓x³−x²+2⁻ˣ", R"(y=\frac13x^3-x^2+2^{-x})"});
  expect_same({"y = a*x^2 + b*x + c", "y=ax^2+bx+c", "y = a*x*x + bx + c"});
  expect_same({"y = a_1*x + omega", "y=a_1x+ω", R"(y=a_{1}x+\omega)", "y = a₁x + omega"});
  expect_same({"y = 2*e - x + 0.002", "y = 2e-x + 2e-3"});
}

TEST(Spelling, Bars) {
  expect_same({"abs(abs(x) - 1) + abs(y) <= 2", "||x|-1|+|y|<=2", "fabs(fabs(x)-1)+fabs(y) ≤ 2",
               R"(\left|\left|x\right|-1\right|+\left|y\right|\le2)"});
  expect_same({"abs(x)*abs(y) = 1", "|x||y|=1", "|x| |y| = 1"});
  expect_same({"abs(x - 2*abs(y)) = 1", "|x-2|y||=1"});
  expect_same({"abs(x) < 1 or 2*abs(y) < 1", "|x|<1 || 2|y|<1", "(|x|<1)|(2|y|<1)", "(|x|<1)||(2|y|<1)"});
  expect_same({"x < 1 or y < 1 or x > 3", "x<1||y<1||x>3", "x<1 | y<1 | x>3", "(x<1)|(y<1)|(x>3)"});
}

TEST(Spelling, Logic) {
  expect_same({"x < 4 and y > 0", "x<4 && y>0", "x<4 ∧ y>0", "x<4 {y>0}", R"(x<4\left\{y>0\right\})", "4>x AND 0<y",
               "x<4, y>0", "(x<4) & (y>0)", "not (x>=4 or y<=0)", "!(x>=4) && ~(y<=0)", "x<4 for y>0", "x < 4 if y > 0",
               "np.logical_and(x<4, y>0)"});
  expect_same({"x > 1 and x <= y and y != 3", "1 < x <= y != 3", "1<x≤y≠3"});
  expect_same({"y = x + 1 and x > 0", "y = x + 1 {x>0}", "y = {x>0: x+1}", "y = if(x>0, x+1)", "y = {x>0}x + 1"});
  expect_same({"y = sqrt(x) or y = -sqrt(x)", "y = ±√x", R"(y=\pm\sqrt{x})"});
}

TEST(Spelling, Piecewise) {
  expect_same({"y = if(x < 0, -x, x^2)", "y = x<0 ? -x : x^2", "y = (x<0) ? -x : x^2", "y={x<0:-x,x^2}",
               "y = -x if x<0 else x**2", "y = np.where(x<0, -x, x**2)", R"(y=\left\{x<0:-x,x^{2}\right\})"});
  expect_same({"y < if(x > 0 and x < 1, 1, if(x < 0, 2, 3))", "y < x>0 && x<1 ? 1 : x<0 ? 2 : 3",
               "y < {0<x<1: 1, x<0: 2, 3}", "y < 1 if 0<x<1 else 2 if x<0 else 3"});
  expect_same({"if(x = 0, 1, y)", "x == 0 ? 1 : y"}, Dialect::field);
  expect_same({"if(x > 0, 1, 0)*x", "(x>0).*x"}, Dialect::field);
}

TEST(Spelling, Definitions) {
  expect_same({"y = 2*(x - 1)^2", "a = 2\nf(t) = a t^2\ny = f(x-1)", "let a = 2; let sq = (v) => v*v; y = a*sq(x-1);",
               "p(x, y) = x^y\r\n\r\ny = 2p(x-1, 2)", "_0 = x - 1\n_1a = _0 * _0\ny = 2 * _1a",
               "f(x) = x\n - 1\ng(x) = f(x)^2\ny = 2g(x)"});
  expect_same({"-x^2 + 2 = y", "a = 2\n-x^2 + a = y"});
  expect_same({"x^2 + y^2 = 2^2", "r = 2\nx^2 + y^2 = r^2"});
  expect_same({"x < 1 and y < 1", "left = x < 1\nleft and y < 1"});
}

TEST(Spelling, Maps) {
  expect_same({"z^2 + c", "z*z+c", "Z²+C", "z = z^2 + c", "z -> z^2+c", "z ↦ z^2+c", "f(z) = z**2 + c",
               "z_{n+1} = z_n^2 + c", "zₙ₊₁ = zₙ² + c", "f(w, k) = w^2 + k", "lambda z, c: z*z + c", "z = z^2; z + c"},
              Dialect::map);
  expect_same({"z + p*z_prev", "z + p zprev", "z + p*prev(z)", "z_n + pz_{n-1}"}, Dialect::map);
  expect_same({"abs(re(z)) + i*abs(im(z))", "|x| + i|y|", "|Re z| + I|Im z|", "abs(z.real) + 1j*abs(z.imag)"},
              Dialect::map);
  expect_same({"conj(z) + (-0.8 + 0.156*i)", "z.conjugate() + (-0.8+0.156j)", R"(\bar{z}+(-.8+.156i))",
               "conj z + complex(-0.8, 0.156)"},
              Dialect::map);
  expect_same({"c/(2*i)", "c/2i"}, Dialect::map);
}

TEST(Spelling, TheDialectDecidesTheKind) {
  EXPECT_EQ(parse_formula("x y", Dialect::relation).kind, FormulaKind::relation);
  for (const char* text : {"x y", "z = x y", "f(x, y) = x y"})
    EXPECT_EQ(parse_formula(text, Dialect::any_plot).kind, FormulaKind::real) << text;
  for (const char* text : {"x + iy", "w = z^2", "f(z) = 1/z"})
    EXPECT_EQ(parse_formula(text, Dialect::any_plot).kind, FormulaKind::complex) << text;
  for (const char* text : {"x < y", "f(x) = x", "w = x y"})
    EXPECT_EQ(parse_formula(text, Dialect::any_plot).kind, FormulaKind::relation) << text;
  EXPECT_EQ(parse_formula("0", Dialect::map).kind, FormulaKind::complex);
}

TEST(Spelling, OnlyLettersInUseAreParameters) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(parse_formula("unused = q\nf(t) = bt\ny = A f(x) + a + c", Dialect::relation).graph.parameters(),
            (Names{"b", "A", "a", "c"}));
  EXPECT_EQ(parse_formula("r = k theta", Dialect::relation).graph.parameters(), Names{"k"});
  EXPECT_EQ(parse_formula("x^2 + y^2 = r^2", Dialect::relation).graph.parameters(), Names{"r"});
  EXPECT_EQ(parse_formula("y = x tan θ", Dialect::relation).graph.parameters(), Names{"theta"});
  EXPECT_EQ(parse_formula("r z(1-z) + c", Dialect::map).graph.parameters(), Names{"r"});
}

TEST(Lowering, GivesTheOperationsThatEvaluatorsRelyOn) {
  struct Case {
    const char* text;
    Op op;
    int integer = 0, denominator = 1;
  };
  for (const Case& expected : std::initializer_list<Case>{{"(x+1)*(x+1)", Op::square},
                                                          {"x^2.0", Op::square},
                                                          {"x*x*x", Op::power_int, 3},
                                                          {"x^-2", Op::power_int, -2},
                                                          {"x^0", Op::power_int, 0},
                                                          {"x^(4/6)", Op::power_ratio, 2, 3},
                                                          {"x^-0.5", Op::power_ratio, -1, 2},
                                                          {"x^.5", Op::sqrt},
                                                          {"nthroot(x, 5)", Op::power_ratio, 1, 5},
                                                          {"e^x", Op::exp},
                                                          {"x^a", Op::power},
                                                          {"x^0.12345", Op::power},
                                                          {"x^99999999999", Op::power},
                                                          {"x/x", Op::divide},
                                                          {"sqrt(x)^2", Op::square},
                                                          {"0*ln(x)", Op::multiply}}) {
    const Formula formula = parse_formula(expected.text, Dialect::field);
    const Node& root = formula.graph[formula.root];
    EXPECT_EQ(std::tuple(root.op, root.integer, root.denominator),
              std::tuple(expected.op, expected.integer, expected.denominator))
        << expected.text;
  }
  const Formula greater = parse_formula("x > y", Dialect::relation);
  EXPECT_EQ(greater.graph[greater.root].op, Op::less);
  EXPECT_TRUE(greater.graph[greater.graph[greater.root].a].is(Variable::y));
}

}  // namespace
}  // namespace fieldscope
