// Whole plots: the three states against closed forms and MPFR, and what is drawn.
#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <format>
#include <numeric>
#include <random>

#include "core/formula/formula.h"
#include "reference.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

FS_BACKEND_SUITE(Plots);

constexpr Size small{96, 80};

Scene plot(const std::string& formula, const char* span = "6.1", const char* center = "0.013,-0.021",
           double rotation = 0) {
  return {.layers = {{PlotLayer{formula, {0, 0, 0, 255}}}},
          .view = {DecimalComplex::parse(center), Decimal::parse(span), {}, rotation},
          .theme = Theme::light};
}

struct Point {
  double x, y;
};

Point plane_point(const View& view, Size size, double column, double row) {
  const double tall = view.span.to_double() / size.height,
               wide = view.width ? view.width->to_double() / size.width : tall;
  const double u = (column - size.width / 2.0) * wide, v = (size.height / 2.0 - row) * tall;
  const double angle = view.rotation_degrees * half_turn / 180;
  return {view.center.re.to_double() + u * std::cos(angle) - v * std::sin(angle),
          view.center.im.to_double() + u * std::sin(angle) + v * std::cos(angle)};
}

long count(const std::vector<double>& values, double state) { return std::ranges::count(values, state); }

long marked_differently(const std::vector<double>& a, const std::vector<double>& b) {
  long different = 0;
  for (size_t index = 0; index < a.size(); ++index) different += (a[index] == 0) != (b[index] == 0) ? 1 : 0;
  return different;
}

// How much of each pixel the black plot covers.
std::vector<double> ink(const std::vector<Rgba>& picture) {
  std::vector<double> shares(picture.size());
  std::ranges::transform(picture, shares.begin(), [](Rgba pixel) { return 1 - pixel.r / 252.0; });
  return shares;
}

