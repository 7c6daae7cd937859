#include <algorithm>
#include <cmath>
#include <complex>

#include "core/base/error.h"
#include "core/field/field_formula.h"
#include "core/render/colour_range.h"
#include "core/render/palette.h"
#include "core/render/theme.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

using Point = std::complex<long double>;

// Too small for a colour bar.
constexpr Size size{97, 61};

Scene scene_of(const FieldLayer& field, const char* centre = "0.1,0.2", const char* span = "4", double degrees = 0) {
  return {.layers = {{field}},
          .view = {.center = DecimalComplex::parse(centre), .span = Decimal::parse(span), .rotation_degrees = degrees}};
}

Point point_of(const View& view, size_t pixel) {
  const size_t row = pixel / size.width;
  const Point offset(pixel % size.width + 0.5L - size.width / 2.0L, size.height / 2.0L - row - 0.5L);
  return Point(std::stold(view.center.re.text()), std::stold(view.center.im.text())) +
         offset *
             std::polar(std::stold(view.span.text()) / size.height, view.rotation_degrees * std::acos(-1.0L) / 180);
}

void expect_values(const std::vector<double>& values, const View& view, long double (*exact)(Point), double tolerance) {
  ASSERT_EQ(values.size(), size.pixels());
  for (size_t pixel = 0; pixel < values.size(); ++pixel) {
    const auto expected = static_cast<double>(exact(point_of(view, pixel)));
    ASSERT_EQ(std::isnan(values[pixel]), std::isnan(expected)) << pixel;
    if (std::isnan(expected)) continue;
    ASSERT_NEAR(values[pixel], expected, tolerance * (1 + std::abs(expected))) << pixel;
  }
}

int distance(Rgba a, Rgba b) { return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}); }

double tolerance(const RenderOptions& how, const Backend& backend) {
  return how.avoid_fp64 || !backend.info().fast_doubles ? 1e-4 : 1e-13;
}

FS_BACKEND_SUITE(Fields);

TEST_P(Fields, ValuesAreRightInterpretedAndCompiled) {
  for (const auto& [text, exact] : std::initializer_list<std::pair<const char*, long double (*)(Point)>>{
           {"sin(a x) cos y + sqrt(x + 1) + erf(y)^3",
            [](Point p) {
              return std::sin(2 * p.real()) * std::cos(p.imag()) + std::sqrt(p.real() + 1) +
                     std::pow(std::erf(p.imag()), 3);
            }},
           {"re(besselj(-1/2, z) sqrt(pi z/2)) + lambertw(x^2 exp(x^2)) + d/dy (y sinc(y)) + zeta(-1) + binomial(x, a)",
            [](Point p) {
              const long double x = p.real();
              return std::cos(p).real() + x * x + std::cos(p.imag()) - 1 / 12.0L + x * (x - 1) / 2;
            }},
           {"bessely(1/2, x) + digamma(y + 4) - digamma(y + 3) + zeta(50 + x)",
            [](Point p) {
              return -std::cos(p.real()) / std::sqrt(std::acos(0.0L) * p.real()) + 1 / (p.imag() + 3) + 1;
            }},
           {"{x < 0: atan2(y, x), y > 0: x^(2/3)}",
            [](Point p) {
              return p.real() < 0 ? std::arg(p) : p.imag() > 0 ? std::pow(p.real(), 2 / 3.0L) : std::nanl("");
            }},
           {"ln|z^2 + 30| + im(e^z / a)",
            [](Point p) { return std::log(std::abs(p * p + 30.0L)) + std::exp(p).imag() / 2; }}}) {
    Scene scene = scene_of({text}, "0.1,0.2", "4", 25);
    scene.parameters = {{"a", Decimal::parse("2")}};
    Renderer keeps_the_code(backend());
    keeps_the_code.show(scene, size, options());
    for (int pass = 0; pass < 2; ++pass) {
      expect_values(render_values(scene, size), scene.view, exact, tolerance(options(), backend()));
      backend().wait_for_compiler();
    }
  }
}

