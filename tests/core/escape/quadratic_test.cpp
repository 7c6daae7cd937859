#include <algorithm>
#include <bit>

#include "core/base/error.h"
#include "core/escape/iterated_map.h"
#include "core/escape/pixel/sample.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::quadratic_test {
namespace {

FS_BACKEND_SUITE(Quadratic);

constexpr Size size{97, 61};

FractalLayer julia(const char* c, unsigned iterations) {
  return {.c = DecimalComplex::parse(c), .iterations = iterations};
}
FractalLayer mandelbrot(unsigned iterations) { return {.plane = Plane::mandelbrot, .iterations = iterations}; }

// c = i and its Julia set's point 0 are on the edge at every depth, so this crosses every change of number type.
TEST_P(Quadratic, CountsAreExactAtEveryDepth) {
  for (const char* span : {"3", "1e-2", "1e-4", "1e-7", "1e-9", "1e-11", "1e-14", "1e-35", "1e-290", "1e-330"}) {
    SCOPED_TRACE(span);
    for (const Scene& scene : {fractal_scene(mandelbrot(2000), "i", span), fractal_scene(julia("i", 3000), "0", span),
                               fractal_scene(julia("i", 2000), "-1+i", span)}) {
      expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic, 20);
    }
  }
}

TEST_P(Quadratic, CountsAreExactInLongChaoticOrbits) {
  const Scene scene = fractal_scene(
      mandelbrot(20'000), "-0.743643887037158704752191506114774+0.131825904205311970493132056385139i", "1e-14");
  expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic, 20);
}

TEST_P(Quadratic, CountsThatAreReadAsNumbersMatchThoseOfDoublesOnAnyCard) {
  RenderOptions exact = options(), in_doubles = options();
  exact.exact_counts = true;
  in_doubles.avoid_fp64 = false;
  const char* seahorse = "-0.743643887037158704752191506114774+0.131825904205311970493132056385139i";
  for (const auto& [center, span] : {std::pair(seahorse, "1e-14"), {seahorse, "1e-5"}, {"i", "1e-330"}}) {
    const Scene scene = fractal_scene(mandelbrot(20'000), center, span);
    const std::vector<double> counts = render_values(scene, {48, 32}, exact),
                              expected = render_values(scene, {48, 32}, in_doubles);
    size_t differing = 0;
    for (size_t at = 0; at < counts.size(); ++at) differing += counts[at] != expected[at] ? 1 : 0;
    EXPECT_LE(differing, counts.size() / 40) << span;
    expect_exact_counts(counts, scene, {48, 32}, exact_quadratic, 8);
  }
}

TEST_P(Quadratic, AnyBailoutGivesTheFirstCountOutside) {
  for (const double bailout : {0.7, 1.5, 2.0, 1e15}) {
    for (FractalLayer layer : {julia("-0.8+0.156i", 100), julia("-2.1", 100), mandelbrot(100)}) {
      if (layer.c.re.text() == "-2.1" && bailout < 2) continue;  // Too few distinct counts.
      layer.bailout = bailout;
      const Scene scene = fractal_scene(layer, "-0.3+0.1i", "1.4");
      SCOPED_TRACE(bailout);
      expect_exact_counts(render_values(scene, size), scene, size, exact_quadratic, 100);
    }
  }
}

TEST_P(Quadratic, TheLimitItselfStillCounts) {
  // With c = 0, |z_n| = 1.01^(2^n), which first passes 256 at n = 10.
  EXPECT_EQ(render_values(fractal_scene(julia("0", 10), "1.01", "1"), {1, 1})[0], 10);
  EXPECT_EQ(render_values(fractal_scene(julia("0", 9), "1.01", "1"), {1, 1})[0], -1);
}

TEST_P(Quadratic, OddSizesAreRight) {
  for (const auto& [odd, span] : {std::pair(Size{17, 4099}, "3"), std::pair(Size{1025, 3}, "0.01")}) {
    const Scene scene = fractal_scene(julia("-0.8+0.156i", 200), "0", span);
    expect_exact_counts(render_values(scene, odd), scene, odd, exact_quadratic);
  }
}

TEST_P(Quadratic, InteriorDetectionNeverChangesACount) {
  RenderOptions without = options();
  without.interior_detection = false;
  for (const Scene& scene :
       {fractal_scene(julia("-0.123+0.745i", 2000), "0", "2.4"), fractal_scene(julia("-0.7", 2000), "0", "2.4"),
        fractal_scene(julia("0.2501", 2000), "0", "2.4"), fractal_scene(mandelbrot(2000), "-0.6", "2.4"),
        fractal_scene(mandelbrot(5000), "0.25", "1e-4"), fractal_scene(mandelbrot(3000), "-0.75+0.01i", "1e-2")}) {
    EXPECT_EQ(render_values(scene, size), render_values(scene, size, without));
  }
}

TEST_P(Quadratic, SlicedAndUnslicedPicturesAreIdentical) {
  RenderOptions sliced = options();
  sliced.samples = 2;
  sliced.launch_budget_ms = backend().info().is_cpu() ? 0.2 : 0.001;
  RenderOptions whole = sliced;
  whole.launch_budget_ms = 2000;
  FractalLayer cubic = mandelbrot(3000);
  cubic.formula = "z^3+c";
  for (const Scene& scene :
       {fractal_scene(julia("-0.390541-0.586788i", 5000), "0", "2"), fractal_scene(cubic, "0", "2.5"),
        fractal_scene(mandelbrot(5000), "-0.743643887037158704752+0.131825904205311970493i", "1e-14")}) {
    backend().reset_launch_stats();
    const std::vector<Rgba> in_slices = render_picture(scene, size, sliced);
    const auto slices = backend().launch_stats().launches;
    backend().reset_launch_stats();
    EXPECT_TRUE(in_slices == render_picture(scene, size, whole));
    EXPECT_GT(slices, backend().launch_stats().launches);
  }
}

TEST_P(Quadratic, TwoBillionIterationsEndQuicklyInside) {
  // The period-3 nucleus, and a point inside the main cardioid whose reference never passes near 0.
  for (const char* center : {"-1.754877666246692760049508896358528691894606617772793", "0.1+0.2i"}) {
    EXPECT_EQ(render_values(fractal_scene(mandelbrot(2'000'000'000), center, "1e-30"), {8, 4}),
              std::vector<double>(32, -1));
  }
}

TEST_P(Quadratic, ReachesTheDeepestSpan) {
  // Near c = -2 an offset grows fourfold a step, so a span 4^k times smaller escapes exactly k steps later.
  FractalLayer layer = julia("-2", 200'000);
  const std::vector<double> shallow = render_values(fractal_scene(layer, "2", "1"), {2, 2});
  const std::vector<double> deep = render_values(fractal_scene(layer, "2", "1e-100000"), {2, 2});
  for (size_t at = 0; at < deep.size(); ++at) EXPECT_NEAR(deep[at] - shallow[at], 100'000 / log10(4.0), 1.5);
}

TEST_P(Quadratic, AutomaticLimitRisesWithTheCounts) {
  const Scene scene = fractal_scene({.plane = Plane::mandelbrot}, "0.2500004", "1e-9");
  // Just right of the cusp an orbit lingers for pi / sqrt(c - 1/4) steps.
  EXPECT_NEAR(render_values(scene, {1, 1})[0], half_turn / sqrt(4e-7), 5);
}

TEST_P(Quadratic, NewColoursRecomputeNothing) {
  Scene scene = fractal_scene(julia("-0.8+0.156i", 200), "0", "2");
  Renderer renderer(backend());
  renderer.show(scene, size, options());
  renderer.finish();
  const std::vector<Rgba> before = renderer.picture();
  backend().reset_launch_stats();
  std::get<FractalLayer>(scene.layers[0].content).colouring.palette = "lagoon";
  renderer.show(scene, size, options());
  renderer.finish();
  backend().finish();
  EXPECT_EQ(backend().launch_stats().launches, 0U);
  EXPECT_FALSE(renderer.picture() == before);
}

TEST_P(Quadratic, TheLastPictureStandsInAfterAPan) {
  RenderOptions live = options();
  live.interactive = true;
  Scene scene = fractal_scene(julia("-0.8+0.156i", 200), "0", "2");
  constexpr Size large{320, 200};
  Renderer renderer(backend());
  renderer.show(scene, large, live);
  renderer.finish();
  const std::vector<Rgba> before = renderer.picture();
  scene.view = panned(scene.view, large, {30, 0});
  renderer.show(scene, large, live);
  const std::vector<Rgba> moved = renderer.picture();
  for (int x = 0; x < 290; ++x) EXPECT_NEAR(moved[100 * 320 + x + 30].g, before[100 * 320 + x].g, 1) << x;
}

TEST_P(Quadratic, ReferenceIsReusedWhileZoomingAtAPoint) {
  RenderOptions live = options();
  live.interactive = true;
  Scene scene = fractal_scene(mandelbrot(2000), "i", "1e-100");
  scene.view = panned(scene.view, size, {20, 10});
  const PixelPoint anchor = pixel_of(scene.view, size, DecimalComplex::parse("i"));
  Renderer renderer(backend());
  int slow_plans = 0;
  for (int step = 0; step < 20; ++step) {
    scene.view = zoomed(scene.view, size, anchor, 2);
    renderer.show(scene, size, live);
    const double without_reference = renderer.status().prepare_ms;
    renderer.finish();
    if (renderer.status().prepare_ms > without_reference) ++slow_plans;
  }
  EXPECT_LE(slow_plans, 2);
  expect_exact_counts(renderer.values(), scene, size, exact_quadratic, 20);
}

// Orbits in this Siegel disc never end, and would otherwise keep every lane from the pixels below them.
TEST_P(Quadratic, TheWindowShowsADraftUnderAnEndlessLimit) {
  const char* siegel = "-0.390540870218400-0.586787907346969i";
  RenderOptions live = options();
  live.interactive = true;
  Renderer renderer(backend());
  renderer.show(fractal_scene(julia(siegel, 4'000'000'000), "0", "3"), size, live);
  const auto lit = [](const std::vector<Rgba>& picture) {
    return double(std::ranges::count_if(picture, [](Rgba pixel) { return pixel.b > 12; }));
  };
  const double expected = lit(render_picture(fractal_scene(julia(siegel, 2000), "0", "3"), size));
  for (int slice = 0; slice < 100; ++slice) renderer.work(0);
  EXPECT_NEAR(lit(renderer.picture()), expected, 0.02 * expected);

  const Scene bounded = fractal_scene(julia(siegel, 20'000), "0", "3");
  EXPECT_EQ(render_values(bounded, size, live), render_values(bounded, size));
}

TEST_P(Quadratic, ALimitPast32BitsChangesNoCount) {
  Scene scene = fractal_scene(mandelbrot(2000), "i", "1e-3");
  const Scene bounded = scene;
  scene.layers[0].as<FractalLayer>()->iterations = (u64{1} << 32) + 3;
  expect_exact_counts(render_values(scene, size), bounded, size, exact_quadratic, 20);
}

TEST(EscapeSample, HoldsAnyCountBesideMostOfItsFractionAndTone) {
  for (u64 count = FractalLayer::max_iterations; count > 0; count = count * 2 / 3) {
    for (const u64 near : {count, std::bit_floor(count), std::bit_floor(count) - 1}) {
      const EscapeSample sample(near, 50'001, Fate::escaped, 7001);
      EXPECT_EQ(sample.count(), near);
      EXPECT_NEAR(sample.fraction, 50'001, near < u64{1} << 31 ? 0 : 1023);
      EXPECT_NEAR(sample.tone, 7001, near < u64{1} << 40 ? 0 : 1023);
    }
  }
}

TEST(IteratedMap, EverySpellingOfTheQuadraticTakesTheTunedPath) {
  for (const char* formula : {"z^2+c", "c + z*z", "Z²+C", "pow(z,2)+c", "(z+1)^2-2z-1+c", "0.1(10z^2)+c",
                              "re(z)^2-im(z)^2+2i*re(z)*im(z)+c"}) {
    EXPECT_TRUE(IteratedMap({.formula = formula}).is_quadratic) << formula;
  }
  for (const char* formula : {"z^2-c", "z^2+c+1e-300", "z^3+c", "conj(z)^2+c", "z^2+a*c", "z^2+c+0*zprev", "abs(z)^2+c",
                              "z^2+c+(z/1.5)^1000", "z^2+c+1e-99999z"}) {
    EXPECT_FALSE(IteratedMap({.formula = formula}).is_quadratic) << formula;
  }
  EXPECT_FALSE(IteratedMap({.plane = Plane::mandelbrot, .start = "0.1"}).is_quadratic);
}

TEST(IteratedMap, RefusesWhatItCannotRun) {
  std::string long_sum = "z";
  for (int term = 2; term < 400; ++term) long_sum += "+sin(z+" + std::to_string(term) + ")";
  EXPECT_THROW(IteratedMap({.formula = long_sum}), BadInput);
  EXPECT_THROW(IteratedMap({.plane = Plane::mandelbrot, .start = "z+1"}), BadInput);
}

}  // namespace
}  // namespace fieldscope::quadratic_test
