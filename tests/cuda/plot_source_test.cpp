#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/formula/formula.h"
#include "core/plot/lower.h"
#include "core/plot/pixel/launch.h"
#include "core/plot/plot_tape.h"
#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

std::string source_of(const char* text, bool in_doubles, Linkage linkage = Linkage::linked) {
  Formula formula = parse_formula(text, Dialect::relation);
  return relation_source(make_plot_tape(formula.graph, lower_relation(formula.graph, formula.root)), in_doubles,
                         linkage);
}

TEST(PlotSource, HoldsNoNameOrNumberFromTheFormula) {
  EXPECT_EQ(source_of("y = k x^2 + 12345", false), source_of("y = q x^2 + 0.678", false));
}

TEST(PlotSource, CompilesWithEveryOperation) {
  const char* everything =
      "sin(x)/x + cos(y) tan(x) + asin(x) + acos(y) + atan(x) + sinh(x) + cosh(y) + tanh(x) + asinh(x) + acosh(y) + "
      "atanh(x) + erf(x) + gamma(y) + x ln(x) + ln(y) + exp(x) + cbrt(x) + x^y + y^5 + sign(x) + floor(y) + ceil(x) + "
      "round(y) + mod(x, y) + atan2(y, x) + min(x, y) + max(x, -y) + if(x < 0, abs(y), 1) + erfc(x) + lgamma(x) + "
      "besselj(a, x) + bessely(1, x) + zeta(x) + lambertw(x) + sinc(x) + digamma(x) + binomial(x, y) + "
      "log1p(y) + expm1(y) + hypot(x, y) = 0 or min(x, max(y, x y)) <= 0 and x sqrt(y) = 0";
  const KernelShell shell{"plot_floats", PlotLaunch<float>::registers};
  try {
    EXPECT_THAT(compile_with_nvrtc(source_of(everything, false), 75, {}, shell),
                testing::Optional(testing::HasSubstr("generated_relation")));
    EXPECT_THAT(compile_with_nvrtc(source_of("x^2 + y^2 = a", true), 90, {}, shell),
                testing::Optional(testing::HasSubstr("generated_relation")));
    EXPECT_THAT(compile_with_nvrtc(source_of("x^2 + y^2 = a", true, Linkage::inlined), 90),
                testing::Optional(testing::HasSubstr(generated_entry)));
  } catch (const MissingCapability& error) {
    GTEST_SKIP() << error.what();
  }
}

}  // namespace
}  // namespace fieldscope
