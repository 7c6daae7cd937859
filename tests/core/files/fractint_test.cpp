// Expected pictures come from Fractint's rules, written out here in complex numbers.
#include <gmock/gmock.h>

#include <complex>
#include <format>
#include <numbers>
#include <random>
#include <set>

#include "core/files/import/fractint/collection.h"
#include "core/files/open_file.h"
#include "core/files/scene_file.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::fractint_test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;
using Point = std::complex<double>;

constexpr Size size{32, 24};
constexpr double pi = std::numbers::pi;
constexpr Point i(0, 1);
constexpr int limit = 40;

// Red and green spell each index.
const std::string telling_colours = "colors=000<62>z00010<62>z10020<62>z20030<62>z30";
const std::string usual = std::format("reset=2004 corners=-2.03/1.97/-1.46/1.54 maxiter={} inside=0 ", limit);

std::string entry(const std::string& settings, const std::string& formula = "") {
  if (formula.empty()) return std::format("a {{ {} {} {} }}\n", usual, telling_colours, settings);
  return entry("type=formula formulaname=f " + settings) + "frm:F {\n" + formula + "\n}\n";
}

Scene scene_of(const std::string& text) { return open_text(text, size).scene.value(); }
FractalLayer fractal_of(const Scene& scene) { return std::get<FractalLayer>(scene.layers.at(0).content); }

// The points that the passes leave, after the first z. `pass` returns whether to go on.
struct Orbit {
  Orbit(Point z, const std::function<bool(Point&)>& pass) : points{z} {
    while (!escapes && passes() < limit - 1) {
      escapes = !pass(z);
      points.push_back(z);
    }
  }

  int passes() const { return int(points.size()) - 1; }
  int count() const { return escapes ? passes() : 0; }

  std::vector<Point> points;
  bool escapes = false;
};

int count_of(Point z, const std::function<Point(Point)>& map, double bailout = 4) {
  return Orbit(z, [&](Point& at) { return norm(at = map(at)) < bailout; }).count();
}

int index_in(Rgba pixel) { return (pixel.r + 1) * 63 / 255 + 64 * ((pixel.g + 2) / 4); }

class FractintPicture : public BackendTest {
 protected:
  void expect_indices(const std::string& text, const std::function<int(Point)>& exact) {
    const std::vector<Rgba> pixels = render_picture(scene_of(text), size);
    std::set<int> seen;
    int wrong = 0;
    for (int at = 0; at < std::ssize(pixels); ++at) {
      const int column = at % size.width, row = at / size.width;
      const int index = exact({-2.03 + 4.0 * column / (size.width - 1), 1.54 - 3.0 * row / (size.height - 1)});
      seen.insert(index);
      wrong += index == index_in(pixels[at]) ? 0 : 1;
    }
    EXPECT_LE(wrong, 2) << text;
    EXPECT_GT(seen.size(), 1) << text;
  }
};
FS_INSTANTIATE_ON_BACKENDS(FractintPicture);

