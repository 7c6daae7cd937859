#include <gmock/gmock.h>

#include "core/escape/iterated_map.h"
#include "core/escape/single_orbit.h"
#include "core/formula/formula.h"
#include "core/scene/presets.h"
#include "support/diving_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::fractal_program_test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Size size{48, 32};

// What the C++ form of a program has to work with.
struct Orbit {
  Exact z, c, pixel, w, v;
  unsigned n = 0;

  Exact operator()(const std::string& re, const std::string& im = "0") const { return c.number(re, im); }
};

struct TestProgram {
  const char* name;
  FractalLayer layer;
  std::function<void(Orbit&)> step;
  std::function<void(Orbit&)> begin = [](Orbit&) {};
  std::function<bool(const Orbit&)> has_ended = [](const Orbit& o) { return !(o.z.length() <= 256); };

  ExactCount count(unsigned limit) const {
    return [this, limit](const Exact& point, const Exact& c) {
      const Exact zero = c.number("0");
      Orbit orbit{layer.plane == Plane::julia ? point : zero, c, point, zero, zero};
      for (begin(orbit); orbit.n <= limit; step(orbit), ++orbit.n) {
        if ((orbit.n > 0 || !layer.skips_first_test) && has_ended(orbit)) return double(orbit.n);
      }
      return -1.0;
    };
  }
};

Exact ship(const Orbit& o) { return o.z.folded() * o.z.folded() + o.c; }
Exact quadratic(const Orbit& o) { return o.z * o.z + o.c; }

std::vector<TestProgram> test_programs() {
  constexpr Plane mandelbrot = Plane::mandelbrot;
  const std::string ship_text = "(|x| + i|y|)^2 + c";
  const DecimalComplex c = DecimalComplex::parse("-0.6+0.45i");
  return {
      {"a hybrid",
       {.plane = mandelbrot, .turns = {"z^2+c", "conj(z)^2+c", "z^3+c"}},
       [](Orbit& o) {
         o.z = o.n % 4 < 2 ? quadratic(o) : o.n % 4 == 2 ? (o.z * o.z).apply(mpc_conj) + o.c : o.z * o.z * o.z + o.c;
       }},
      {"a hybrid's Julia set",
       {.c = c, .turns = {"z^3+c"}},
       [](Orbit& o) { o.z = o.n % 2 == 0 ? quadratic(o) : o.z * o.z * o.z + o.c; }},
      {"a hybrid with other critical points",
       {.plane = mandelbrot, .turns = {"z^2 + sin(z)/8 + c"}},
       [](Orbit& o) { o.z = o.n % 2 == 0 ? quadratic(o) : quadratic(o) + o.z.apply(mpc_sin) / o("8"); }},
      {"state, in order",
       {.plane = mandelbrot, .formula = "z = z^2 + w; w = w/2 + z/16 + k", .start = "k = c/2; z = 0; w = c"},
       [](Orbit& o) {
         o.z = o.z * o.z + o.w;
         o.w = o.w / o("2") + o.z / o("16") + o.c / o("2");
       },
       [](Orbit& o) { o.w = o.c; }},
      {"state that changes places, in turns",
       {.formula = "t = w; w = v; v = t; z^2 + c + w/50",
        .c = c,
        .start = "w = z; v = z^2",
        .turns = {"w = z; z^2 + c"}},
       [](Orbit& o) {
         o.n % 2 == 0 ? std::swap(o.w, o.v) : void(o.w = o.z);
         o.z = o.n % 2 == 0 ? quadratic(o) + o.w / o("50") : quadratic(o);
       },
       [](Orbit& o) {
         o.w = o.z;
         o.v = o.z * o.z;
       }},
      {"pixel", {.formula = "z^2 + c + pixel/20", .c = c}, [](Orbit& o) { o.z = quadratic(o) + o.pixel / o("20"); }},
      {"iter",
       {.plane = mandelbrot, .formula = "{mod(iter, 3) = 1: z^3, z^2} + c + 1/(50 + iter)"},
       [](Orbit& o) {
         o.z = (o.n % 3 == 1 ? o.z * o.z * o.z + o.c : quadratic(o)) + o("1") / o(std::to_string(50 + o.n));
       }},
      {"a branch",
       {.plane = mandelbrot, .formula = "if(x > -0.2 and y <= 0.6, z^2 + c, z^2 + 0.9c)"},
       [](Orbit& o) {
         const Exact from_corner = o.z - o("-0.2", "0.6");
         o.z = from_corner.sign() > 0 && from_corner.sign(true) <= 0 ? quadratic(o) : o.z * o.z + o("0.9") * o.c;
       }},
      {"floor and ceil",
       {.plane = mandelbrot, .formula = "z^2 + c + floor(3z + 0.3+0.4i)/40 - ceil(2z - 0.2-0.1i)/30"},
       [](Orbit& o) {
         o.z = quadratic(o) + (o("3") * o.z + o("0.3", "0.4")).floored() / o("40") +
               (o("0.2", "0.1") - o.z - o.z).floored() / o("30");
       }},
      {"round",
       {.formula = "z^2 + c + round(3z)/40", .c = c},
       [](Orbit& o) { o.z = quadratic(o) + (o("3") * o.z + o("0.5", "0.5")).floored() / o("40"); }},
      {"mod",
       {.plane = mandelbrot, .formula = "z^2 + c + mod(z + 0.1+0.2i, 0.7)/10"},
       [](Orbit& o) {
         const Exact moved = o.z + o("0.1", "0.2");
         o.z = quadratic(o) + (moved - o("0.7") * (moved / o("0.7")).floored()) / o("10");
       }},
      {"complex min",
       {.plane = mandelbrot, .formula = "z^2 + c + min(z, c)/10"},
       [](Orbit& o) { o.z = quadratic(o) + ((o.c - o.z).sign() < 0 ? o.c : o.z) / o("10"); }},
      {"a stop test",
       {.plane = mandelbrot, .until = "x > 3 or |z - 1| > 9"},
       [](Orbit& o) { o.z = quadratic(o); },
       [](Orbit&) {},
       [](const Orbit& o) { return (o.z - o("3")).sign() > 0 || (o.z - o("1")).length() > 9; }},
      {"Newton's method until it rests",
       {.formula = "f(z) = z^3 - 2z + 1 - i/5; z - f(z)/f'(z)",
        .until = "|z - zprev| < 1e-4",
        .skips_first_test = true},
       [](Orbit& o) {
         o.w = o.z;
         o.z = o.z - (o.z * o.z * o.z - o.z - o.z + o("1", "-0.2")) / (o("3") * o.z * o.z - o("2"));
       },
       [](Orbit&) {},
       [](const Orbit& o) { return (o.z - o.w).length() < 1e-4; }},
      {"the Ship in turn", {.plane = mandelbrot, .turns = {ship_text}}, [](Orbit& o) {
         o.z = o.n % 2 == 0 ? quadratic(o) : ship(o);
       }}};
}