double total(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

TEST_P(Plots, ACircleIsInExactlyThePixelsThatItCrosses) {
  for (const Size size : {Size{1, 1}, Size{17, 4099}, Size{301, 203}}) {
    for (const double rotation : {0.0, 33.0}) {
      Scene scene = plot("x^2+y^2=4", "5", "0,0", rotation);
      scene.view.width = Decimal::parse("4.7");
      const std::vector<double> values = render_values(scene, size);
      // Turning the view about the centre changes nothing, so the nearest and farthest points of a pixel are plain.
      scene.view.rotation_degrees = 0;
      for (int index = 0; index < std::ssize(values); ++index) {
        const int column = index % size.width, row = index / size.width;
        const Point a = plane_point(scene.view, size, column, row + 1),
                    b = plane_point(scene.view, size, column + 1, row);
        const double nearest = std::hypot(std::clamp(0.0, a.x, b.x), std::clamp(0.0, a.y, b.y));
        const double farthest = std::hypot(std::max(-a.x, b.x), std::max(-a.y, b.y));
        ASSERT_EQ(values[index], nearest <= 2 && farthest >= 2 ? 1 : 0) << column << ", " << row;
      }
    }
  }
}

TEST_P(Plots, AgreeWithMpfrAtRandomPoints) {
  std::mt19937 random(7);
  for (const char* text :
       {"y<tan(x)", "sin(x*y)>cos(x)/y", "x^y<y^x", "floor(x)*y<=mod(y,x)", "gamma(x)>y and not y<-2", "sqrt(x)^2>=x/2",
        "abs(x)+abs(y)=abs(x+y)", "max(x,y)=x", "exp(x^2)*3<exp(y^3)+cosh(x)", "x^5-3x^4+x^3-2x+1>y",
        "atan2(y,x)>ln(x^2)", "min(sqrt(x),y,1-x)<0.3", "(x-y)/(x-y)>0", "x^3<y^3 or asin(x)!=y", "y<{x<0:-x,x>1:1}"}) {
    const Formula formula = parse_formula(text, Dialect::relation);
    const Scene scene = plot(text, "6.1", "0.013,-0.021", random() % 2 == 0 ? 0 : 20);
    const std::vector<double> values = render_values(scene, small);
    int held = 0, unconfirmed = 0;
    for (int index = 0; index < std::ssize(values); index += 11) {
      const auto inside = [&](int whole) { return whole + std::uniform_real_distribution(0.0, 1.0)(random); };
      const Point point = plane_point(scene.view, small, inside(index % small.width), inside(index / small.width));
      const bool holds =
          reference_value(formula.graph, formula.root, {point.x, reference_bits}, {point.y, reference_bits})
              .to_double() != 0;
      ASSERT_FALSE(holds && values[index] == 0) << text << " at " << point.x << ", " << point.y;
      held += holds ? 1 : 0;
      unconfirmed += !holds && values[index] != 0 ? 1 : 0;
    }
    EXPECT_LT(unconfirmed, held / 4) << text << ": only a pixel on the boundary may be marked where it fails";
  }
}

TEST_P(Plots, PolesJumpsAndNearMissesDrawNothing) {
  for (const char* text : {"1/x=0",
                           "tan(x)=y and abs(cos(x))<0.1",
                           "floor(x)=0.5",
                           "mod(x,1)=1.5",
                           "sign(x)=0.5",
                           "abs(x)/x=y and abs(y)<0.9",
                           "atan2(y,x)=0 and x<-0.1",
                           "x^2+y^2+0.000001=0",
                           "sqrt(x)^2=y and x<-0.01",
                           "exp(-1000x^2)=0",
                           "sin(x)/x=1.1",
                           "(1-cos(x))/x^2=0.6",
                           "x*ln(x)=-0.5",
                           "x^x=0.5 and x>0",
                           "1/x^2+1/x=-1",
                           "if(x<0,-1,1)=0",
                           "gamma(x)=0",
                           "sin(3x)/sin(x)=4",
                           "sin(x)/abs(x)=1.1",
                           "(1+1/x)^x=3 and x>0",
                           "ln(x)+1/x=0",
                           "d/dx abs(x)=y and abs(y)<0.9",
                           "d/dx ln(x)=y and x<-0.01",
                           "d^2/dx^2 abs(x)=1",
                           "d/dx floor(x)=y and y>0.1",
                           "besselj(1,x)/x=0.6",
                           "zeta(x)=0 and x>-1.9",
                           "lambertw(x)=-1.1",
                           "1/digamma(x)=y and abs(x)<0.001 and abs(y)>0.1",
                           "abs((z-1)/(z+1))=-1",
                           "y<x and y>x+1e-9"}) {
    EXPECT_EQ(count(render_values(plot(text), small), 0), small.pixels()) << text;
  }
}

TEST_P(Plots, HardFormsDrawWhatPlainOnesDo) {
  struct Pair {
    const char *hard, *plain, *span = "6.1", *center = "0.013,-0.021";
  };
  for (const Pair pair :
       std::initializer_list<Pair>{{"(x^2+y^2-3)^4=0", "x^2+y^2=3"},
                                   {"x^4-4x^3y+6x^2y^2-4x*y^3+y^4=0", "x=y"},
                                   {"sin(x+y)=1", "cos(x+y)=0 and sin(x+y)>0"},
                                   {"(x-1)^2+3(y-2)^2=0", "x=1 and y=2"},
                                   {"y=(x^2-1)/(x-1)", "y=x+1"},
                                   {"y=d/dx x|x|", "y=2|x|"},
                                   {"y=d^3/dx^3 exp(-x^2)", "y=(12x-8x^3)exp(-x^2)"},
                                   {"y=besselj(1/2,4x)", "y=sin(4x)/sqrt(2pi x)"},
                                   {"y=sinc(4x)", "y=sin(4x)/(4x)"},
                                   {"y=lambertw(x) or y=lambertw(x,-1)", "x=y exp(y)"},
                                   {"y=binomial(x,3)", "6y=x(x-1)(x-2)"},
                                   {"|z-1|=2|z+i|", "(x-1)^2+y^2=4x^2+4(y+1)^2"},
                                   {"arg(z-i)=pi/4", "y=x+1 and x>0"},
                                   {"re(z^2)<1", "x^2-y^2<1"},
                                   {"z^3=1", "(x=1 and y=0) or (x=-1/2 and y^2=3/4)"},
                                   {"abs(x^2+y^2-3)<1e-12", "x^2+y^2=3"},
                                   {"4-x^2-y^2=abs(4-x^2-y^2)", "x^2+y^2<=4"},
                                   {"2^(x^2)=4^(y^2)", "x^2=2y^2", "200"},
                                   {"x^6-6x^5+15x^4-20x^3+15x^2-6x+1=y/10^9", "(x-1)^6=y/10^9", "0.1", "1,0.0003"},
                                   {"(x+1000000)-1000000=y", "x=y", "0.01", "0.00013,0"},
                                   {"x^2+y^2=1", "3x+4y=5", "1e-10", "0.6000000000001,0.8"}}) {
    const std::vector<double> plain = render_values(plot(pair.plain, pair.span, pair.center), small);
    const std::vector<double> hard = render_values(plot(pair.hard, pair.span, pair.center), small);
    EXPECT_GT(count(plain, 1), 0) << pair.plain;
    EXPECT_LE(marked_differently(plain, hard), count(plain, 1) / 50) << pair.hard;
  }
}

TEST_P(Plots, SidesThatAreEqualOverAnAreaAreDecided) {
  for (const auto& [hard, plain] :
       std::initializer_list<std::pair<const char*, const char*>>{{"abs(x+y)<abs(x)+abs(y)", "x*y<0"},
                                                                  {"abs(x+y)<=abs(x)+abs(y)", "x<9"},
                                                                  {"abs(x+y)>abs(x)+abs(y)", "x>9"},
                                                                  {"abs(x+y)!=abs(x)+abs(y)", "x*y<0"},
                                                                  {"abs(abs(x)-abs(y))<abs(x-y)", "x*y<0"},
                                                                  {"abs(x-1)+abs(x+1)<=2", "x^2<=1"},
                                                                  {"abs(x-a)+abs(x+1)>2", "x^2>1"},
                                                                  {"sqrt(x^2)>x", "x<0"},
                                                                  {"max(x,y)<=x", "y<=x"},
                                                                  {"abs(ln(x))>ln(x)", "0<x<1"},
                                                                  {"if(x<0,y,0)<y", "x>=0 and y>0"},
                                                                  {"mod(x,2)=x", "0<=x<2"},
                                                                  {"mod(x,pi)=x+pi", "-pi<=x<0"},
                                                                  {"mod(x+y,0.7)>=x+y-0.7", "x+y<1.4"},
                                                                  {"x*sign(x)=x", "x>=0"},
                                                                  {"floor(x)+mod(x,1)=x", "x<9"}}) {
    EXPECT_EQ(render_values(plot(hard), small), render_values(plot(plain), small)) << hard;
  }
  EXPECT_EQ(render_picture(plot("abs(x+y)<=abs(x)+abs(y)"), small), render_picture(plot("x<9"), small)) << "no seams";
}

TEST_P(Plots, HolesAndOverflowsLeaveAThinCurve) {
  struct Case {
    const char *hard, *plain, *span, *center;
  };
  for (const Case given :
       std::initializer_list<Case>{{"y=(x+2)/(x^2+3x+2)", "y=1/(x+1)", "1e-7", "-2.0000000003,-1.0000000001"},
                                   {"y=(x-7)/(x^2-15x+56)", "y=1/(x-8)", "1e-9", "7.000000000003,-1.000000000001"},
                                   {"y=(x^2-2)/(x^4-4)", "y=1/(x^2+2)", "1e-7", "1.41421356,0.25"},
                                   {"y=(x^2-a^2)/(x-a)", "y=x+1", "1e-7", "1.0000000003,2"},
                                   {"y=(e^x-1)/x", "y=1+x/2", "1e-7", "0.0000000003,1"},
                                   {"y=gamma(x+1)/gamma(x)", "y=x", "6.1", "0.013,-0.021"},
                                   {"y=gamma(x+1)/gamma(x)", "y=x", "900", "0.13,-0.21"},
                                   {"y=x!/(x-2)!", "y=x^2-x", "6.1", "0.013,-0.021"},
                                   {"y=gamma(x+0.5)/gamma(x)", "y=sqrt(x-0.25)", "60", "400,20"},
                                   {"y=10^17*acot(10^17+x)", "y=1", "6.1", "0,0.013"},
                                   {"y=e^x/(1+e^x)", "y=1", "6.1", "1000,0"},
                                   {"y=ln(cosh(x))", "y=x-ln(2)", "6.1", "1000,999"}}) {
    const std::vector<double> plain = render_values(plot(given.plain, given.span, given.center), small);
    const std::vector<double> hard = render_values(plot(given.hard, given.span, given.center), small);
    EXPECT_GT(count(plain, 1), 50) << given.plain;
    EXPECT_LE(marked_differently(plain, hard), 2) << given.hard;
    EXPECT_LE(count(hard, 0.5), count(plain, 1) / 10) << given.hard;
  }
}

std::string square_wave(int terms) {
  std::string text = "y=0";
  for (int k = 1; k < 2 * terms; k += 2) text += std::format("+sin({0}x)/{0}", k);
  return text;
}

// Adding nothing that depends on y leaves no part that depends on x alone.
TEST_P(Plots, RememberingColumnsChangesNothing) {
  const std::string sum = square_wave(20).substr(3);
  const std::vector<double> plain = render_values(plot("y=if(y<99,0,y)" + sum + "+floor(3x)"), small);
  const std::vector<double> remembered = render_values(plot("y=0" + sum + "+floor(3x)"), small);
  EXPECT_GT(count(remembered, 1), 20);
  EXPECT_EQ(marked_differently(remembered, plain), 0);
}

std::string discs(int number, const char* separator, const char* comparison) {
  std::mt19937 random(3);
  const auto place = [&] { return std::to_string(std::uniform_real_distribution(-3.0, 3.0)(random)); };
  std::string text;
  for (int disc = 0; disc < number; ++disc) {
    text += (disc > 0 ? separator : "") + ("(x-(" + place() + "))^2");
    text += "+(y-(" + place() + "))^2" + comparison;
  }
  return text;
}

TEST_P(Plots, PruningChangesNothing) {
  const std::string nearest = "min(" + discs(40, ",", "") + ")";
  // Under a function, a minimum's value matters and not only its sign, so no term can be dropped.
  const std::vector<double> whole = render_values(plot("sqrt(" + nearest + ")<0.2"), small);
  EXPECT_GT(count(whole, 1), 500);
  EXPECT_EQ(render_values(plot(nearest + "<0.04"), small), whole);
  EXPECT_EQ(render_values(plot(discs(40, " or ", "<0.04")), small), whole);
  EXPECT_EQ(render_values(plot(discs(40, " and ", ">0.04")), small),
            render_values(plot("sqrt(" + nearest + ")>0.2"), small));
}

TEST_P(Plots, PruningInsideTermsChangesNothing) {
  const std::string piece = "piece(u,v)=max(u-0.3,v-0.4,-0.31-u-v,min(0.2-u,v))\n";
  std::string shapes = "min(9";
  for (int shape = 0; shape < 30; ++shape) {
    shapes += ",piece(x+2.5-" + std::to_string(shape % 6 * 0.97);
    shapes += ",y+2-" + std::to_string(shape % 5 * 1.03) + ")";
  }
  const std::vector<double> whole = render_values(plot(piece + "atan(" + shapes + "))+1=1"), small);
  EXPECT_GT(count(whole, 1), 800);
  EXPECT_EQ(marked_differently(render_values(plot(piece + shapes + ")=0"), small), whole), 0);
}

TEST_P(Plots, DrawNearlyTheMostNodes) {
  const std::vector<double> values = render_values(plot(discs(9000, " or ", "<0.01"), "0.6", "3.1,0"), {64, 64});
  EXPECT_GT(count(values, 1), 1000);
  EXPECT_GT(count(values, 0), 1000);
}

TEST_P(Plots, KeepMoreValuesThanFitOnTheStack) {
  std::string forward = "0", backward = "0";
  for (int turn = 1; turn <= 30; ++turn) {
    forward += "+sin(x+" + std::to_string(turn) + ")";
    backward += "+sin(x+" + std::to_string(31 - turn) + ")";
  }
  EXPECT_EQ(render_values(plot("y=(" + forward + ")*(" + backward + ")"), small),
            render_values(plot("y=(" + forward + ")^2"), small));
}

TEST_P(Plots, SlicingChangesNothing) {
  RenderOptions sliced = options();
  sliced.launch_budget_ms = 0.002;
  for (const std::string& text : {std::string("x/sin(3x)+y/sin(3y)=1 or sin(x)=1"), discs(40, " or ", "=0.04")}) {
    backend().reset_launch_stats();
    const std::vector<Rgba> picture = render_picture(plot(text), small, sliced);
    EXPECT_GT(backend().launch_stats().launches, 15U);
    EXPECT_EQ(picture, render_picture(plot(text), small));
    EXPECT_EQ(render_values(plot(text), small, sliced), render_values(plot(text), small));
  }
}

// With so short a budget, a launch ends at an evaluation's first look at the clock.
TEST_P(Plots, ALongEvaluationPausesAndResumes) {
  std::string forward = "0", backward = "0";
  for (int turn = 1; turn <= 150; ++turn) {
    forward += "+sin(x+" + std::to_string(turn) + ")";
    backward += "+sin(x+" + std::to_string(151 - turn) + ")";
  }
  const std::string text = "y=(" + forward + ")*(" + backward + ")";
  RenderOptions sliced = options();
  sliced.launch_budget_ms = 1e-6;
  render_values(plot(text), {1, 1}, sliced);
  EXPECT_GT(backend().launch_stats().launches, 600U / 32);
  const std::vector<double> whole = render_values(plot(text), {12, 12});
  EXPECT_GT(count(whole, 1), 10);
  EXPECT_EQ(render_values(plot(text), {12, 12}, sliced), whole);
}

TEST_P(Plots, CompiledCodeRunsAndAgreesWithTheInterpreter) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  render_picture(plot("sin(x)=1"), small);  // Loads the interpreter.
  // Code from an earlier run would leave it no time to draw.
  const std::string cache = testing::TempDir() + "fieldscope-plot-kernels-" + std::to_string(std::random_device()());
  backend().wait_for_compiler();
  backend().set_code_cache(cache);
  backend().reset_launch_stats();
  Scene scene = plot("a*sin(x)/x+cos(y)^3=floor(x)+atan2(y,x) or hypot(x,y)<min(1,exp(x))");
  scene.parameters = {{"a", Decimal::parse("2.5")}};
  Renderer renderer(backend());
  renderer.show(scene, small, options());
  renderer.finish();
  const std::vector<Rgba> interpreted = renderer.picture();
  const std::vector<double> interpreted_values = renderer.values();
  EXPECT_EQ(backend().launch_stats().of_generated_code, 0U);

  // Each renderer is kept, since that keeps the code that it asked for.
  std::deque<Renderer> renderers;
  for (const char* code : {"linked", "inlined"}) {
    backend().wait_for_compiler();
    backend().reset_launch_stats();
    Renderer& again = renderers.emplace_back(backend());
    again.show(scene, small, options());
    again.finish();
    EXPECT_GE(backend().launch_stats().of_generated_code, 4U) << code << ": blocks, tiles, pixels and searches";
    EXPECT_EQ(again.picture(), interpreted) << code;
    EXPECT_EQ(again.values(), interpreted_values) << code;
  }
  EXPECT_GT(count(interpreted_values, 1), 100);
  std::filesystem::remove_all(cache);
}

