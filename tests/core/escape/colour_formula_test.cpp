#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "core/formula/formula.h"
#include "core/render/palette.h"
#include "core/scene/colour_presets.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope {
namespace {

using Point = std::complex<double>;
using PlaceAt = std::function<std::optional<double>(Point)>;

constexpr Size formula_picture{48, 32};

Scene coloured(FractalLayer layer, const char* center, const char* span, const char* outside, const char* inside = "") {
  layer.colouring = {.palette = "grey", .outside = outside, .inside = inside};
  return fractal_scene(layer, center, span);
}

// From z_0 on, to the first point outside the usual bailout, or for so many steps.
std::vector<Point> plain_orbit(Point z, Point c, size_t steps) {
  std::vector<Point> orbit{z};
  while (std::abs(z) <= 256 && orbit.size() <= steps) orbit.push_back(z = z * z + c);
  return orbit;
}

double last_step_share(const std::vector<Point>& orbit) {
  const auto level = [](double size) { return std::log(std::log(size)); };
  const double before = level(std::abs(orbit[orbit.size() - 2]));
  return (level(256) - before) / (level(std::abs(orbit.back())) - before);
}

class ColourFormulas : public BackendTest {
 protected:
  // Expects nearly every pixel that has a place to have the palette's colour there.
  void expect_places(const Scene& scene, const PlaceAt& place_at, int tolerance = 3) {
    constexpr int entries = 2048, digits_past_pixel = 12;
    const std::vector<Light> palette = sample_colouring(scene.layers[0].as<FractalLayer>()->colouring, entries);
    const std::vector<Rgba> pixels = render_picture(scene, formula_picture);
    int checked = 0, wrong = 0;
    for (int row = 0; row < formula_picture.height; ++row) {
      for (int column = 0; column < formula_picture.width; ++column) {
        const DecimalComplex point =
            point_at(scene.view, formula_picture, {column + 0.5, row + 0.5}, digits_past_pixel);
        const std::optional<double> place = place_at({point.re.to_double(), point.im.to_double()});
        if (!place) continue;
        const Rgba expected = to_rgba(palette[int((*place - std::floor(*place)) * entries) % entries]);
        wrong += std::abs(pixels[row * formula_picture.width + column].g - expected.g) > tolerance ? 1 : 0;
        ++checked;
      }
    }
    EXPECT_GT(checked, 50);
    EXPECT_LE(wrong, checked / 100) << "of " << checked;
  }