class FractalProgram : public DivingTest {
 protected:
  size_t expect_same(const Scene& scene, const TestProgram& program, int samples) {
    SCOPED_TRACE(scene.view.center.text() + " " + scene.view.span.text());
    const unsigned limit = *std::get<FractalLayer>(scene.layers[0].content).iterations;
    return expect_same_counts(render_values(scene, size), scene, size, program.count(limit), samples);
  }
};
FS_INSTANTIATE_ON_BACKENDS(FractalProgram);

TEST_P(FractalProgram, MatchesDirectIterationWholeAndDeep) {
  for (TestProgram& program : test_programs()) {
    SCOPED_TRACE(program.name);
    program.layer.iterations = 60;
    const Scene whole = fractal_scene(program.layer, "0.011+0.023i", "3");
    EXPECT_GE(expect_same(whole, program, 40), 3U);
    const std::optional<Scene> deep = dive(whole, 26);
    EXPECT_TRUE(deep);
    EXPECT_GE(expect_same(deep.value_or(whole), program, 24), 2U);
  }
}

// The first z is c, so the view's middle is where each program changes its branch. Its two sides then have the counts
// of different maps.
TEST_P(FractalProgram, APixelMayTakeAnotherBranchThanItsReference) {
  const auto is_right = [](const Orbit& o) { return o.n == 0 && (o.z - o("0.5")).sign() >= 0; };
  const std::vector<std::string> jumps{"1*(x >= 0.5)", "floor(x + 0.5)",        "ceil(x - 0.5)",
                                       "round(x)",     "(sign(x - 0.5) + 1)/2", "(2x - mod(2x, 1))"};
  for (const std::string& jump : jumps) {
    SCOPED_TRACE(jump);
    const TestProgram program{"",
                              {.plane = Plane::mandelbrot,
                               .formula = "z^2 + c + if(iter = 0, " + jump + ", 0)",
                               .start = "c",
                               .iterations = 60},
                              [&](Orbit& o) { o.z = quadratic(o) + o(is_right(o) ? "1" : "0"); },
                              [](Orbit& o) { o.z = o.c; }};
    for (const char* center : {"0.5+0.1i", "0.499999999999999999999999999999999999999999999999998+0.1i"})
      EXPECT_EQ(expect_same(fractal_scene(program.layer, center, "1e-50"), program, 16), 2U);
  }
}