TEST_P(FractintPicture, FormulasKeepTheirTraps) {
  const auto expect_map = [&](const std::string& init, const std::string& step, Point first, const auto& map) {
    expect_indices(entry("params=-3/0.5/-2/0 function=cosxx/recip", init + ": z = " + step + ", |z| < 4"),
                   [&](Point c) { return count_of(first, [&](Point z) { return map(z, c); }); });
  };
  expect_map("z = 0", "-z^2 + pixel", 0, [](Point z, Point c) { return z * z + c; });
  expect_map("z = 0", "z^2^3 - 1/2*pixel", 0, [](Point z, Point c) { return pow(z, 6) - c / 2.0; });
  expect_map("z = 0", "|z|*(z < 0) + flip(z)*z + pixel", 0,
             [](Point z, Point c) { return (z.real() < 0 ? norm(z) : 0) + Point(z.imag(), z.real()) * z + c; });
  expect_map("z = 0", "pixel + (1 || 0 && z > 0)*sqr(abs(z))", 0, [](Point z, Point c) {
    return c + (z.real() > 0 ? pow(Point(std::abs(z.real()), std::abs(z.imag())), 2) : 0);
  });
  expect_map("z = 0", "z^p2/9 + z*z + pixel", 0,
             [](Point z, Point c) { return (z == 0.0 ? 0 : 1.0 / (9.0 * z * z)) + z * z + c; });
  expect_map("z = log(0)", "fn1(z)*fn2(2)*pixel + trunc(z) - round(z)/2", 0, [](Point z, Point c) {
    const Point whole(std::trunc(z.real()), std::trunc(z.imag()));
    return conj(cos(z)) / 2.0 * c + whole - Point(std::floor(z.real() + 0.5), std::floor(z.imag() + 0.5)) / 2.0;
  });
  expect_map("z = (0.5,0.1)", "acos(z)*pixel", {0.5, 0.1},
             [](Point z, Point c) { return -i * log(z + sqrt(z * z - 1.0)) * c; });
  // A negated real has the imaginary part -0, and a negative one +0.
  const auto cubic = [](Point z, Point c) { return z * z * z + z / 2.0 + c; };
  expect_map("z = (-imag(p1))^0.5", "z*z*z + z/2 + pixel", -i * sqrt(0.5), cubic);
  expect_map("z = (real(p1)/6)^0.5", "z*z*z + z/2 + pixel", i * sqrt(0.5), cubic);
}

TEST_P(FractintPicture, StatementsRunInOrderThroughBranches) {
  const std::string formula = R"(Z = C = Pixel, x = 0, y = 1/4, e = iter = 0 : ; e is no longer Euler's
    if (iter == 2), z = z/2
    elseif (imag(z) > 0 && iter < 5)
      if (real(z) > 0), e = e + (0, 0.0\
         5), endif
    else, t = x, x = y, y = t, endif
    old = z, z = sqr(z) + c + x*e + y, iter = iter + 1
    lastsqr < 5 && |z - old| > 0.001)";
  expect_indices(entry("", formula), [](Point c) {
    Point x = 0, y = 0.25, e = 0;
    int pass = 0;
    return Orbit(c,
                 [&](Point& z) {
                   if (pass == 2) {
                     z /= 2;
                   } else if (z.imag() > 0 && pass < 5) {
                     e += z.real() > 0 ? 0.05 * i : 0;
                   } else {
                     std::swap(x, y);
                   }
                   const Point old = std::exchange(z, z * z + c + x * e + y);
                   ++pass;
                   return norm(old) < 5 && norm(z - old) > 0.001;
                 })
        .count();
  });
}

TEST_P(FractintPicture, TheScreenAndTheInvertedPixelAreKnown) {
  expect_indices(
      entry("invert=0.5/0.25/0", "z = pixel*(1 + whitesq) + imag(scrnpix)/scrnmax: z = z*z - 1, |z| < 4"), [](Point c) {
        const double column = std::round((c.real() + 2.03) * 31 / 4), row = std::round((1.54 - c.imag()) * 23 / 3);
        const Point first = (0.25 + 0.5 / conj(c - 0.25)) * (1 + std::fmod(column + row, 2)) + row / Point(32, 24);
        return count_of(first, [](Point z) { return z * z - 1.0; });
      });
}