TEST_P(Plots, SlidersRecomputeAndColoursDoNot) {
  Scene scene = plot("x^2+y^2=a");
  Renderer renderer(backend());
  renderer.show(scene, small, options());
  renderer.work(0);
  scene.parameters = {{"a", Decimal::parse("3")}};
  renderer.show(scene, small, options());
  renderer.finish();
  EXPECT_EQ(renderer.values(), render_values(plot("x^2+y^2=3"), small));

  const std::vector<Rgba> before = renderer.picture();
  backend().reset_launch_stats();
  scene.layers[0].content = PlotLayer{"x^2+y^2=a", {200, 0, 0, 255}, 5};
  renderer.show(scene, small, options());
  renderer.finish();
  EXPECT_EQ(backend().launch_stats().launches, 0U);
  EXPECT_NE(renderer.picture(), before);
}

TEST_P(Plots, LinesHaveTheirWidthAndRegionsTheirBoundary) {
  const double circumference = 2 * half_turn * 2 * small.height / 6.1;
  for (const float scale : {0.5F, 1.0F, 4.0F}) {
    RenderOptions how = options();
    how.display_scale = scale;
    for (const char* text : {"x^2+y^2=4", "cos(hypot(x,y)-2)=1"}) {
      EXPECT_NEAR(total(ink(render_picture(plot(text), small, how))) / circumference, 2.5 * scale, 0.2) << text;
    }
  }
  EXPECT_NEAR(total(ink(render_picture(plot("x^2+y^2=0"), small))), half_turn * 1.25 * 1.25, 1);
  const std::vector<double> disc = ink(render_picture(plot("x^2+y^2<4"), small));
  EXPECT_NEAR(disc[small.pixels() / 2 + small.width / 2], 0.28, 0.02);
  EXPECT_EQ(std::ranges::max(disc), 1);
}

