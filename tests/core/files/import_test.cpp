// Expected points come from each program's own pixel formula, written out here in complex numbers.
#include <gmock/gmock.h>

#include <complex>
#include <format>
#include <numbers>

#include "core/files/open_file.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using Point = std::complex<double>;

constexpr Size size{40, 20};

Scene scene_of(const std::string& text, Size picture = size) { return open_text(text, picture).scene.value(); }
FractalLayer fractal_of(const std::string& text) { return std::get<FractalLayer>(scene_of(text).layers.at(0).content); }

Point turn(double degrees) { return std::polar(1.0, degrees * std::numbers::pi / 180); }

Point skewed(Point offset, double degrees, double factor) {
  const Point along = offset * turn(-degrees);
  return Point(along.real() * factor, along.imag() / factor) * turn(degrees);
}

// `exact` takes a pixel's offset from the centre, with v upward.
void expect_view(const std::string& text, const std::function<Point(Point)>& exact) {
  const View view = scene_of(text).view;
  for (const Point offset : {Point(0, 0), Point(7, 0), Point(0, 5)}) {
    const DecimalComplex point = point_at(view, size, {20 + offset.real(), 10 - offset.imag()}, 12);
    EXPECT_LT(std::abs(Point(point.re.to_double(), point.im.to_double()) - exact(offset)), 1e-12) << text;
  }
}

TEST(Import, ViewsAreThoseThatTheOtherProgramsShow) {
  const Point center(-0.5, 0.25);
  const std::string kalles =
      "Re: -0.5\r\nIm: 0.25\r\nZoom: 1.00e001\r\nRotateAngle: 25\r\nStretchAngle: 70\r\nStretchAmount: 1\r\n";
  const auto kalles_offset = [](Point pixel) { return 0.02 * skewed(turn(25) * conj(pixel), 70, 2); };
  expect_view(kalles, [&](Point pixel) { return center + kalles_offset(pixel); });
  expect_view(kalles + "ImagPointsUp: 1\r\n", [&](Point pixel) { return center + conj(kalles_offset(pixel)); });

  const std::string fraktaler =
      "location.real = \"\"\"\n-0.\\\n5\"\"\"\nlocation.imag = '0.25'\nlocation.zoom = '1e1'\n"
      "[transform]\nrotate = 25\nstretch_angle = 70\nstretch_amount = 100\n";
  expect_view(fraktaler, [&](Point pixel) { return center + 0.02 * turn(25) * skewed(pixel, 70, 2); });
  expect_view(fraktaler + "reflect = true",
              [&](Point pixel) { return center + 0.02 * turn(-25) * skewed(conj(pixel), 70, 2); });

  expect_view(";a comment (\n(initstate)\n(angle 385)\n(view -0.5 0.25 0.4 0.4)",
              [&](Point pixel) { return center + 0.02 * turn(-25) * conj(pixel); });
  EXPECT_EQ(scene_of("(view 0 0 1 1)", {100, 200}).view.span.text(), "2");
  EXPECT_EQ(scene_of("Zoom: 1E1086").view.span.text(), "4e-1086");
}

TEST(Import, MissingKeysTakeTheirProgramsDefaults) {
  const auto limits = [](const char* text) { return std::pair(fractal_of(text).iterations, fractal_of(text).bailout); };
  EXPECT_EQ(limits("Re: 0\nIterations: 4036"), std::pair(std::optional(4036U), 10000.0));
  EXPECT_EQ(limits("Re: 0\nSmoothMethod: 1"), std::pair(std::optional<u32>(), 2.0));
  EXPECT_EQ(limits("program = 'fraktaler-3'"), std::pair(std::optional(1024U), 625.0));
  EXPECT_EQ(limits("(initstate)"), std::pair(std::optional(170U), 2.0));
  EXPECT_EQ(fractal_of("(juliaseed 1 2)").plane, Plane::mandelbrot);
  EXPECT_EQ(fractal_of("(juliaseed 1 2)(julia #t)").c.text(), "1+2i");
}

