// What is accepted but was probably meant otherwise gets a doubt, and ordinary products get none.
#include <gmock/gmock.h>

#include "core/formula/formula.h"

namespace fieldscope {
namespace {

std::string doubted(const std::string& text, Dialect dialect) {
  std::string places;
  for (const FormulaDoubt& doubt : parse_formula(text, dialect).doubts) {
    places += (places.empty() ? "" : " ") + text.substr(doubt.begin, doubt.end - doubt.begin);
  }
  return places;
}

TEST(Doubt, WordsThatReadAsProducts) {
  for (const char* word : {"EMPTY", "None", "null", "true", "time", "size", "amp", "eps",   "len", "num", "area",
                           "top",   "rate", "xpos", "spin", "box",  "zn",   "img", "index", "mid", "key"}) {
    EXPECT_EQ(doubted(std::string("z^2 + c/") + word + " + 1", Dialect::map), word);
  }
  EXPECT_EQ(doubted("y = x > 0 ? x : EMPTY", Dialect::relation), "EMPTY");
  EXPECT_THAT(parse_formula("x^2+1/pixel", Dialect::field).doubts.at(0).message, testing::HasSubstr("pi*x*e*l"));
}

TEST(Doubt, CallsDerivativesAndDecimalCommas) {
  for (const auto& [text, place] :
       std::initializer_list<std::pair<const char*, const char*>>{{"eta(z)", "eta"},
                                                                  {"η(1/2 + i x)", "η"},
                                                                  {"J0(2x - 1)", "J0"},
                                                                  {"y = sinc x", "sinc"},
                                                                  {"zeta(x) = x", "zeta"},
                                                                  {"Ai(x - 1)", "Ai"},
                                                                  {"y = h(x)", "h"},
                                                                  {"y = f(x + 1)", "f"},
                                                                  {"dy/dx = x", "dy/dx"},
                                                                  {"d^2y/dx^2 = x", "d^2y/dx"},
                                                                  {"y = d(x^2)/(dx)", "d(x^2)/(dx"},
                                                                  {"y = max(x, 0,5)", "0,5"},
                                                                  {"y = x {0 < x < 1,5}", "1,5"}}) {
    EXPECT_EQ(doubted(text, Dialect::any_plot), place) << text;
  }
}

TEST(Doubt, NoneAboutOrdinaryProducts) {
  for (const char* text : {"3xy = 1",
                           "y = ax^2+bx+c",
                           "ax^2+bxy+cy^2+dx+ey+f=0",
                           "y = 2pix",
                           "y = xsinx",
                           "y = sin(npix)",
                           "y = axe^x",
                           "y = Ae^(-kx)",
                           "y = abx",
                           "y = abcx",
                           "e^(2piiz)",
                           "e^(ikx)",
                           "y = a(x-1)(x+1)",
                           "y = (ax+d)/(dx+b)",
                           "y = rcostheta",
                           "y = sin(omegat + kx)",
                           "y = lambda(1-x)",
                           "y = bcosax",
                           "y = {x<0:1,2}",
                           "y = min(x^2,1)",
                           "mod(7,2) = x",
                           "speed = 2; y = speed x",
                           "h(t) = t; y = h(x)",
                           "xyz",
                           "y = txsinx",
                           "y = ktx",
                           "rez + imz"}) {
    EXPECT_EQ(doubted(text, Dialect::any_plot), "") << text;
  }
  for (const char* text : {"cz(1-z)", "z^2+ac", "csinz", "cze^z", "z^2+c+pzprev", "lambdaz(1-z)"}) {
    EXPECT_EQ(doubted(text, Dialect::map), "") << text;
  }
}

}  // namespace
}  // namespace fieldscope