// The share of the pixels along a line through the middle of the picture that are fully inked.
double inked_share(const std::vector<Rgba>& picture, int across, int down) {
  const std::vector<double> shares = ink(picture);
  constexpr int reach = 36;
  int inked = 0;
  for (int step = -reach; step < reach; ++step)
    inked += shares[(small.height / 2 + step * down) * small.width + small.width / 2 + step * across] > 0.8 ? 1 : 0;
  return inked / (2.0 * reach);
}

TEST_P(Plots, AnExcludedBoundaryIsDashed) {
  struct Case {
    const char *excluded, *included;
    int across, down;
  };
  for (const Case given : std::initializer_list<Case>{{"y<-0.03", "y<=-0.03", 1, 0},
                                                      {"x>0.03", "not x<0.03", 0, 1},
                                                      {"y<-x", "y<-x or y=-x", 1, 1},
                                                      {"x!=0.03", "x=0.03 and y<9", 0, 1},
                                                      {"abs(x-0.03)>x-0.03", "abs(x-0.03)<=x-0.03", 0, 1},
                                                      {"y<=100+ln(x-0.03)", "y<100+sqrt(x-0.03)", 0, 1},
                                                      {"y<={x>0.03:9}", "y<{x>=0.03:9}", 0, 1}}) {
    const auto share = [&](const char* text) {
      return inked_share(render_picture(plot(text, "6.1", "0,0"), small), given.across, given.down);
    };
    EXPECT_NEAR(share(given.excluded), 0.5, 0.15) << given.excluded;
    EXPECT_EQ(share(given.included), 1) << given.included;
  }
}