TEST(Import, AnXaosFormulaBringsItsOwnModeSeedAndView) {
  EXPECT_EQ(fractal_of("(formula 'phoenix)").plane, Plane::julia);
  EXPECT_EQ(fractal_of("(formula 'phoenix)").c.text(), "0.56667-0.5i");
  EXPECT_EQ(fractal_of("(julia #t)(formula 'mandel3)").plane, Plane::mandelbrot);
  expect_view("(angle 30)(formula 'magnet)", [](Point pixel) { return 1.5 + 0.22 * conj(pixel); });
}

class Imported : public BackendTest {
 protected:
  using Start = std::function<Point(Point pixel)>;
  using Step = std::function<Point(Point z, Point pixel)>;

  static Point zero(Point /*pixel*/) { return {}; }
  static Point itself(Point pixel) { return pixel; }

  void expect_orbits(const std::string& text, const Start& start, const Step& step) {
    Scene scene = scene_of(text);
    scene.view = {DecimalComplex::parse("0.013+0.007i"), Decimal::parse("3")};
    auto& layer = std::get<FractalLayer>(scene.layers[0].content);
    layer.iterations = 4;
    layer.bailout = 3;
    const std::vector<double> counts = render_values(scene, size);
    for (int index = 0; index < std::ssize(counts); ++index) {
      const int column = index % size.width, row = index / size.width;
      const Point pixel = Point(0.013, 0.007) + 0.15 * Point(column - 19.5, 9.5 - row);
      int count = 0;
      for (Point z = start(pixel); count <= 4 && std::abs(z) <= 3; ++count) z = step(z, pixel);
      ASSERT_EQ(counts[index], count > 4 ? -1 : count) << text << " at " << pixel;
    }
  }
};
FS_INSTANTIATE_ON_BACKENDS(Imported);

// Without the added c.
Point kalles_step(int type, int power, Point z) {
  const double x = z.real(), y = z.imag();
  const Point w = pow(z, power);
  if (type == 0) return w;
  if (type == 1) return pow(Point(fabs(x), fabs(y)), power);
  if (type == 2) return {fabs(w.real()), fabs(w.imag())};
  if (type == 3) return {fabs(w.real()), w.imag()};
  if (type == 4) return power == 3 ? Point(-w.real(), w.imag()) : conj(w);
  const double product = type == 5 ? x * y : type == 6 || type == 8 ? fabs(x) * y : x * fabs(y);
  return {type == 6 || type == 7 ? w.real() : fabs(w.real()), -2 * product};
}

TEST_P(Imported, EveryKallesTypeAtEveryPower) {
  for (int type = 0; type <= 9; ++type) {
    for (int power = 2; power <= (type < 5 ? 5 : 2); ++power) {
      expect_orbits(
          std::format("FractalType: {}\nPower: {}\nSeedI: 0.25\nFactorAR: 2", type, power),
          [](Point) { return Point(0, 0.25); }, [&](Point z, Point c) { return kalles_step(type, power, z) + c; });
    }
  }
}

TEST_P(Imported, FraktalerFlagsAndOpcodes) {
  expect_orbits("[[formula]]\nabs_x = true\nneg_x = true\npower = 3", zero,
                [](Point z, Point c) { return pow(Point(-fabs(z.real()), z.imag()), 3) + c; });
  expect_orbits("[[formula]]\nabs_y = true\nneg_y = true", zero,
                [](Point z, Point c) { return pow(Point(z.real(), -fabs(z.imag())), 2) + c; });
  expect_orbits("[[formula]]\nopcodes = 'store sqr sqr mul negy rot{-30} add'", zero,
                [](Point z, Point c) { return conj(pow(z, 5)) * turn(-30) + c; });
  expect_orbits("[[formula]]\nopcodes = 'absx sqr mul absy negx add'", zero, [](Point z, Point c) {
    const Point w = pow(Point(fabs(z.real()), z.imag()), 2) * z;
    return Point(-w.real(), fabs(w.imag())) + c;
  });
}

