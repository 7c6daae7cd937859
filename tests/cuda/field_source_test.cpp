#include "core/field/field_code.h"

#include <gtest/gtest.h>

#include "core/field/field_formula.h"
#include "cuda/nvrtc.h"

namespace fieldscope {
namespace {

TEST(FieldSource, CompilesWithoutAGpu) {
  EXPECT_TRUE(compile_with_nvrtc(
      *field_source(FieldFormula("a sin(image(x, y)) + {y > 0: x^(1/3), 2}").tape(), {false, true}), 75));
  EXPECT_TRUE(
      compile_with_nvrtc(*field_source(FieldFormula("(z^3 - a)/e^z + sum(k, 1, n, z^k)").tape(), {true, false}), 75));
}

TEST(FieldSource, IsNotMadeForALongTape) {
  std::string text = "x";
  for (int k = 0; k < 5000; ++k) text += "+y";
  EXPECT_FALSE(field_source(FieldFormula(text).tape(), {}));
}

}  // namespace
}  // namespace fieldscope