TEST_P(FractintPicture, BuiltInTypesCountAsFractintDoes) {
  const Point p(-0.4, 0.6);
  expect_indices(entry("type=mandel"), [](Point c) { return count_of(c, [&](Point z) { return z * z + c; }); });
  expect_indices(entry("type=manzpower params=0.1/0/3 bailout=9"),
                 [](Point c) { return count_of(c + 0.1, [&](Point z) { return z * z * z + c; }, 9); });
  expect_indices(entry("type=julia params=-0.4/0.6"), [&](Point first) {
    const Orbit orbit(first * first + p, [&](Point& z) { return norm(z = z * z + p) < 4; });
    return orbit.count();
  });
  expect_indices(entry("type=lambdafn function=sin params=1/0.4"), [](Point first) {
    return Orbit(first, [](Point& z) { return std::abs(std::exchange(z, Point(1, 0.4) * sin(z)).imag()) < 8; }).count();
  });
  expect_indices(entry("type=phoenix params=0.5/-0.5 bailoutest=manh"), [](Point first) {
    Point last = 0;
    return Orbit(first,
                 [&](Point& z) {
                   last = std::exchange(z, z * z + 0.5 - 0.5 * last);
                   return std::abs(z.real()) + std::abs(z.imag()) < 2;
                 })
        .count();
  });
  expect_indices(entry("type=newtbasin params=3"), [](Point z) {
    for (int pass = 0; pass < 99; ++pass) z -= (z * z * z - 1.0) / (3.0 * z * z);
    return 1 + (int(std::lround(arg(z) * 3 / (2 * pi))) + 3) % 3;
  });
}

TEST_P(FractintPicture, ColouringsGiveFractintsIndices) {
  const auto expect_rule = [&](const std::string& settings, const std::function<double(const Orbit&, Point)>& rule) {
    expect_indices(entry(settings, "z = pixel: z = z*z + pixel, |z| < 16"), [&](Point c) {
      const Orbit orbit(c, [&](Point& z) { return norm(z = z * z + c) < 16; });
      return int(rule(orbit, orbit.points.back()));
    });
  };
  expect_rule("outside=real", [](const Orbit& orbit, Point z) {
    const int value = orbit.passes() + 7 + int(z.real());
    return !orbit.escapes ? 0 : value < 1 || value > limit ? 1 : value;
  });
  expect_rule("decomp=8", [](const Orbit& orbit, Point z) { return orbit.escapes ? 1 + (arg(-z) + pi) * 4 / pi : 0; });
  expect_rule("inside=-60 outside=9", [](const Orbit& orbit, Point) {
    const Point least = std::ranges::min(std::span(orbit.points).subspan(1), {}, [](Point z) { return abs(z); });
    return orbit.escapes ? 9 : 75 * abs(least);
  });
  expect_rule("inside=epsiloncross proximity=0.3", [](const Orbit& orbit, Point) {
    for (int pass = 1; pass < orbit.passes() + (orbit.escapes ? 0 : 1); ++pass) {
      if (std::abs(orbit.points[pass].real()) < 0.3) return 2;
      if (std::abs(orbit.points[pass].imag()) < 0.3) return 6;
    }
    return orbit.escapes ? orbit.passes() : limit;
  });
  expect_rule("potential=200/150/0", [](const Orbit& orbit, Point z) {
    return orbit.escapes ? 199 - 150 * std::sqrt(std::log(norm(z)) / std::pow(2, orbit.passes() + 2)) + 1e-5 : 0;
  });
  expect_rule("logmap=old inside=7", [](const Orbit& orbit, Point) {
    return orbit.escapes ? 255 * std::log(orbit.passes()) / std::log(limit) + 1 : 7;
  });
  expect_rule("logmap=3",
              [](const Orbit& orbit, Point) { return orbit.escapes ? std::max(orbit.passes() - 3, 1) : 0; });
  expect_rule("ranges=1/-2/7/40 inside=9", [](const Orbit& orbit, Point) {
    const int n = orbit.passes();
    return !orbit.escapes ? 9 : n <= 1 ? 0 : n <= 7 ? 1 + (n - 2) / 2 % 2 : 3;
  });
}

