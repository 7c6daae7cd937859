// Mistakes get a message and a place, and the limits hold.
#include <gmock/gmock.h>

#include "fuzz/formula_invariants.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

FormulaError refusal(const std::string& text, Dialect dialect = Dialect::any_plot) {
  try {
    parse_formula(text, dialect);
  } catch (const FormulaError& error) {
    return error;
  }
  return {"accepted", 0, 0};
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(Refusal, NamesTheCauseAndThePlace) {
  struct Case {
    std::string text, message, underlined;
  };
  for (const Case& expected :
       std::initializer_list<Case>{{"y = sinn(x)", "did you mean sin?", "sinn"},
                                   {"y = sqr t", "did you mean sqrt?", "sqr t"},
                                   {"y = sqr x", "did you mean sqrt?", "sqr"},
                                   {"y = lgo(x)", "did you mean log?", "lgo"},
                                   {"y = In(x)", "did you mean ln?", "In"},
                                   {"y = cosine(x)", "did you mean cos?", "cosine"},
                                   {"r = thetta", "did you mean theta?", "thetta"},
                                   {"sinn(x) = y", "did you mean sin?", "sinn"},
                                   {"wave(t) = t\ny = wavr(x)", "did you mean wave?", "wavr"},
                                   {"y = radius x", "not a known name", "radius"},
                                   {"y = f(x)", "not defined", "f"},
                                   {"y = \\sinn x", "did you mean \\sin?", "\\sinn"},
                                   {"x2 + y2 = 4", "ambiguous", "x2"},
                                   {"y = e^2x", "where this exponent ends", "^2x"},
                                   {"y = 1,5x", "with a point", ","},
                                   {"y = 1 000", "needs an operator", "000"},
                                   {"y = 1½", "between a number", "½"},
                                   {"y = ln^-1 x", "inverse or a reciprocal", "ln^-1"},
                                   {"y = (x + 1", "never closed", "("},
                                   {"y = |x", "never closed", "|"},
                                   {"y = x)", "closes nothing", ")"},
                                   {"y = [x)", "does not match", ")"},
                                   {"y = x +", "needs a value after", "+"},
                                   {"y = * x", "needs a value before", "*"},
                                   {"y = sin", "needs an argument", "sin"},
                                   {"y = mod(x)", "takes 2 arguments, not 1", "mod"},
                                   {"x + 1 and y > 0", "expected a condition", "x + 1"},
                                   {"y = x\ny = 2x", "only the last line", "y = x"},
                                   {"b = a\na = 2\ny = b", "before it is defined", "a"},
                                   {"z < 1", "complex", "z < 1"},
                                   {"𝑦 = 𝑠𝑖𝑛𝑛(𝑥)", "did you mean sin?", "𝑠𝑖𝑛𝑛"},
                                   {"y = â", "needs a value before", "â"},
                                   {"\\begin{matrix} x", "not a LaTeX environment", "\\begin{matrix}"},
                                   {"\\begin{align} y = x", "never ended", "\\begin{align}"},
                                   {"y = x ☺", "no meaning", "☺"},
                                   {"y = x \xB2", "not UTF-8", "\xB2"},
                                   {"y = 1e9999999", "outside", "1e9999999"},
                                   {" \n# nothing", "empty", ""}}) {
    const FormulaError error = refusal(expected.text);
    EXPECT_THAT(error.what(), HasSubstr(expected.message)) << expected.text;
    EXPECT_EQ(expected.text.substr(error.begin, error.end - error.begin), expected.underlined) << expected.text;
  }
  EXPECT_THAT(refusal("z^2 = c", Dialect::map).what(), HasSubstr("not an equation"));
  EXPECT_THAT(refusal("z_{n-2}", Dialect::map).what(), HasSubstr("z_{n-1}"));
  EXPECT_THAT(refusal("z_n+1 = z_n^2 + z_n-1", Dialect::map).what(), HasSubstr("for the step before"));
  EXPECT_THAT(refusal("y = x", Dialect::field).what(), HasSubstr("a field is an expression"));
}

TEST(Refusal, IsExplainedWithItsLineUnderlined) {
  const std::string text = "a = 2\r\ny = π·sinn(x)";
  EXPECT_EQ(explain(refusal(text), text),
            "line 2, column 7: 'sinn' is not a known function; did you mean sin?\n  y = π·sinn(x)\n        ^^^^");
  const std::string long_line = repeated("x+", 5000) + ")" + repeated("+x", 5000);
  EXPECT_LT(explain(refusal(long_line), long_line).size(), 300U);
}

TEST(Limits, NestingIsAllowedUpToTheLimitAndRefusedPastIt) {
  for (const auto& [before, after] : std::initializer_list<std::pair<std::string, std::string>>{{"(", ")"},
                                                                                                {"sin(", ")"},
                                                                                                {"sin ", ""},
                                                                                                {"-", ""},
                                                                                                {"x^", ""},
                                                                                                {"√", ""},
                                                                                                {"\\frac{1}{", "}"},
                                                                                                {"x<1 ? 1 : ", ""},
                                                                                                {"{x<1:", "}"}}) {
    const auto nested = [&](int depth) { return repeated(before, depth) + "x" + repeated(after, depth); };
    EXPECT_STREQ(refusal(nested(Formula::max_nesting)).what(), "accepted") << before;
    EXPECT_THAT(refusal(nested(Formula::max_nesting + 1)).what(), HasSubstr("nested at most 1000")) << before;
    EXPECT_THAT(refusal(nested(20'000)).what(), HasSubstr("nested at most 1000")) << before;
  }
}

TEST(Limits, LongFlatFormulasDoNotRecurse) {
  const Formula sum = parse_formula("x" + repeated("+x", Formula::max_nodes - 1), Dialect::field);
  EXPECT_EQ(sum.graph.size(), Formula::max_nodes);
  EXPECT_EQ(describe(sum, 9), "x + x + x...");
  EXPECT_STREQ(refusal("not (r<1" + repeated(" and r<2", 20'000) + ")").what(), "accepted");
}

TEST(Limits, SizeIsRefused) {
  EXPECT_THAT(refusal(std::string(Formula::max_text_bytes, ' ') + "x").what(), HasSubstr("1 MB"));
  EXPECT_THAT(refusal("x" + repeated("+x", Formula::max_nodes)).what(), HasSubstr("100000 operations"));
  std::string doubling = "f_0(t) = sin(t)\n", parameters = "x";
  for (int i = 1; i <= 65; ++i) {
    const std::string previous = "f_" + std::to_string(i - 1);
    doubling.append("f_")
        .append(std::to_string(i))
        .append("(t) = ")
        .append(previous)
        .append("(")
        .append(previous)
        .append("(t))\n");
    parameters += "+a_" + std::to_string(i);
  }
  EXPECT_THAT(refusal(doubling + "f_65(x)").what(), HasSubstr("100000 operations"));
  EXPECT_THAT(refusal(parameters).what(), HasSubstr("64 parameters"));
  EXPECT_THAT(refusal("r = theta {theta < 1e30}").what(), HasSubstr("100 turns"));
}

TEST(Fuzzing, FindsStayFixed) {
  for (const char* text : {"r = theee9a", "y = 2e ex- +3-3", "EEEEEEEEEEEEE,y S=cos pix + xpLi", "w =sq =srt",
                           "mmreeree", "logO4l_eaog_g_ealog_4log_ar", "rrmAz_{2n1}", "x re(e)^(-2/3) re(e)^y"}) {
    for (const Dialect dialect : {Dialect::relation, Dialect::field, Dialect::any_plot, Dialect::map}) {
      EXPECT_EQ(broken_invariant(text, dialect), "") << text;
    }
  }
}

}  // namespace
}  // namespace fieldscope