  size_t launches_for(Renderer& renderer, const Scene& scene, const RenderOptions& how) {
    renderer.show(scene, formula_picture, how);
    const size_t before = backend().launch_stats().launches;
    renderer.finish();
    return backend().launch_stats().launches - before;
  }
};
FS_INSTANTIATE_ON_BACKENDS(ColourFormulas);

const FractalLayer mandelbrot_layer{.plane = Plane::mandelbrot, .iterations = 640};
const FractalLayer julia_layer{.c = DecimalComplex::parse("-0.4+0.65i"), .iterations = 640};

TEST_P(ColourFormulas, AMeanInsideEndsAtTheLimit) {
  for (const u64 limit : {7, 10, 100}) {
    const Scene scene = coloured({.c = DecimalComplex(), .iterations = limit}, "0", "0.1", "", "mean(iter)/13");
    expect_places(scene, [&](Point /*point*/) { return double(limit + 1) / 2 / 13; });
  }
}

TEST_P(ColourFormulas, FinalValuesAreThoseOfAPlainLoop) {
  const char* formula = "count/9 + iter/7 + x/|z|/5 + im(zprev)/|zprev|/7 + re(c) + im(pixel)/3";
  for (const bool is_julia : {false, true}) {
    const Scene scene = coloured(is_julia ? julia_layer : mandelbrot_layer, "-0.3", "2.4", formula);
    expect_places(scene, [&](Point pixel) -> std::optional<double> {
      const Point c = is_julia ? Point(-0.4, 0.65) : pixel;
      const std::vector<Point> orbit = plain_orbit(is_julia ? pixel : 0, c, 11);
      const Point z = orbit.back(), previous = orbit[orbit.size() - 2];
      if (std::abs(z) <= 256) return std::nullopt;
      const auto steps = double(orbit.size() - 1);
      return (steps - 1 + last_step_share(orbit)) / 9 + steps / 7 + z.real() / std::abs(z) / 5 +
             previous.imag() / std::abs(previous) / 7 + c.real() + pixel.imag() / 3;
    });
  }
}

TEST_P(ColourFormulas, TalliesRangeOverTheOrbitAndBlendItsLastStep) {
  Scene scene = coloured(julia_layer, "0", "2.4", "im(mean(z/|z|)) + k least(|z - zprev|) + most(iter)/9");
  scene.parameters = {{"k", Decimal::parse("0.5")}};
  expect_places(scene, [](Point pixel) -> std::optional<double> {
    const std::vector<Point> orbit = plain_orbit(pixel, {-0.4, 0.65}, 12);
    if (std::abs(orbit.back()) <= 256) return std::nullopt;
    const auto up_to = [&](size_t last) {
      double sum = 0, least = 1e300;
      for (size_t at = 1; at <= last; ++at) {
        sum += orbit[at].imag() / std::abs(orbit[at]);
        least = std::min(least, std::abs(orbit[at] - orbit[at - 1]));
      }
      return sum / double(last) + least / 2 + double(last) / 9;
    };
    return std::lerp(up_to(orbit.size() - 2), up_to(orbit.size() - 1), last_step_share(orbit));
  });
}

TEST_P(ColourFormulas, TheInsideHasItsClosedFormMultiplierPeriodAndDistance) {
  const auto multiplier = [](Point c) { return 1.0 - std::sqrt(1.0 - 4.0 * c); };
  for (const char* map : {"z^2+c", "z^2+c+1e-30 z^3"}) {
    FractalLayer layer = mandelbrot_layer;
    layer.formula = map;
    expect_places(coloured(layer, "-0.6", "1.2", "", "period/5 + re(multiplier)/3 + im(multiplier)/5"),
                  [&](Point c) -> std::optional<double> {
                    const bool is_in_disc = std::abs(c + 1.0) < 0.25;
                    const Point m = is_in_disc ? 4.0 * (c + 1.0) : multiplier(c);
                    if (std::abs(m) > 0.85) return std::nullopt;
                    return (is_in_disc ? 0.4 : 0.2) + m.real() / 3 + m.imag() / 5;
                  });
  }
  expect_places(coloured(mandelbrot_layer, "-1", "0.5", "", "distance"), [](Point c) -> std::optional<double> {
    const double size = std::abs(4.0 * (c + 1.0));
    return size < 0.85 ? std::optional((1 - size * size) / 4 / 0.5) : std::nullopt;
  });
}

// Near the nucleus of a period-3 minibrot, and of a deep one, the multiplier is in proportion to the offset.
TEST_P(ColourFormulas, TheMultiplierHoldsInPerturbedViews) {
  FractalLayer layer = mandelbrot_layer;
  layer.iterations = 4096;
  const Scene scene = coloured(layer, "-1", "1e-20", "", "0.25 + re(multiplier) 4e18");
  const std::vector<Rgba> pixels = render_picture(scene, formula_picture);
  const std::vector<Light> palette = sample_colouring(scene.layers[0].as<FractalLayer>()->colouring, 2048);
  for (const int column : {0, 10, 30, 47}) {
    const double place = 0.25 + 4 * (column + 0.5 - 24) / 32 * 1e-20 * 4e18;
    EXPECT_NEAR(pixels[5 * formula_picture.width + column].g, to_rgba(palette[int(place * 2048)]).g, 3) << column;
  }
}

TEST_P(ColourFormulas, TalliesSeeEveryPointOfADeepOrbit) {
  FractalLayer layer = mandelbrot_layer;
  layer.iterations = 2000;
  const std::vector<Rgba> by_tally = render_picture(coloured(layer, "i", "1e-60", "mean(iter)/8"), formula_picture);
  const std::vector<Rgba> by_count = render_picture(coloured(layer, "i", "1e-60", "(count + 1)/16"), formula_picture);
  for (size_t at = 0; at < by_tally.size(); ++at) ASSERT_NEAR(by_tally[at].g, by_count[at].g, 2) << at;
  EXPECT_NE(std::ranges::min(by_tally, {}, &Rgba::g).g, std::ranges::max(by_tally, {}, &Rgba::g).g);
}

TEST_P(ColourFormulas, TheFirstPointOfAnOrbitFromZeroIsExactlyC) {
  for (const char* span : {"1e-3", "1e-6", "1e-40"}) {
    const Scene scene = coloured(mandelbrot_layer, "0.3+1.1i", span, "0.25 + 1e6 least(|z - c|)");
    expect_places(scene, [](Point) { return 0.25; });
  }
}

TEST_P(ColourFormulas, TheLogisticMapAtFourHasTheLyapunovExponentLnTwo) {
  // Every pixel of this Julia set starts from a real number.
  const FractalLayer layer{.formula = "4 x (1 - x)", .iterations = 1024};
  const Scene scene = coloured(layer, "0.31", "0.01", "", "mean(ln|slope|)/2");
  const std::vector<Rgba> pixels = render_picture(scene, formula_picture);
  const std::vector<Light> palette = sample_colouring(scene.layers[0].as<FractalLayer>()->colouring, 2048);
  const int expected = to_rgba(palette[int(std::numbers::ln2 / 2 * 2048)]).g;
  // Rounding drops a few orbits onto the fixed point 0.
  EXPECT_GT(std::ranges::count_if(pixels, [&](Rgba pixel) { return std::abs(pixel.g - expected) <= 2; }),
            std::ssize(pixels) * 3 / 4);
}

TEST_P(ColourFormulas, MapsThatTakeTurnsGiveALyapunovFractal) {
  const FractalLayer layer{.plane = Plane::mandelbrot,
                           .formula = "re(c) z (1 - z)",
                           .start = "0.4",
                           .iterations = 1024,
                           .turns = {"im(c) z (1 - z)"}};
  expect_places(coloured(layer, "2.9+2.9i", "0.7", "", "mean(ln|slope|)/3"), [](Point c) -> std::optional<double> {
    double x = 0.4, sum = 0;
    for (int step = 0; step < 1024; ++step) {
      const double rate = step % 2 == 0 ? c.real() : c.imag();
      sum += std::log(std::abs(rate * (1 - 2 * x)));
      x = rate * x * (1 - x);
    }
    return sum < -20 && sum > -1500 ? std::optional(sum / 1024 / 3) : std::nullopt;
  });
}

TEST_P(ColourFormulas, AnUndefinedPlaceKeepsTheBuiltInColourAndLevelIsThatColour) {
  const std::vector<Rgba> plain = render_picture(coloured(mandelbrot_layer, "-0.6", "2.4", ""), formula_picture);
  for (const char* formula : {"1/(count - count)", "level"}) {
    const std::vector<Rgba> pixels =
        render_picture(coloured(mandelbrot_layer, "-0.6", "2.4", formula, "0/(period - period)"), formula_picture);
    for (size_t at = 0; at < plain.size(); ++at) ASSERT_NEAR(pixels[at].g, plain[at].g, 1) << formula << at;
  }
}

TEST_P(ColourFormulas, FinalValuesRecolourWithoutIteratingAndSlicingChangesNothing) {
  RenderOptions how = options();
  how.interactive = true;
  how.samples = 3;
  Renderer renderer(backend());
  EXPECT_GT(launches_for(renderer, coloured(julia_layer, "0", "2.4", "count/9"), how), 0);
  renderer.picture();
  const Scene second = coloured(julia_layer, "0", "2.4", "arg(z)/tau - ln(distance)/9");
  EXPECT_EQ(launches_for(renderer, second, how), 0);
  how.interactive = false;
  EXPECT_EQ(renderer.picture(), render_picture(second, formula_picture, how));

  const Scene tallied = coloured(julia_layer, "0", "2.4", "mean(|x|/|z|) + least(|z|)");
  const std::vector<Rgba> whole = render_picture(tallied, formula_picture, how);
  how.launch_budget_ms = 0.001;
  EXPECT_EQ(render_picture(tallied, formula_picture, how), whole);
}

TEST_P(ColourFormulas, EveryPresetShowsSomething) {
  const auto expect_varied = [&](const ColourPreset& preset, const char* outside, const char* inside) {
    const std::vector<Rgba> pixels =
        render_picture(coloured(mandelbrot_layer, "-0.9+0.1i", "0.8", outside, inside), formula_picture);
    std::set<int> levels;
    for (const Rgba pixel : pixels) levels.insert(pixel.g / 4);
    EXPECT_GT(levels.size(), 4) << preset.name;
  };
  for (const ColourPreset& preset : outside_presets) expect_varied(preset, preset.formula, "0");
  for (const ColourPreset& preset : inside_presets) expect_varied(preset, "0", preset.formula);
}

TEST_P(ColourFormulas, SaysWhatAMapCannotGiveAndWhatAFormulaMisses) {
  Renderer renderer(backend());
  FractalLayer phoenix = julia_layer;
  phoenix.formula = "z^2 + c + zprev/2";
  EXPECT_THAT([&] { renderer.show(coloured(phoenix, "0", "2", "mean(|slope|)"), formula_picture, options()); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("carries no state")));
  const char* many = "mean(z) + mean(z^2) + mean(z^3) + least(x)";
  EXPECT_THAT([&] { renderer.show(coloured(julia_layer, "0", "2", many), formula_picture, options()); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("at most 6")));
  launches_for(renderer, coloured({.formula = "z - (z^3 - 1)/(3z^2)"}, "0.1+0.1i", "2", "count"), options());
  EXPECT_THAT(renderer.status().layers[0].warning, testing::HasSubstr("colours nothing"));
}

TEST_P(ColourFormulas, ReliefHasAHeightAGlossAndAnElevation) {
  const auto brightness = [&](double height, double gloss, double elevation) {
    Scene scene = coloured(julia_layer, "0", "2.4", "0.3");
    FractalColouring& colouring = scene.layers[0].as<FractalLayer>()->colouring;
    colouring.relief = true;
    colouring.relief_height = height;
    colouring.gloss = gloss;
    colouring.light_elevation = elevation;
    scene.view.center = DecimalComplex::parse("9");
    scene.view.span = Decimal::parse("30");
    const std::vector<Rgba> pixels = render_picture(scene, formula_picture);
    return std::pair<int, int>(std::ranges::min(pixels, {}, &Rgba::g).g, std::ranges::max(pixels, {}, &Rgba::g).g);
  };
  const auto spread = [](std::pair<int, int> range) { return range.second - range.first; };
  EXPECT_LE(spread(brightness(0, 1, 45)), 1);
  EXPECT_LE(spread(brightness(1, 1, 90)), 1);
  EXPECT_GT(spread(brightness(1, 1, 45)), spread(brightness(0.3, 1, 45)));
  EXPECT_GT(brightness(1, 2, 45).second, brightness(1, 0, 45).second);
}

TEST(ColourLanguage, ReadsItsWordsInAnyCaseAndRefusesThemWhereTheyMeanNothing) {
  const auto read = [](const char* text) { return describe(parse_formula(text, Dialect::colour)); };
  EXPECT_EQ(read("2Mean(|Z-zprev2|) + COUNT/Period"), "2*mean(abs(z - z_prev2)) + count/period");
  EXPECT_EQ(read(read("least(x) - distance level").c_str()), read("least(re z) - distance*level"));
  for (const auto& [text, cause] : {std::pair("mean(least(x))", "inside one another"),
                                    {"mean(count)", "count is known only"},
                                    {"ln|slope|", "must stand inside"},
                                    {"x < 0", "no condition"},
                                    {"sum(k, 1, 3, mean(z^k))", "put the sum inside"},
                                    {"distnce", "did you mean distance"}}) {
    EXPECT_THAT([&] { read(text); }, testing::ThrowsMessage<FormulaError>(testing::HasSubstr(cause))) << text;
  }
  EXPECT_THROW(parse_formula("z^2 + mean(z)", Dialect::map), FormulaError);
}

}  // namespace
}  // namespace fieldscope