TEST_P(FractintPicture, CountsPastALogMapGoRoundThePalette) {
  // Near the cusp, 1/4 + e escapes after about pi / sqrt(e) steps.
  Scene scene = scene_of(entry("type=mandel logmap=yes"));
  std::get<FractalLayer>(scene.layers[0].content).iterations = 1000;
  scene.view = {.center = DecimalComplex::parse("0.2507"), .span = Decimal::parse("4e-4")};
  const std::vector<Rgba> pixels = render_picture(scene, {33, 25});
  EXPECT_NEAR(index_in(pixels[12 * 33 + 16]), pi / std::sqrt(7e-4), 3);
}

TEST_P(FractintPicture, AFormulaZoomsFarPastDoubles) {
  // The critical point is 0, and at c = i the orbit of z^2 + c lands on a repelling cycle.
  Scene scene = scene_of(entry("params=1/2 maxiter=400", "z = 0, a = real(p1): z = a*z^imag(p1) + pixel, |z| < 100"));
  scene.view = {.center = DecimalComplex::parse("0,1"), .span = Decimal::parse("1e-40")};
  expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic);
}

TEST_P(FractintPicture, AFormulaWithPolesZoomsFarPastDoubles) {
  Scene scene = scene_of(entry("params=-2/-23 maxiter=1200",
                               "z = (2/23)^(-1/21)*(-1)^(1/21): z = z^real(p1) + z^imag(p1) + 1/pixel, |z| < 100"));
  scene.view = {.center = DecimalComplex::parse("1.712076606326324947153944544843015785169937500,"
                                                "-0.006027233413875420760442712593026796880395833"),
                .span = Decimal::parse("1e-40")};
  const auto map = [](const Exact& z, const Exact& c, const Exact&) {
    return z.apply(mpc_pow, z.number("-2")) + z.apply(mpc_pow, z.number("-23")) + c.number("1") / c;
  };
  const auto start = [](const Exact& c) {
    return (c.number("-2") / c.number("23")).apply(mpc_pow, c.number("-1") / c.number("21")).apply(mpc_conj);
  };
  expect_exact_counts(render_values(scene, {12, 8}), scene, {12, 8}, map, 12, start);
}

TEST(Fractint, ViewsPutTheOuterPixelsOnTheBoundary) {
  const auto expect_view = [](const std::string& setting, const std::function<Point(double, double)>& exact) {
    const View view = scene_of(entry(setting)).view;
    for (const auto& [u, v] : {std::pair(-1, 1), {1, 1}, {1, -1}}) {
      const Complex<double> point = rounded(point_at(view, size, {16 + 15.5 * u, 12 - 11.5 * v}, 14));
      EXPECT_LT(abs(Point(point.re, point.im) - exact(u, v)), 1e-12) << setting;
    }
  };
  expect_view("center-mag=1/-2/4/-2/30/20", [](double u, double v) {
    return Point(1, -2) + std::polar(1.0, -pi / 6) * Point(-u / 6 + v / 4 * std::tan(pi / 9), v / 4);
  });
  expect_view("center-mag=0/0/-1", [](double u, double v) { return -Point(4 * u / 3, v); });
  expect_view("corners=1/5/2/7/6/3", [](double u, double v) {
    return Point(6, 3) + Point(-1, -1) * (u + 1) / 2.0 + Point(-5, 4) * (v + 1) / 2.0;
  });
  expect_view("corners=0/4/3/0", [](double u, double v) { return Point(2 + 2 * u, 1.5 - 1.5 * v); });

  const std::string digits = "-1.7490810000000000000000000000000000000000000000000000000000123";
  const View deep = open_text(entry("center-mag=" + digits + "/0/1e+400"), {1600, 900}).scene.value().view;
  EXPECT_EQ(deep, (View{.center = DecimalComplex::parse(digits), .span = Decimal::parse("2e-400")}));
}