TEST_P(Fields, PrecisionRisesWithZoomAndSaysWhenItEnds) {
  Renderer renderer(backend());
  renderer.show(scene_of({"x y"}), size, options());
  EXPECT_EQ(renderer.status().layers[0].number_type,
            options().avoid_fp64 || !backend().info().fast_doubles ? "float" : "double");
  const Scene deep = scene_of({"x y"}, "0.6,0.8", "1e-10");
  renderer.show(deep, size, options());
  renderer.finish();
  expect_values(renderer.values(), deep.view, [](Point p) { return p.real() * p.imag(); }, 1e-15);
  EXPECT_EQ(renderer.status().layers[0].warning, "");
  renderer.show(scene_of({"x y"}, "0.6,0.8", "1e-400"), size, options());
  renderer.finish();
  EXPECT_NE(renderer.status().layers[0].warning, "");
}

TEST_P(Fields, WhatOverflowsOrCancelsInFloatsIsRight) {
  struct Case {
    const char *formula, *centre, *span;
    long double (*exact)(Point);
  };
  for (const auto& [formula, centre, span, exact] : std::initializer_list<Case>{
           {"ln(erfc x)", "11", "10", [](Point p) { return std::log(std::erfc(p.real())); }},
           {"ln(cosh(x y))", "0", "20", [](Point p) { return std::log(std::cosh(p.real() * p.imag())); }},
           {"(x + 9e5) - 9e5", "0.1", "4", [](Point p) { return p.real(); }},
           {"(1 - cos x)/x^2", "0.001", "0.2",
            [](Point p) { return (1 - std::cos(p.real())) / (p.real() * p.real()); }},
           // These two leave the range in one pixel alone.
           {"ln|exp(1/(z - 1))|", "0.995", "6.1", [](Point p) { return (1.0L / (p - 1.0L)).real(); }},
           {"ln(exp(-1/hypot(x - 1, y)))", "0.995", "6.1", [](Point p) { return -1 / std::abs(p - 1.0L); }}}) {
    SCOPED_TRACE(formula);
    const Scene scene = scene_of({formula}, centre, span);
    expect_values(render_values(scene, size), scene.view, exact, 1e-9);
  }
}

TEST_P(Fields, OrdinaryFormulasStayInFloats) {
  RenderOptions how = options();
  how.avoid_fp64 = true;
  Renderer renderer(backend());
  for (const char* formula :
       {"exp(-x^2 - y^2)", "tan x + 1/y", "sqrt(x) floor(y)", "sin(x y)", "(z^3 - 1)/(z + i)", "gamma(z)"}) {
    renderer.show(scene_of({formula}, "0.1,0.2", "16"), size, how);
    renderer.finish();
    EXPECT_EQ(renderer.status().layers[0].number_type, "float") << formula;
  }
}

TEST_P(Fields, ALongTapeResumesAcrossLaunches) {
  // Every term is used twice, far apart, so that all are held at once.
  constexpr int terms = 700;
  std::string sum = "0", again;
  for (int k = 1; k <= terms; ++k) {
    sum += "+(x+" + std::to_string(k) + "y)";
    again += "-(x+" + std::to_string(k) + "y)/2";
  }
  const Scene scene = scene_of({sum + again}, "9,9");
  RenderOptions how = options();
  how.launch_budget_ms = 0.03;
  const std::vector<double> values = render_values(scene, size, how);
  expect_values(
      values, scene.view, [](Point p) { return terms * (p.real() + (terms + 1) * p.imag() / 2) / 2; },
      tolerance(how, backend()));
  EXPECT_GT(backend().launch_stats().launches, 5U);
}

TEST_P(Fields, ColoursFollowTheRangeAndRecolouringComputesNothing) {
  Renderer renderer(backend());
  renderer.show(scene_of({"x + 0 sqrt(y)"}, "0"), size, options());
  renderer.finish();
  renderer.show(scene_of({"x + 0 sqrt(y)", "ocean", {{-1, 1}}}, "0"), size, options());
  backend().finish();
  backend().reset_launch_stats();
  renderer.finish();
  backend().finish();
  EXPECT_EQ(backend().launch_stats().launches, 0U);

  const std::vector<Rgba> picture = renderer.picture();
  const std::vector<Light> colours = sample_palette(find_palette("ocean"), 3);
  for (const int third : {0, 1, 2})
    EXPECT_LE(distance(picture[third * (size.width - 1) / 2], to_rgba(colours[third])), 2);
  EXPECT_EQ(picture.back(), theme_colours(Theme::dark).background);
}

