#include "core/math/decimal.h"

#include <gtest/gtest.h>

#include "core/base/error.h"

namespace fieldscope {
namespace {

TEST(Decimal, HasOneSpellingForEachValue) {
  for (const char* text : {"1.5", "+1.50", " 15e-1 ", ".15E+01", "001.5\r\n"}) {
    EXPECT_EQ(Decimal::parse(text).text(), "1.5") << text;
  }
  EXPECT_EQ(Decimal::parse("-0.000").text(), "0");
  EXPECT_EQ(Decimal::parse("\u22122e3").text(), "-2000");
  EXPECT_EQ(Decimal::parse("1182929.630e-340").text(), "1.18292963e-334");
}

TEST(Decimal, KeepsEveryDigit) {
  const std::string text = "0." + std::string(5000, '3') + "7";
  EXPECT_EQ(Decimal::parse(text).text(), text);
}

TEST(Decimal, RefusesWhatIsNotANumber) {
  for (const char* text : {"", ".", "-", "nan", "inf", "1e", "1.2.3", "1 2", "0x10", "1e99999999999", "1e-1000002"}) {
    EXPECT_THROW(Decimal::parse(text), BadInput) << text;
  }
}

TEST(DecimalComplex, ReadsCommonSpellings) {
  for (const char* text : {"-0.8+0.156i", "-0.8,0.156", "(-0.8, 0.156)", "-0.8 + 0.156 I", "(-0.8+0.156j)",
                           "0.156i-0.8", "-8e-1+1.56e-1*i"}) {
    EXPECT_EQ(DecimalComplex::parse(text).text(), "-0.8+0.156i") << text;
  }
  EXPECT_EQ(DecimalComplex::parse("-i").text(), "0-1i");
  EXPECT_EQ(DecimalComplex::parse("0.25").text(), "0.25+0i");
}

TEST(DecimalComplex, RefusesWhatIsAmbiguous) {
  for (const char* text : {"", "1+2", "1 2", "0,5,0,25", "0,5+0,2i", "i+i", "1+2i+3"}) {
    EXPECT_THROW(DecimalComplex::parse(text), BadInput) << text;
  }
}

}  // namespace
}  // namespace fieldscope