TEST(Fractint, AProgramReadsAsItsAuthorWroteIt) {
  const Scene scene = scene_of(entry("params=2/3/0.5/0/1/0", R"(a = real(p1), unused = sin(p3), z = 0, c = 1/pixel:
      if (p2 > 0), z = a*z^imag(p1) + c, else, z = exp(z), endif
      |real(z)| <= 4)"));
  const FractalLayer layer = fractal_of(scene);
  EXPECT_EQ(layer.start, "a = re(p1)\nc_1 = 1/c\nz = 0");
  EXPECT_EQ(layer.formula, "a*z^im(p1) + c_1");
  EXPECT_EQ(layer.until, "re(z)^2 > 4");
  ASSERT_EQ(scene.parameters.size(), 1);
  EXPECT_EQ(scene.parameters[0].imaginary, Decimal::parse("3"));
  EXPECT_EQ(open_text(scene_to_toml(scene), size).scene, scene);
  EXPECT_EQ(fractal_of(scene_of(entry("type=mandel"))).formula, "z^2 + c");
}

TEST(Fractint, AFileAsPeopleMailItGivesTheSameScene) {
  EXPECT_EQ(scene_of("\xEF\xBB\xBF"
                     "From: a friend\r\n\r\nTry this (it's {new}).\r\ncomment { type=ifs }\r\nA\r\n{ ; t=0:01 }\r\n"
                     "\tRESET=1960\tType=Julia\r\n params=0.2\\ \r\n   5/-.5e+000 colors=00\\\r\n 0<3>Az_ }\r\n\x1A" +
                     std::string(3, '\0')),
            scene_of("a { reset=1960 type=julia params=0.25/-0.5 colors=000<3>Az_ }"));
  const std::vector<GradientStop> stops = fractal_of(scene_of("a { colors=000<3>Az_ }")).colouring.gradient;
  ASSERT_EQ(stops.size(), 256);
  EXPECT_EQ(stops[1].colour, (Rgba{12, 65, 36, 255}));
  EXPECT_EQ(stops[4].colour, (Rgba{40, 255, 146, 255}));
  EXPECT_EQ(stops[5].colour, (Rgba{162, 162, 162, 255}));
}

class FractintFiles : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  fs::path write(const fs::path& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    OutputFile(folder / name).write({text});
    return folder / name;
  }

  fs::path folder = fs::canonical(fs::temp_directory_path()) / ("fieldscope " + std::to_string(std::random_device()()));
};

TEST_F(FractintFiles, FormulasAndMapsAreFoundBesideTheFileOrNamed) {
  const std::string file = write("par/Two.PAR",
                                 "first { type=mandel }\n"
                                 "x/y:z { type=formula formulafile=c:\\frm\\mine.frm formulaname=cube colors=@fire }")
                               .string();
  EXPECT_EQ(open_file(file, size).entries->size(), 2);
  EXPECT_EQ(fractal_of(open_file(file + ":1", size).scene.value()).formula, "z^2 + c");
  EXPECT_THAT([&] { open_file(file + ":third", size); }, ThrowsMessage<BadInput>(HasSubstr("'first', 'x/y:z'")));
  EXPECT_THAT([&] { open_file(file + ":X/Y:z", size); },
              ThrowsMessage<BadInput>(
                  AllOf(HasSubstr("Two.PAR': entry 'x/y:z': line 2"), HasSubstr("'cube'"), HasSubstr("mine.frm"))));

  write("par/another.frm", "Cube { z = 0: z = z^4 + pixel, |z| < 4 }");
  EXPECT_EQ(fractal_of(open_file(file + ":x/y:z", size).scene.value()).formula, "z^4 + c");
  EXPECT_THAT(open_file(file + ":x/y:z", size).warnings, ElementsAre(HasSubstr("'fire' is not beside")));

  const std::string formulas =
      write("formula/MINE.FRM", "bad {\n z = (1 }\nCUBE(xaxis) { z = 0: z = z^3 + pixel, |z| < 4 }").string();
  write("par/FIRE.MAP", "0 0 0\n255 128 1 orange\n");
  const Opened opened = open_file(file + ":x/y:z", size);
  EXPECT_EQ(fractal_of(opened.scene.value()).formula, "z^3 + c");
  EXPECT_EQ(fractal_of(opened.scene.value()).colouring.gradient[1].colour, (Rgba{255, 128, 1, 255}));
  EXPECT_THAT(opened.warnings, IsEmpty());
  EXPECT_EQ(fractal_of(open_file(formulas + ":cube", size).scene.value()).formula, "z^3 + c");
  EXPECT_THAT([&] { open_file(formulas + ":bad", size); }, ThrowsMessage<BadInput>(HasSubstr("line 2: expected ')'")));
}