TEST_P(Imported, XaosBuiltInFormulas) {
  for (const int power : {3, 4, 5, 6, 9}) {
    expect_orbits(std::format("(formula 'mandel{})", power), zero, [&](Point z, Point c) { return pow(z, power) + c; });
  }
  expect_orbits(
      "(formula 'mbar)(plane 2)(perturbation 0.1 0)", [](Point p) { return 1.0 / p + 0.35; },
      [](Point z, Point p) { return conj(z * z) + 1.0 / p + 0.25; });
  expect_orbits("(formula 'magnet)", zero,
                [](Point z, Point c) { return pow((z * z + c - 1.0) / (2.0 * z + c - 2.0), 2); });
  expect_orbits(
      "(formula 'magnet2)(perturbation 0 0.5)", [](Point) { return Point(0, 0.5); },
      [](Point z, Point c) {
        const Point k = c * c - 3.0 * c;
        return pow((z * z * z + 3.0 * z * (c - 1.0) + k + 2.0) / (3.0 * z * (z + c - 2.0) + k + 3.0), 2);
      });
  Point before;
  const auto forget = [&](Point pixel) {
    before = 0;
    return pixel;
  };
  const auto phoenix = [&](Point z, Point c) { return z * z + c.real() + c.imag() * std::exchange(before, z); };
  expect_orbits("(formula 'phoenix)(julia #f)", forget, phoenix);
  expect_orbits("(formula 'phoenix)", forget, [&](Point z, Point) { return phoenix(z, {0.56667, -0.5}); });
  const auto newton = [](Point z, double n) { return (n - 1) / n * z + pow(z, 1 - n) / n; };
  expect_orbits("(formula 'newton4)", itself, [&](Point z, Point) { return newton(z, 4); });
  expect_orbits("(formula 'newton)(perturbation 0.3 0)", itself, [&](Point z, Point) { return newton(z, 3) + 0.3; });
  expect_orbits(
      "(formula 'newton)(juliaseed -1.1 0)(julia #t)", [](Point) { return Point(-1.1); },
      [&](Point z, Point c) { return newton(z, 3) + c; });
}

TEST_P(Imported, XaosPlanes) {
  const auto lambda = [](Point p) { return p / 2.0 - p * p / 4.0; };
  for (int plane = 0; plane <= 6; ++plane) {
    const auto start = [&](Point p) {
      const Point q = 1.0 / p;
      return std::array{p, q, q + 0.25, lambda(p), lambda(q), lambda(q + 1.0), q - 1.40115}.at(plane);
    };
    expect_orbits(std::format("(julia #t)(juliaseed -1 0.1)(plane {})", plane), start,
                  [](Point z, Point) { return z * z + Point(-1, 0.1); });
  }
}

TEST_P(Imported, XaosUserFormulasAreReadAsXaosReadsThem) {
  const auto expect = [&](const std::string& formula, const Step& step) {
    expect_orbits("(formula 'user)(usrform \"" + formula + "\")", itself, step);
  };
  expect("POWI(RABS(Z)+I*IM(Z);2)*{1;0.5}+C",
         [](Point z, Point c) { return pow(Point(fabs(z.real()), z.imag()), 2) * Point(1, 0.5) + c; });
  expect("1/2z^2^3+c", [](Point z, Point c) { return pow(z, 6) / 2.0 + c; });
  expect("c/2sin(z)^2(z-1)^2^2", [](Point z, Point c) { return c / 2.0 * pow(sin(z), 2) * pow(z - 1.0, 4); });
  expect("-2^2z+1e-1c", [](Point z, Point c) { return 4.0 * z + 0.1 * c; });
  expect("sqr(z)+c", [](Point z, Point c) { return pow(z, z) + c; });
  expect("powd(z;{2;1})+logn(5;c)abs(z)", [](Point z, Point c) { return z * z + log(c) / std::log(5) * abs(z); });
}

