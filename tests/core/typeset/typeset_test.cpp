// Readings, the layout of mathematics, and captions.
#include <gmock/gmock.h>

#include <format>
#include <random>

#include "core/base/text.h"
#include "core/typeset/math_layout.h"
#include "core/typeset/prose.h"
#include "core/typeset/reading.h"

namespace fieldscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Run = Typeset::Run;

// Every character is half an em wide.
TypeSettings settings(float line_width = 1000) {
  return {10, line_width, [](std::string_view text, FontStyle, float em) {
            return em / 2 * float(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
          }};
}

Typeset formula(const std::string& latex, float line_width = 1000) {
  return typeset_formulas({&latex, 1}, settings(line_width));
}

const Run& run_of(const Typeset& typeset, const std::string& text) {
  return typeset.runs.at(std::ranges::find(typeset.runs, text, &Run::text) - typeset.runs.begin());
}

std::string letters_in(const Typeset& typeset, std::optional<FontStyle> style = std::nullopt) {
  std::string letters;
  for (const Run& run : typeset.runs) letters += run.style == style.value_or(run.style) ? run.text : "";
  return letters;
}

// Without spaces, and with plain brackets.
std::vector<std::string> reading(std::string_view text, Dialect dialect = Dialect::any_plot,
                                 std::string_view start = {}) {
  std::vector<std::string> lines = reading_in_latex(text, dialect, start);
  for (std::string& line : lines) {
    std::vector<std::string> problems;
    read_latex(line, problems);
    EXPECT_THAT(problems, IsEmpty()) << line;
    for (const char* noise : {" ", "\\left", "\\right", "\\;"}) line = replaced(line, noise, "");
  }
  return lines;
}

TEST(Readings, ShowHowOperatorsWereGrouped) {
  for (const auto& [typed, read] : std::initializer_list<std::pair<const char*, const char*>>{
           {"y = 1/2x", R"(y=\frac{1}{2}x)"},
           {"y = -x^2", "y=-x^{2}"},
           {"y = (-x)^2", "y=(-x)^{2}"},
           {"y = 2^x^2", "y=2^{x^{2}}"},
           {"y = (2^x)^a", "y=(2^{x})^{a}"},
           {"y = x - (a - b)", "y=x-(a-b)"},
           {"y = x + -a", "y=x+(-a)"},
           {"y = a(x+1) * 3", R"(y=a\cdot(x+1)\cdot3)"},
           {"y = sin 2x cos x", R"(y=\operatorname{sin}(2x)\operatorname{cos}(x))"},
           {"y = log(x) + sec x", R"(y=\ln(x)+\operatorname{sec}(x))"},
           {"y = x^(1/3) + sqrt(x) e^(-x/2)", R"(y=x^{1/3}+\sqrt{x}e^{-x/2})"},
           {"r = alpha_1 theta", R"(r=\alpha_{1}\theta)"},
           {"y = 1.5e-30 |x|", R"(y=1.5\times10^{-30}|x|)"},
           {"y = 2 sum(k, 0, n, x^k/(2k+1)!) + 1", R"(y=2\sum_{k=0}^{n}\frac{x^{k}}{(2k+1)!}+1)"},
           {"y = product(k, 1, 3, x - k) x", R"(y=(\prod_{k=1}^{3}(x-k))x)"},
           {"y = integral(t, -inf, x, t + 1)", R"(y=\int_{-\infty}^{x}(t+1)\,dt)"},
           {"y = (d^2/dx^2 x sin x)^2", R"(y=(\frac{d^{2}}{dx^{2}}(x\operatorname{sin}(x)))^{2})"},
           {"|z - 1| = 2|z + i|", "|z-1|=2|z+i|"},
           {"y = besselj(n, x) + Y_0'(x) + nCr(n, 2)", R"(y=J_{n}(x)+Y_{0}'(x)+\binom{n}{2})"},
           {"y = zeta(x) lambertw(x, -1)", R"(y=\zeta(x)W_{-1}(x))"},
           {"0 < y <= x", R"(0<y\lex)"},
           {"y = 1 ± x", R"(y=1\pmx)"},
           {"y = x {x > 0}", R"(y=x\{x>0\})"},
           {"{x < 0: 1, 2}", R"(\begin{cases}1&\text{if}x<0\\2&\text{otherwise}\end{cases})"}}) {
    EXPECT_THAT(reading(typed), ElementsAre(read)) << typed;
  }
  EXPECT_THAT(reading("x^2 - y", Dialect::relation), ElementsAre("x^{2}-y=0"));
}

TEST(Readings, KeepTheUsersOwnNamesAndStatements) {
  EXPECT_THAT(reading("f(t) = t^2 + a; k = 2pi; y = f(k x) - f'(x) + x^2 + a"),
              ElementsAre("f(t)=t^{2}+a", R"(k=2\pi)", "y=f(kx)-f'(x)+x^{2}+a"));
  EXPECT_THAT(reading("disc = x^2 + y^2 < 1; not disc"),
              ElementsAre(R"(\text{disc}=x^{2}+y^{2}<1)", R"(\text{not}\text{disc})"));
  EXPECT_THAT(reading("g(z) = z^2; f(z) = g(z) + 1"), ElementsAre("g(z)=z^{2}", "g(z)+1"));
  EXPECT_THAT(reading("t = g(z) + w; w = z; z = t", Dialect::map, "g(u) = u^3; w = c"),
              ElementsAre("t=g(z)+w", "w=z", R"(z\mapstot)"));
  EXPECT_THAT(reading("z = z^2 + w; w = conj(z)", Dialect::map, "w = c"),
              ElementsAre("z=z^{2}+w", R"(w=\overline{z})"));
  EXPECT_THAT(reading("k = 2c; z = k; w = z^2", Dialect::start), ElementsAre("k=2c", "z=k", "w=z^{2}"));
  EXPECT_THROW(reading("f(t) = t; y = f(x, x)"), FormulaError);
}

TEST(Readings, OfHugeFormulasAreCutShort) {
  std::string sum = "y = x", nest = "x", steps;
  for (int term = 0; term < 20'000; ++term) sum += "+" + std::to_string(term) + "x";
  for (int level = 0; level < 300; ++level) nest = std::format("1/(1+{})", nest);
  for (int step = 0; step < 100; ++step) steps += "a = x;";
  for (const std::string& text : {sum, nest, steps + "a"}) {
    const std::string all = listed(reading(text));
    EXPECT_THAT(all, HasSubstr("\\ldots"));
    EXPECT_LT(all.size(), 2000U);
  }
}

TEST(MathLayouts, PutEachPartInItsPlace) {
  const Typeset fraction = formula(R"(x + \frac{a}{123})");
  ASSERT_EQ(fraction.strokes.size(), 1U);
  const float bar = fraction.strokes[0].points[0].y;
  EXPECT_LT(run_of(fraction, "a").pen.y, bar);
  EXPECT_GT(run_of(fraction, "123").pen.y, bar + 7);
  EXPECT_NEAR(run_of(fraction, "a").pen.x + 2.5, run_of(fraction, "123").pen.x + 7.5, 0.3);

  const Typeset scripts = formula(R"(\theta_n^2 3)");
  EXPECT_LT(run_of(scripts, "2").pen.y, 0);
  EXPECT_GT(run_of(scripts, "n").pen.y, 0);
  EXPECT_LT(run_of(scripts, "2").em, run_of(scripts, "θ").em);
  EXPECT_EQ(run_of(scripts, "3").pen.y, 0);

  const Typeset sum = formula(R"(\sum_{k}^{9} \sqrt{\frac{a}{b}})");
  EXPECT_GT(run_of(sum, "k").pen.y, run_of(sum, "∑").pen.y);
  EXPECT_LT(run_of(sum, "9").pen.y, -10);
  EXPECT_LT(run_of(sum, "k").pen.x, run_of(sum, "∑").pen.x + 8);
  EXPECT_LT(sum.strokes.back().points.back().y, run_of(sum, "a").pen.y - 7) << "the root's bar is over the fraction";

  EXPECT_LT(formula("-x").width + 2, formula("{}a-x").width - formula("a").width) << "a sign hugs its operand";
}

TEST(MathLayouts, BreakAtTheLoosestPlaceAndStayWithinTheLine) {
  const Typeset broken = formula(R"(aaaaaaaa + \left(b + c\right))", 75);
  EXPECT_EQ(run_of(broken, "a").pen.y, 0);
  EXPECT_GT(run_of(broken, "b").pen.y, 0);
  EXPECT_EQ(run_of(broken, "b").pen.y, run_of(broken, "c").pen.y);

  const std::string many = "a+b+c+d+e+f+g+h+k+m+n+p+q";
  for (const std::string& latex : {"\\frac{" + many + "}{2}", "\\sqrt{" + many + "}", "2^{" + many + "}",
                                   std::format("\\begin{{cases}}{0}&{0}\\end{{cases}}", many), std::string(90, '7')}) {
    EXPECT_LE(formula(latex, 100).width, 100) << latex;
  }
}

TEST(Captions, TakeBoldItalicsAndMathematics) {
  const Typeset caption = typeset_prose(R"(A **b *c* d** *e $x*\alpha$ f* ***g***.)", settings());
  EXPECT_EQ(letters_in(caption, FontStyle::regular), "A·.");
  EXPECT_EQ(letters_in(caption, FontStyle::bold), "bd");
  EXPECT_EQ(letters_in(caption, FontStyle::italic), "exαf");
  EXPECT_EQ(letters_in(caption, FontStyle::bold_italic), "cg");

  const Typeset display = typeset_prose("So $$12$$ is", settings(100));
  EXPECT_EQ(run_of(display, "12").pen.x, 45);
  EXPECT_GT(run_of(display, "is").pen.y, run_of(display, "12").pen.y);
  EXPECT_EQ(letters_in(typeset_prose("$\frac{\theta}{2}$", settings())), "θ2") << "as TOML reads it in double quotes";
}

TEST(Captions, LeavePlainTextAlone) {
  for (const char* text : {"It costs $5 or $6.", "2*x*y and (a+b)*c*(d)", "a * b * c", "x**2 + y**2", "*open", "$"}) {
    const Typeset caption = typeset_prose(text, settings());
    EXPECT_EQ(letters_in(caption, FontStyle::regular), replaced(text, " ", ""));
  }
  EXPECT_EQ(letters_in(typeset_prose(R"(\$x\$ \*y\*)", settings())), "$x$*y*");
}

TEST(Captions, WrapBetweenWordsOrIdeographs) {
  const Typeset words = typeset_prose("one two $a+b$, four", settings(60));
  EXPECT_EQ(run_of(words, "two").pen.y, 0);
  EXPECT_EQ(run_of(words, "a").pen.x, 0);
  EXPECT_EQ(run_of(words, ",").pen.y, run_of(words, "a").pen.y);
  const Typeset chinese = typeset_prose("一二三四。五", settings(21));
  EXPECT_GT(run_of(chinese, "四").pen.y, 0);
  EXPECT_EQ(run_of(chinese, "。").pen.y, run_of(chinese, "四").pen.y);
}

TEST(Captions, NameWhatTheyCannotTypesetAndStillShowIt) {
  EXPECT_THAT(problems_in_prose(R"(See $\sqr{x}$)"), ElementsAre(HasSubstr("'\\sqr' is not")));
  EXPECT_EQ(letters_in(typeset_prose(R"($\sqr{x}$)", settings())), "\\sqrx");
  EXPECT_THAT(problems_in_prose("$x^{2$"), ElementsAre(HasSubstr("never closed")));
  EXPECT_THAT(problems_in_prose("$" + std::string(900, '{') + "$"), testing::Contains(HasSubstr("too deeply")));
}

TEST(Captions, OfAnyJumbleHaveAFiniteLayout) {
  const std::vector<std::string> parts{"$",
                                       "$$",
                                       "*",
                                       "**",
                                       "{",
                                       "}",
                                       "^",
                                       "_",
                                       "\\",
                                       "\\frac",
                                       "\\sqrt",
                                       "[",
                                       "\\left",
                                       "\\right",
                                       "(",
                                       "|",
                                       "\\begin{cases}",
                                       "\\end",
                                       "&",
                                       "\\\\",
                                       "\\sum",
                                       "\\text",
                                       "x",
                                       "1",
                                       " ",
                                       "\n",
                                       "\xCE",
                                       "α",
                                       "\\mathbb",
                                       "\\bar"};
  std::mt19937 random(15);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = trial % 2 == 0 ? "$$" : "";
    for (int count = 0; count < 14; ++count) text += parts[random() % parts.size()];
    const Typeset typeset = typeset_prose(text + "$$", settings(float(random() % 200)));
    ASSERT_TRUE(std::isfinite(typeset.width + typeset.height())) << text;
  }
}

}  // namespace
}  // namespace fieldscope