TEST(Fractint, MistakesAndLossesAreNamed) {
  std::string states = "z = 0:";
  for (int k = 0; k < 20; ++k) states += std::format("v{0} = v{0}*z + {0}, z = z + v{0},", k);
  for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
           {"a {\n\n reset type=lsystem }", "entry 'a': line 3: type: 'lsystem' is an L-system"},
           {entry("type=cellular"), "cellular automaton"},
           {"a { reset type=mandel\n", "never closed"},
           {entry("\ncenter-mag=0/0/x"), "line 2: center-mag"},
           {entry("corners=1/1/0/2"), "no area"},
           {entry("maxiter=1e30"), "maxiter"},
           {entry("inside=bof62"), "bof61"},
           {entry("colors=000<200>zzz<200>000"), "more than 256"},
           {entry("colors=000 zzz"), "key=value, not 'zzz'"},
           {entry("function=sin/foo"), "'foo' is not"},
           {entry("", "z = 0:\nz = erf(z), 1"), "formula 'f': line 4: 'erf' is not"},
           {entry("", "z = 0:\nif (z)\nz = 1"), "line 4: this 'if' has no 'endif'"},
           {entry("", "z = 0: z = 2z"), "expected an operator"},
           {entry("", "z = " + std::string(5000, '(')), "nest at most"},
           {entry("", std::string(200'000, 'z')), "at most 100000 characters"},
           {entry("", states + "|z| < 4"), "at most 12"}}) {
    EXPECT_THAT([&] { open_text(text, size); }, ThrowsMessage<BadInput>(HasSubstr(message))) << text.substr(0, 200);
  }
  EXPECT_THAT(open_text(entry("distest=1/71 passes=g", "z = 0: n = n + 1, z = z*z + pixel/n, |z| < 4"), size).warnings,
              ElementsAre(HasSubstr("starts with 0 in n,"), "not carried over: distest"));
}

TEST(Fractint, DamagedFilesOpenWholeOrAreRefused) {
  const std::string whole =
      entry("params=1/2 logmap=5 invert=1/0/0 center-mag=0/0/1/2/30/5 function=log/acos",
            "z = c = pixel, k = (1,-2):\nif (|z| > p1 || whitesq), k = fn1(k)^2\nelseif (z == 0)\n"
            "z = -z\nelse\nc = c/fn2(z)\nendif\nz = sqr(z)*k + c, lastsqr <= 4 && rand < 1");
  constexpr std::string_view marks = "{}()|<>=,:;\\/-+^*&!. \n019ezx@";
  std::mt19937 random(14);
  int opened = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string text = whole;
    for (int change = 0; change <= trial % 3; ++change) {
      const std::string piece = random() % 2 == 0 ? std::string(random() % 2, marks[random() % marks.size()])
                                                  : text.substr(random() % text.size(), random() % 9);
      text.replace(random() % text.size(), random() % 3, piece);
    }
    std::optional<Scene> scene;
    try {
      scene = open_text(text, size).scene;
    } catch (const BadInput& error) {
      // Such a message would be about the translation, which the user has never seen.
      EXPECT_THAT(error.what(), testing::Not(HasSubstr("known name"))) << text;
    }
    if (!scene) continue;
    ++opened;
    EXPECT_EQ(open_text(scene_to_toml(*scene), size).scene, scene) << text;
  }
  EXPECT_GT(opened, 50);
}

}  // namespace
}  // namespace fieldscope::fractint_test
