// Constant expressions wherever a number is typed, and the warnings about what may be misread.
#include "app/common/typed_values.h"

#include <gmock/gmock.h>

#include "app/common/scene_formulas.h"
#include "app/program.h"
#include "core/base/error.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

TEST(TypedValues, ExpressionsAreRoundedAndDecimalsAreNot) {
  for (const auto& [text, value] : std::initializer_list<std::pair<const char*, const char*>>{
           {"pi/4", "0.78539816339744831"},
           {"−2π", "-6.2831853071795865"},
           {"0.1*3", "0.3"},
           {"2^10", "1024"},
           {"10^-1000", "1e-1000"},
           {"sqrt(2)^2", "2"},
           {"(-8)^(1/3)", "-2"},
           {"sin(pi)", "0"},
           {"e^(i pi)", "-1"},
           {"cos(60°)", "0.5"},
           {"mod(-7, 3) + 4!", "26"},
           {"exp(lgamma(5)) + erfc(0) + log1p(expm1(2))", "27"},
           {"1 + 1e-30", "1.000000000000000000000000000001"},
           {"0.1234567890123456789012345678901", "0.1234567890123456789012345678901"}}) {
    EXPECT_EQ(evaluate_decimal(text).text(), value) << text;
  }
  EXPECT_EQ(evaluate_decimal("1/3", digits_for_span(Decimal::parse("2e-101"))).text(), "0." + std::string(117, '3'));
  EXPECT_EQ(evaluate_count("2^20", 1, 1 << 30), 1 << 20);
  for (const char* text : {"90", "90°", "90 deg", "180/2", "pi/2 rad"}) EXPECT_EQ(evaluate_degrees(text), 90) << text;
}

TEST(TypedValues, PairsAndLists) {
  for (const char* text : {"1/4 + i/2", "1/4,1/2", "(1/4, max(0, 1/2))", "(1 + 2i)/4", "(1/2)^2, (1/2)", "0.25+0.5j"}) {
    EXPECT_EQ(evaluate_complex(text).text(), "0.25+0.5i") << text;
  }
  const auto edges = read_list("pi, pi + 1e-40", "A,B");
  EXPECT_THAT(edges[0].text(), testing::StartsWith("3.1415926535897932384626433832795028841971693"));
  EXPECT_THAT(edges[1].text(), testing::StartsWith("3.1415926535897932384626433832795028841972693"));
}

TEST(TypedValues, SlipsAreRefused) {
  for (const char* text : {"", "1e", "3e-", "1,5", "1 000", "2x", "a", "1/0", "tan(pi/2)", "sqrt(-1)", "nan", "1 < 2",
                           "9^9^9^9", "sin(1e999999)", "1e9999999", "image(1, 2)"}) {
    EXPECT_THROW(evaluate_decimal(text), BadInput) << text;
  }
  for (const char* text : {"-0,8+0,156i", "0,5i", "1/4+1/2i", "1,2,3"}) {
    EXPECT_THROW(evaluate_complex(text), BadInput) << text;
  }
}

TEST(TypedValues, NoPresetIsInDoubt) {
  for (const Preset& preset : presets()) EXPECT_THAT(doubts_about_formulas(preset.scene), testing::IsEmpty());
}

class TypedOptions : public ProgramTest {
 protected:
  std::string output_of(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"render", "--backend=cpu", "--size=8x6", "--values=values.npy"});
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    return outcome.output;
  }
};

TEST_F(TypedOptions, TakeExpressions) {
  output_of({"--field=a x + y", "--set=a=0.78539816339744831", "--bounds=-0.5,0.25,0,8"});
  const std::string from_decimals = read_file("values.npy");
  output_of({"--field=a x + y", "--set=a=pi/4", "--bounds=-1/2,1/4,sin(pi),pow(2,3)"});
  EXPECT_EQ(read_file("values.npy"), from_decimals);
}

TEST_F(TypedOptions, AUselessStartIsReplacedUnlessItWasGiven) {
  output_of({"--iterate=c z(1-z)", "--start=0.5"});
  const std::string from_half = read_file("values.npy");
  EXPECT_THAT(output_of({"--iterate=c z(1-z)"}), HasSubstr("start from the critical point 1/2"));
  EXPECT_EQ(read_file("values.npy"), from_half);
  EXPECT_THAT(output_of({"--iterate=c z(1-z)", "--start=0"}), HasSubstr("leads to a fixed point"));
  EXPECT_NE(read_file("values.npy"), from_half);
}

TEST_F(TypedOptions, WarnOfLikelyMisreadings) {
  for (const char* option : {"--julia=0,285", "--julia=-0,1", "--center=-1,25", "--bounds=-0,5,0,5"}) {
    EXPECT_THAT(output_of({option}), HasSubstr("is read as two numbers")) << option;
  }
  EXPECT_THAT(output_of({"--rotate=pi/4"}), HasSubstr("in degrees"));
  EXPECT_THAT(output_of({"--iterate=z^2+c/size"}), HasSubstr("'size' is not a known name"));
  for (const char* option : {"--julia=0,1", "--center=0,1", "--center=0, 285", "--bounds=-4,4,-3,3"}) {
    EXPECT_THAT(output_of({option}), testing::Not(HasSubstr("two numbers"))) << option;
  }
}

}  // namespace
}  // namespace fieldscope