// Round a minibrot, pixels are rebased onto the reference's first z, which is on the pole that the branch guards.
TEST_P(FractalProgram, APixelPassesBesideAGuardedPole) {
  for (const char* formula : {"z^2/(if(z == 0, 0, 1/z) + 3) + c", "if(|z| > 0, z^2/(z^(-a) + 3), 0) + c",
                              "z^2/(if(z != 0, 1/z + log(z)/10^40, 0) + 3) + c"}) {
    SCOPED_TRACE(formula);
    const TestProgram program{"",
                              {.plane = Plane::mandelbrot, .formula = formula, .start = "0", .iterations = 1000},
                              [](Orbit& o) { o.z = o.z * o.z * o.z / (o("1") + o("3") * o.z) + o.c; }};
    EXPECT_GE(expect_same(fractal_scene(program.layer, "-3.866658236652909", "1e-11"), program, 24), 4U);
  }
}

// The right half comes to the Misiurewicz point i, and keeps its detail only along a reference of its own.
TEST_P(FractalProgram, DetailSurvivesOnTheOtherBranch) {
  const TestProgram program{
      "",
      {.formula = "if(iter = 0 and x > 5, z - 5 + i, z^2 + c)", .c = DecimalComplex::parse("i"), .iterations = 300},
      [](Orbit& o) { o.z = o.n == 0 && (o.z - o("5")).sign() > 0 ? o.z - o("5", "-1") : quadratic(o); }};
  EXPECT_GE(
      expect_same(fractal_scene(program.layer, "4.99999999999999999999999999999999999999998", "1e-40"), program, 40),
      4U);
}

TEST_P(FractalProgram, AStopTestCountsFromZero) {
  const auto count = [&](const char* until, bool skips_first_test = false) {
    const FractalLayer layer{.formula = "z + 1", .iterations = 9, .until = until, .skips_first_test = skips_first_test};
    return render_values(fractal_scene(layer, "0", "0.5"), {1, 1})[0];
  };
  EXPECT_EQ(count("x > -1"), 0);
  EXPECT_EQ(count("x > -1", true), 1);
  EXPECT_EQ(count("x > 2.5"), 3);
  EXPECT_EQ(count("iter = 9"), 9);
  EXPECT_EQ(count("iter = 10"), -1);
  EXPECT_EQ(count("zprev > 3.5"), 5);
}

TEST_P(FractalProgram, ACycleOfZAloneDoesNotTrapAnOrbit) {
  const FractalLayer layer{.formula = "w = w + 1; if(w > 900, 1000, sin(0z))", .start = "w = 0", .iterations = 2000};
  EXPECT_EQ(render_values(fractal_scene(layer, "0", "1"), {2, 2}), std::vector(4, 901.0));
}

TEST_P(FractalProgram, AParameterMayBeComplex) {
  for (const char* span : {"3", "1e-40"}) {
    Scene scene = fractal_scene({.formula = "z^2 + i im(a) + re(conj(a)) + a - a", .iterations = 300}, "i", span);
    scene.parameters = {{.name = "a", .value = Decimal(), .imaginary = Decimal::parse("1")}};
    const ExactMap map = [](const Exact& z, const Exact&, const Exact&) { return z * z + z.number("0", "1"); };
    expect_exact_counts(render_values(scene, size), scene, size, map);
  }
}

// Near the pole a step is 1/(3z^2), so the basins are those of the far plane, twice round.
TEST_P(FractalProgram, NewtonsMethodHasSixSectorsAtItsPole) {
  Scene scene = find_preset("newton").scene;
  scene.view.span = Decimal::parse("1e-5");
  EXPECT_THAT(render_values(scene, size), testing::Each(-1));
  std::get<FractalLayer>(scene.layers[0].content).bailout = 256;
  EXPECT_THAT(render_values(scene, size), testing::Each(1));
}

// A step from the pole leads to 1e42, whose eighth power no double holds.
TEST_P(FractalProgram, NewtonsMethodComesBackFromBeyondDoubles) {
  EXPECT_THAT(render_values(fractal_scene({.formula = "z - (z^8 - 1)/(8z^7)"}, "0", "1e-5"), size), testing::Each(-1));
}

TEST_P(FractalProgram, BasinsTakeThePalette) {
  const auto is_grey = [&](const FractalColouring& colouring) {
    const Scene scene = fractal_scene({.formula = "z - (z^3 - 1)/(3z^2)", .colouring = colouring}, "0", "3");
    return std::ranges::all_of(render_picture(scene, size), [](Rgba pixel) { return std::abs(pixel.r - pixel.b) < 3; });
  };
  EXPECT_TRUE(is_grey({.palette = "grey"}));
  EXPECT_FALSE(is_grey({.palette = "ember"}));
  EXPECT_FALSE(is_grey({.palette = "grey", .rainbow_basins = true}));
}

