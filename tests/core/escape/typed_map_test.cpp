#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <set>

#include "support/diving_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::typed_map_test {
namespace {

constexpr Size size{48, 32};

struct TestMap {
  std::string text;
  ExactMap exact;
};

using Args = const Exact&;

// A power of z, plus a small multiple of some function, plus c.
TestMap random_map(std::mt19937& random, size_t function) {
  const std::vector<TestMap> leads{
      {"z^2", [](Args z, Args, Args) { return z * z; }},
      {"z^3", [](Args z, Args, Args) { return z * z * z; }},
      {"conj(z)^2", [](Args z, Args, Args) { return (z * z).apply(mpc_conj); }},
      {"(|re(z)|+i|im(z)|)^2", [](Args z, Args, Args) { return z.folded() * z.folded(); }}};
  static const std::vector<TestMap> terms{
      {"z", [](Args z, Args, Args) { return z; }},
      {"z^4", [](Args z, Args, Args) { return z * z * z * z; }},
      {"c*z", [](Args z, Args c, Args) { return c * z; }},
      {"sin(z)", [](Args z, Args, Args) { return z.apply(mpc_sin); }},
      {"cosh(z)", [](Args z, Args, Args) { return z.apply(mpc_cosh); }},
      {"exp(z)", [](Args z, Args, Args) { return z.apply(mpc_exp); }},
      {"tan(z)", [](Args z, Args, Args) { return z.apply(mpc_tan); }},
      {"1/(z-3)", [](Args z, Args, Args) { return z.number("1") / (z - z.number("3")); }},
      {"log(z+0.5)", [](Args z, Args, Args) { return (z + z.number("0.5")).apply(mpc_log); }},
      {"sqrt(z+c)", [](Args z, Args c, Args) { return (z + c).apply(mpc_sqrt); }},
      {"z^2.5", [](Args z, Args, Args) { return z * z * z.apply(mpc_sqrt); }},
      {"atan(z)", [](Args z, Args, Args) { return z.apply(mpc_atan); }},
      {"abs(z)", [](Args z, Args, Args) { return (z * z.apply(mpc_conj)).apply(mpc_sqrt); }},
      {"zprev", [](Args, Args, Args previous) { return previous; }}};
  const TestMap& lead = leads[random() % leads.size()];
  const TestMap& term = terms[function % terms.size()];
  const std::string weight = (random() % 2 == 0 ? "0.0" : "-0.0") + std::to_string(20 + random() % 80);
  return {lead.text + "+(" + weight + ")*(" + term.text + ")+c", [=](Args z, Args c, Args previous) {
            return lead.exact(z, c, previous) + z.number(weight) * term.exact(z, c, previous) + c;
          }};
}

class TypedMap : public DivingTest {
 protected:
  void expect_exact(const Scene& scene, const ExactMap& map, int samples = 24,
                    const std::function<Exact(Args)>& start = {}) {
    expect_exact_counts(render_values(scene, size), scene, size, map, samples, start);
  }
};
FS_INSTANTIATE_ON_BACKENDS(TypedMap);

TEST_P(TypedMap, RandomFormulasAtRandomDepthsMatchDirectIteration) {
  std::mt19937 random(2);
  for (size_t trial = 0; trial < 14; ++trial) {
    const TestMap map = random_map(random, trial);
    const FractalLayer layer{.plane = trial % 3 == 0 ? Plane::julia : Plane::mandelbrot,
                             .formula = map.text,
                             .c = DecimalComplex::parse("-0.3-0.4i"),
                             .iterations = 60,
                             .bailout = 8};
    Scene scene = fractal_scene(layer, "0.01+0.02i", "3");
    SCOPED_TRACE(map.text);
    expect_exact(scene, map.exact);
    const std::optional<Scene> deep = dive(scene, 18 + static_cast<int>(random() % 30));
    ASSERT_TRUE(deep);
    scene = *deep;
    SCOPED_TRACE(scene.view.center.text() + " " + scene.view.span.text());
    expect_exact(scene, map.exact, 16);
  }
}

// (z - 1)^2 + 1 + c is z^2+c moved by 1, and expanded so that nothing shows its critical point. Seen from z0 = 0 it is
// not the home orbit's, so a minibrot's close passes cancel in the tape and glitch in the pixels.
TEST_P(TypedMap, CopesWithACriticalPointThatItDoesNotKnow) {
  const ExactMap map = [](Args z, Args c, Args) { return z * z - z - z + z.number("2") + c; };
  const FractalLayer layer{.formula = "z^2-2z+2+c", .c = DecimalComplex::parse("i"), .iterations = 1000};
  expect_exact(fractal_scene(layer, "1", "1e-40"), map);
  expect_exact(fractal_scene(layer, "1.0000000000000000000000000000000000000000003", "1e-40"), map);
}

TEST_P(TypedMap, MendsGlitchesFromNewReferences) {
  // The same map from its critical value, beside a minibrot of period 36. The centre escapes after a few periods,
  // and the pixels that outlive it cannot be told apart along its reference.
  const ExactMap map = [](Args z, Args c, Args) { return z * z - z - z + z.number("2") + c; };
  const FractalLayer layer{.plane = Plane::mandelbrot, .formula = "z^2-2z+2+c", .start = "1+c", .iterations = 3000};
  const Scene scene = fractal_scene(layer, "0.0000000000000520259093175+0.9999999999993520946530393i", "6e-25");
  expect_exact(scene, map, 60, [](Args c) { return c + c.number("1"); });
}

TEST_P(TypedMap, SlidersAndTheStartValueReachTheOrbit) {
  const ExactMap map = [](Args z, Args c, Args) { return c * z * (z.number("1.25") - z); };
  Scene scene =
      fractal_scene({.plane = Plane::mandelbrot, .formula = "c*z*(a-z)", .start = "a/2", .iterations = 80}, "1", "4");
  scene.parameters = {{"a", Decimal::parse("1.25")}};
  const auto start = [](Args c) { return c.number("0.625"); };
  expect_exact(scene, map, 40, start);
  expect_exact(dive(scene, 24).value(), map, 24, start);
}

TEST_P(TypedMap, CompiledCodeRunsAndEqualsTheInterpreter) {
  if (backend().info().is_cpu()) GTEST_SKIP() << "the CPU only interprets";
  const FractalLayer sine{.formula = "c*sin(z)+z^2/(z-9)", .c = DecimalComplex::parse("1.1+0.6i"), .iterations = 300};
  const FractalLayer ship{.plane = Plane::mandelbrot, .formula = "(|re(z)|+i|im(z)|)^2+c", .iterations = 900};
  const FractalLayer yardstick{.plane = Plane::mandelbrot, .formula = "z^2+a*c", .iterations = 3000};
  const FractalLayer hybrid{.plane = Plane::mandelbrot, .iterations = 3000, .turns = {"z^2+a*c"}};
  const FractalLayer program{.formula = "w = w/2 + floor(z); z^2 + c + w/1e50 + iter/1e60",
                             .c = DecimalComplex::parse("i"),
                             .start = "w = z",
                             .iterations = 300,
                             .until = "x > 9"};
  const std::filesystem::path cache = testing::TempDir() + "fieldscope-cold-" + std::to_string(std::random_device()());
  for (const Scene& scene :
       {fractal_scene(sine, "0", "3"), fractal_scene(sine, "0", "1e-20"), fractal_scene(ship, "-1.757-0.029i", "0.001"),
        fractal_scene(ship, "-0.8061584894300833188497787509518177913711-0.8681177169561048210701570926800906226020i",
                      "1e-35"),
        fractal_scene(yardstick, "i", "1e-400"), fractal_scene(hybrid, "0", "3"), fractal_scene(hybrid, "i", "1e-99"),
        fractal_scene(program, "0", "3"), fractal_scene(program, "i", "1e-30")}) {
    SCOPED_TRACE(scene.view.span.text());
    // Compiling takes a hundred times as long as this small picture.
    std::filesystem::remove_all(cache);
    backend().set_code_cache(cache.string());
    backend().reset_launch_stats();
    Renderer renderer(backend());
    renderer.show(scene, size, options());
    renderer.finish();
    ASSERT_EQ(backend().launch_stats().of_generated_code, 0U);
    backend().wait_for_compiler();
    EXPECT_TRUE(renderer.picture() == render_picture(scene, size));
    EXPECT_EQ(renderer.values(), render_values(scene, size));
    EXPECT_GE(backend().launch_stats().of_generated_code, 4U);
  }
  std::filesystem::remove_all(cache);
}

// Jumps cover most of these orbits, and for the Burning Ship they must stop short of its folds.
TEST_P(TypedMap, DeepMiniaturesMatchDirectIteration) {
  expect_exact(
      fractal_scene({.plane = Plane::mandelbrot, .formula = "z^3+c", .iterations = 6000},
                    "-0.549438106461956908963043762932917876231742110348470649433+0."
                    "447530788402460855362463701127296772273849033306839546187i",
                    "6e-50"),
      [](Args z, Args c, Args) { return z * z * z + c; }, 16);
  expect_exact(
      fractal_scene(
          {.plane = Plane::mandelbrot, .formula = "(|re(z)|+i|im(z)|)^2+c", .iterations = 2100},
          "-0.806158489430083318849778750951817791371133679034517791547226010012992842207212270689514268452991849428"
          "-0.868117716956104821070157092680090622602034127514812342222178973946301295430796647857850202776355522838i",
          "6e-94"),
      [](Args z, Args c, Args) { return z.folded() * z.folded() + c; }, 16);
}

TEST_P(TypedMap, AHiddenLayerStopsItsReference) {
  // Inside the set but never repeating, so the reference would run to the limit.
  Scene scene = fractal_scene({.plane = Plane::mandelbrot, .iterations = 4'000'000'000}, "0.25", "1e-4000");
  Renderer renderer(backend());
  renderer.show(scene, size, options());
  renderer.work(1);
  ASSERT_EQ(renderer.status().layers[0].activity, "reference orbit");
  scene.layers[0].visible = false;
  renderer.show(scene, size, options());
  scene.layers[0].visible = true;
  renderer.show(scene, size, options());
  EXPECT_EQ(renderer.status().layers[0].activity, "coarse pass") << "the old reference is still being computed";
}

TEST_P(TypedMap, DivisionByZeroAndOverflowEndOnlyTheirPixel) {
  const Scene pole = fractal_scene({.formula = "1/z", .iterations = 50}, "0", "3");
  EXPECT_THAT(render_values(pole, {3, 1}), testing::ElementsAre(-1, 1, -1));
  const Scene tower = fractal_scene({.formula = "exp(exp(z))", .iterations = 50, .bailout = 1e15}, "10", "1e-30");
  EXPECT_THAT(render_values(tower, {2, 1}), testing::Each(1));
}

TEST_P(TypedMap, NewtonsMethodColoursEachRootAtAnyDepth) {
  const FractalLayer newton{.formula = "z-(z^3-1)/(3z^2)", .iterations = 500, .colouring = {.palette = "spectrum"}};
  const auto hue_at = [](const std::vector<Rgba>& picture, int x, int y) {
    const Rgba colour = picture[y * size.width + x];
    const float total = float(colour.r + colour.g + colour.b) + 1;
    return std::lround(4 * colour.r / total) * 10 + std::lround(4 * colour.g / total);
  };
  const std::vector<Rgba> home = render_picture(fractal_scene(newton, "0", "3.2"), size);
  const std::set roots{hue_at(home, 34, 16), hue_at(home, 19, 7), hue_at(home, 19, 24)};
  EXPECT_EQ(roots.size(), 3U);
  // A point of a repelling 2-cycle, so on the edge of all three basins.
  const Scene deep =
      fractal_scene(newton, "0.538608672507970930439823391629837624+0.417204483749251199805540563605877143i", "1e-25");
  const std::vector<Rgba> picture = render_picture(deep, size);
  std::set<long> seen;
  for (int at = 0; at < size.width * size.height; ++at) seen.insert(hue_at(picture, at % size.width, at / size.width));
  EXPECT_THAT(seen, testing::IsSupersetOf(roots));
}

TEST_P(TypedMap, NamesWhatCannotBePerturbedOnlyWhereItMatters) {
  const auto warning_at = [&](const char* span) {
    Renderer renderer(backend());
    renderer.show(fractal_scene({.formula = "z^2+c+erf(z)/100", .iterations = 20}, "0.5", span), {4, 4}, options());
    renderer.finish();
    return renderer.status().layers[0].warning;
  };
  EXPECT_EQ(warning_at("1e-10"), "");
  EXPECT_THAT(warning_at("1e-20"), testing::HasSubstr("erf"));
}

}  // namespace
}  // namespace fieldscope::typed_map_test