TEST_P(Plots, NoSpeckHidesInAGapBetweenDashes) {
  for (int place = 0; place < 12; ++place) {
    const std::string text = std::format("(x-{0})^2+(y-{0})^2<0.001", place * 0.0771);
    EXPECT_GT(std::ranges::max(ink(render_picture(plot(text), small))), 0.8) << text;
  }
}

TEST_P(Plots, WhatCannotBeDecidedIsTintedAndCounted) {
  Renderer renderer(backend());
  renderer.show(plot("sin(x)^2+cos(x)^2=1"), small, options());
  renderer.finish();
  EXPECT_EQ(renderer.status().layers[0].undecided_pixels, small.pixels());
  EXPECT_EQ(renderer.status().layers[0].warning, "");
  EXPECT_TRUE(std::ranges::all_of(renderer.picture(), [](Rgba pixel) { return pixel.r > pixel.b + 30; }));

  for (const char* span : {"1e-20", "1e-5000"}) {
    renderer.show(plot("x^2+y^2=1", span, "0.6,0.8"), small, options());
    renderer.finish();
    EXPECT_NE(renderer.status().layers[0].warning, "");
    EXPECT_EQ(count(renderer.values(), 0.5), small.pixels());
  }
}

}  // namespace
}  // namespace fieldscope