TEST(FractalPrograms, OnlyAMapThatDrawsFarPointsInHasNoBailout) {
  const auto bailout = [](const char* formula) {
    const FractalLayer layer{.formula = formula};
    return IteratedMap(layer).bailout(layer, {});
  };
  for (const char* formula :
       {"z - (z^3-1)/(3z^2)", "z - (z^40-1)/(40z^39) + c", "f(z) = z^3 - 1; z - f(z)(z - zprev)/(f(z) - f(zprev))"})
    EXPECT_EQ(bailout(formula), IteratedMap::no_bailout) << formula;
  for (const char* formula : {"z^2 + c", "z/2 + c", "c exp(z)", "z^2 + c/z", "((z^2+c-1)/(2z+c-2))^2", "cos(1/z)"})
    EXPECT_EQ(bailout(formula), 256) << formula;
}

TEST(FractalPrograms, CarryOnlyWhatALaterStepReads) {
  const auto carried = [](const char* start, const char* formula, const char* until = "") {
    return IteratedMap({.plane = Plane::mandelbrot, .formula = formula, .start = start, .until = until}).others.size();
  };
  EXPECT_EQ(carried("k = 2c; z = 0", "z^2 + k"), 0U);
  EXPECT_EQ(carried("t = 0; z = 0", "t = z^2; t + c", "|t| > 4 and |z - zprev| > 1"), 0U);
  EXPECT_EQ(carried("u = 0; v = 0; w = 0; z = 0", "t = z^2 + u + c; u = v; v = z; w = u; t"), 2U);
  EXPECT_TRUE(IteratedMap({.plane = Plane::mandelbrot, .formula = "z = z z; z = z + k", .start = "k = pixel; z = 0"})
                  .is_quadratic);
}

TEST(FractalPrograms, AStartMayStillNameItsResult) {
  const IteratedMap map({.plane = Plane::mandelbrot, .start = "a = 2; w = c/a"});
  EXPECT_EQ(DoubleOrbit(map, {}, {3, 1}, std::nullopt).z(), (Complex<double>{1.5, 0.5}));
}

TEST(FractalPrograms, RefusalsNameTheCause) {
  std::string start, shifts;
  for (int name = 0; name < 13; ++name) {
    start += "w_" + std::to_string(name) + " = 0; ";
    shifts += "w_" + std::to_string(name) + " = w_" + std::to_string(name + 1) + "; ";
  }
  const FractalLayer long_memory{.formula = "w_13 = z; t = w_0; " + shifts + "z^2 + t", .start = start + "w_14 = 0"};
  EXPECT_THAT([&] { IteratedMap{long_memory}; }, ThrowsMessage<BadInput>(HasSubstr("at most 12 values")));
  EXPECT_THAT([] { IteratedMap({.until = "z^2"}); }, ThrowsMessage<BadInput>(HasSubstr("is a condition")));
  EXPECT_THAT([] { IteratedMap({.formula = "t = z^2 + w; w = z; t"}); },
              ThrowsMessage<BadInput>(HasSubstr("first value in the start")));
  EXPECT_THAT([] { IteratedMap({.formula = "f(z) = conj(z)^2; z - f'(z)"}); },
              ThrowsMessage<BadInput>(HasSubstr("no derivative")));
  EXPECT_THAT([] { IteratedMap({.turns = std::vector<std::string>(256, "z")}); },
              ThrowsMessage<BadInput>(HasSubstr("at most 256 maps")));
}

TEST(FractalPrograms, ASingleOrbitFollowsThemInDoublesAndBeyond) {
  for (const TestProgram& program : test_programs()) {
    const auto map = std::make_shared<const IteratedMap>(program.layer);
    const Exact point("0.61", "0.57", 300);
    const bool is_julia = program.layer.plane == Plane::julia;
    const double exact = program.count(100)(
        point, is_julia ? point.number(program.layer.c.re.text(), program.layer.c.im.text()) : point);
    for (const int log2_pixel : {-8, -100}) {
      SingleOrbit orbit({.map = map,
                         .point = DecimalComplex::parse("0.61+0.57i"),
                         .julia_c = is_julia ? std::optional(program.layer.c) : std::nullopt,
                         .bailout = map->bailout(program.layer, {}),
                         .tests_start = !program.layer.skips_first_test,
                         .log2_pixel = log2_pixel});
      orbit.advance(infinity<double>());
      EXPECT_EQ(orbit.fate(), (OrbitFate{OrbitFate::Kind::escapes, u32(exact)})) << program.name << ", " << log2_pixel;
    }
  }
}

}  // namespace
}  // namespace fieldscope::fractal_program_test