TEST_P(Fields, ContoursMarkLevelsButNotJumps) {
  const auto changed_columns = [&](const char* formula) {
    FieldLayer field{formula, "ocean", {{-9, 9}}};
    const std::vector<Rgba> plain = render_picture(scene_of(field, "0", "3.05"), size);
    field.contours = true;
    const std::vector<Rgba> lined = render_picture(scene_of(field, "0", "3.05"), size);
    std::vector<int> columns;
    for (int x = 0; x < size.width; ++x) {
      if (distance(plain[x], lined[x]) > 25) columns.push_back(x);
    }
    return columns;
  };
  EXPECT_EQ(changed_columns("x"), (std::vector{8, 28, 48, 68, 88}));
  EXPECT_EQ(changed_columns("3floor(x)"), std::vector<int>());
}

TEST_P(Fields, DomainColouringShowsArgumentZerosAndPoles) {
  const auto colour_of = [&](const char* formula) { return render_picture(scene_of({formula}), size)[100]; };
  const Rgba one = colour_of("1 + 0z"), minus_one = colour_of("-1 + 0z");
  EXPECT_GT(one.r, 2 * one.b);
  EXPECT_GT(minus_one.b, 2 * minus_one.r);
  EXPECT_LT(distance(colour_of("1e-20z"), {0, 0, 0, 255}), 40);
  EXPECT_LT(distance(colour_of("1e200z"), {255, 255, 255, 255}), 40);
  EXPECT_THROW(render_values(scene_of({"z"}), size), BadInput);
}

TEST_P(Fields, TheColourBarIsInThePicture) {
  const Size large{300, 300};
  const std::vector<Rgba> picture = render_picture(scene_of({"-1", "ocean", {{0, 1}}}), large);
  const Rgba top = to_rgba(sample_palette(find_palette("ocean"), 2)[1]);
  EXPECT_GT(std::ranges::count(picture, top), 10);
}

TEST_P(Fields, AnAutomaticRangeEasesOnlyWhenInteractive) {
  for (const bool interactive : {false, true}) {
    RenderOptions how = options();
    how.interactive = interactive;
    Renderer renderer(backend());
    for (const char* span : {"4", "8"}) {
      renderer.show(scene_of({"y"}, "0", span), size, how);
      renderer.finish();
      renderer.picture();
    }
    EXPECT_EQ(renderer.needs_paint(), interactive);
    EXPECT_EQ(renderer.status().layers[0].range->high > 3.9, !interactive);
  }
}

TEST(ColourRange, ReachesPeaksButNotPoles) {
  const auto range_of = [](double (*field)(double, double)) {
    std::vector<double> samples;
    for (int i = 0; i < 128; ++i) {
      for (int j = 0; j < 128; ++j) samples.push_back(field((i - 63.7) / 12, (j - 63.2) / 12));
    }
    return automatic_range(samples, 1e-16);
  };
  EXPECT_NEAR(range_of([](double x, double y) { return std::exp(-x * x - y * y); }).high, 1, 0.01);
  EXPECT_LT(range_of([](double x, double y) { return 1 / (x * x + y * y); }).high, 2);
  EXPECT_EQ(range_of([](double, double) { return 0.0; }), (ColourRange{-1, 1}));
  EXPECT_EQ(range_of([](double, double) { return std::nan(""); }), (ColourRange{-1, 1}));
  EXPECT_NEAR(range_of([](double x, double) { return std::pow(std::sin(x), 2) + std::pow(std::cos(x), 2); }).high, 2,
              1e-9);
}

TEST(ColourRange, EasingArrives) {
  ColourRange shown{0, 1};
  int frames = 0;
  for (; shown != ColourRange{1, 3} && frames < 1000; ++frames) shown = eased(shown, {1, 3}, 16);
  EXPECT_GT(frames, 10);
  EXPECT_LT(frames, 100);
}

TEST(FieldFormula, GivesTheValueUnderThePointer) {
  const Scene scene{.parameters = {{"a", Decimal::parse("3")}}};
  const DecimalComplex point = DecimalComplex::parse("2-i");
  EXPECT_EQ(FieldFormula("a x + y").value_at(scene, point).re, 5);
  EXPECT_EQ(FieldFormula("z^2").value_at(scene, point).im, -4);
  EXPECT_TRUE(std::isnan(FieldFormula("ln(im z)").value_at(scene, point).re));
  EXPECT_FALSE(FieldFormula("|z|").is_complex_valued());
  EXPECT_FALSE(FieldFormula("hypot(z, 1) + atan2(z, 2)").is_complex_valued());
}

}  // namespace
}  // namespace fieldscope