TEST(Import, TextPastedFromAPageReadsAsTheFileWould) {
  for (const char* text :
       {"```toml\nview.span\u00A0=\u00A00.5\n```", "# old\r[view]\rspan = 0.5\r", "```\nRe: 0\nZoom:\u00A08\n```"}) {
    EXPECT_EQ(scene_of(text).view.span.text(), "0.5") << text;
  }
}

TEST(Import, WhatIsLeftBehindIsNamed) {
  const auto warnings = [](const char* text) { return open_text(text, size).warnings; };
  EXPECT_THAT(warnings("Re: 0\nIterDiv: 1.000000\nRatio: 360"), IsEmpty());
  EXPECT_THAT(warnings("Re: 0\nIterDiv: 8\nExponentialMap: 1"),
              ElementsAre("not carried over: IterDiv, ExponentialMap"));
  EXPECT_THAT(warnings("transform.exponential_map = true\ncolour.shader = '''\n[x\n'''"),
              ElementsAre("not carried over: exponential_map, colour"));
  EXPECT_THAT(warnings("location.zom = '4'"), Contains(HasSubstr("did you mean 'zoom'")));
  EXPECT_THAT(warnings("(palette 1 7 0)(outcoloring 2)"), ElementsAre("not carried over: palette, outcoloring"));
}

TEST(Import, RefusalsNameTheFormulaOrTheLine) {
  for (const auto& [text, message] : std::vector<std::pair<const char*, const char*>>{
           {"FractalType: 97", "FractalType 97"},
           {"FractalType: 1\nUseHybridFormula: 1", "hybrid formula"},
           {"Re: 0\nZoom: 1,5", "line 2, Zoom: '1,5' is not a number"},
           {"Re: 0.123\n456", "line 2 has no key"},
           {"Zoom: 0", "above zero"},
           {"Zoom: 1e200000", "span must be from"},
           {"[[formula]]\n[[formula]]\npower = 3", "hybrid that takes turns between 'z^2+c' and 'z^3+c'"},
           {"[[formula]]\nopcodes = 'sqr warp add'", "opcode 'warp'"},
           {"(formula 'octo)", "formula 'octo'"},
           {"(plane 7)", "in plane 7"},
           {"(formula 'user)(usrform \"Z^2+N\")", "'n' cannot be imported"},
           {"(initstate)\n(view 0 0 1", "line 2: the bracket is not closed"},
           {"(view 0 0 1)", "line 1, view: expected 4"},
           {"0 0 0\n1 2 256", "line 2: '256' is not a whole number from 0 to 255"},
           {"0 0 0\n1 2", "line 2: expected three numbers"},
           {"a {\ngradient:\nindex=0 color=0", "no closing brace"},
           {"Dear Sir", "not a scene"}}) {
    EXPECT_THAT([&] { open_text(text, size); }, ThrowsMessage<BadInput>(HasSubstr(message))) << text;
  }
}

TEST(Import, PalettesKeepTheirColoursAndPlaces) {
  const std::vector<GradientStop> expected{{0, {1, 2, 3, 255}}, {0.5, {255, 128, 0, 255}}};
  EXPECT_EQ(fractal_of("Colors: 3,2,1,0,128,255,").colouring.gradient, expected);
  for (const char* text :
       {"  1   2   3\tby A. Painter, 1991\r\n255 128 0\r\n\x1A", "\uFEFF; note\n1,2,3\n\n255;128;0"}) {
    EXPECT_EQ(open_text(text, size).gradients.at(0).stops, expected) << text;
  }
  const Opened gradients = open_text(
      "; a comment\nfirst {\ngradient:\n title=\"a } color=9\" smooth=yes index=400\n color=197121 index=-200 "
      "color=33023\nopacity:\n index=7 opacity=128\n}\n\nsecond one { gradient: index=100 color=0 }",
      size);
  ASSERT_EQ(gradients.gradients.size(), 2U);
  EXPECT_EQ(gradients.gradients[0].stops, expected);
  EXPECT_EQ(gradients.gradients[1].name, "second one");
  EXPECT_THAT(gradients.warnings, ElementsAre("not carried over: opacity"));
}

}  // namespace
}  // namespace fieldscope
