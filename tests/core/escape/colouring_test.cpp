#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/image/make_image.h"
#include "core/render/palette.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::colouring_test {
namespace {

FS_BACKEND_SUITE(Colouring);

constexpr Size size{120, 90};

// Black to white over the palette's first 82%, which is what a picture's range takes, so that grey reads as a share.
FractalColouring greys(Shade shade) {
  return {.gradient = {{0, {0, 0, 0, 255}},
                       {0.82, {255, 255, 255, 255}},
                       {0.91, {255, 255, 255, 255}},
                       {0.92, {0, 0, 0, 255}}},
          .shade = shade};
}

const FractalColouring white{.gradient = {{0, {255, 255, 255, 255}}}};

Scene julia_scene(const char* c, const FractalColouring& colouring, const char* center = "0", const char* span = "3") {
  return fractal_scene({.c = DecimalComplex::parse(c), .iterations = 3000, .colouring = colouring}, center, span);
}

Rgba at(const std::vector<Rgba>& picture, int x, int y) { return picture[y * size.width + x]; }

int differing_pixels(const std::vector<Rgba>& a, const std::vector<Rgba>& b) {
  int count = 0;
  for (size_t index = 0; index < a.size(); ++index) count += std::abs(a[index].g - b[index].g) > 6 ? 1 : 0;
  return count;
}

TEST(Light, EveryByteRoundTripsAndBlendsAreInLinearLight) {
  for (int level = 0; level < 256; ++level) {
    const Rgba grey{u8(level), u8(level), u8(level), 255};
    const double encoded = level / 255.0;
    EXPECT_NEAR(to_light(grey).r, level <= 10 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4), 1e-3);
    EXPECT_EQ(to_rgba(to_light(grey)).r, level);
  }
  EXPECT_NEAR(to_rgba({0.5F, 0.5F, 0.5F}).r, 187.5, 0.6);
}

TEST(Gradient, PassesThroughItsStopsInAnyOrderAndWrapsRound) {
  const Rgba red{200, 0, 0, 255};
  const Rgba blue{0, 0, 200, 255};
  const std::vector<Light> colours = sample_colouring({.gradient = {{0.75, blue}, {0.25, red}}}, 8);
  EXPECT_EQ(to_rgba(colours[2]), red);
  EXPECT_EQ(to_rgba(colours[6]), blue);
  EXPECT_EQ(to_rgba(colours[0]), to_rgba(colours[4]));
}

TEST_P(Colouring, TheSmoothCountHasNoBands) {
  // With c = 0 it is a function of |z| alone, which falls steadily outward across many whole counts.
  const std::vector<Rgba> picture = render_picture(julia_scene("0", greys(Shade::smooth), "1.7", "1"), size);
  for (int x = 10; x < 110; ++x) {
    const int drop = at(picture, x, 45).g - at(picture, x + 1, 45).g;
    EXPECT_TRUE(drop >= -1 && drop <= 9) << x << ": " << drop;
  }
}

TEST_P(Colouring, HistogramGivesEachShadeTheSameArea) {
  const std::vector<Rgba> picture =
      render_picture(julia_scene("-0.8+0.156i", greys(Shade::histogram), "0", "1.5"), size);
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    const u8 level = to_rgba(Light{1, 1, 1} * (share * share * share)).g;  // Oklab's lightness is a cube root.
    const auto darker = std::ranges::count_if(picture, [&](Rgba pixel) { return pixel.g < level; });
    EXPECT_NEAR(double(darker) / size.pixels(), share, 0.04);
  }
}

TEST_P(Colouring, FilamentsDrawASetThatNoPixelHits) {
  // The Julia set of c = -2 is the segment from -2 to 2, which passes between two rows.
  FractalColouring colouring = white;
  colouring.filaments = true;
  const std::vector<Rgba> picture = render_picture(julia_scene("-2", colouring), size);
  for (const int x : {30, 60, 100}) {
    EXPECT_LT(at(picture, x, 45).g, 200);
    EXPECT_GT(at(picture, x, 50).g, 250);
  }
}

TEST_P(Colouring, ReliefIsBrightOnTheSideThatFacesTheLight) {
  FractalColouring colouring = white;
  colouring.relief = true;
  colouring.light_degrees = 90;
  const std::vector<Rgba> picture = render_picture(julia_scene("0", colouring), size);
  EXPECT_GT(at(picture, 60, 8).g, at(picture, 10, 45).g + 20);
  EXPECT_GT(at(picture, 10, 45).g, at(picture, 60, 82).g + 20);
}

TEST_P(Colouring, ATrapIsDarkestWhereAnOrbitHitsIt) {
  FractalColouring colouring = greys(Shade::trap);
  colouring.trap = {.x = 2.25};
  colouring.fit = ColourFit();
  const std::vector<Rgba> picture = render_picture(julia_scene("0", colouring, "1.5-0.001i", "0.18"), size);
  EXPECT_LT(at(picture, 60, 44).g, 20);  // 1.5 squared.
  EXPECT_GT(at(picture, 110, 44).g, 70);
}

TEST_P(Colouring, AnImageTrapCatchesOrbitsOnItsBrightPixels) {
  FractalColouring colouring = greys(Shade::trap);
  colouring.trap = {.shape = TrapShape::image, .x = 2.25, .radius = 0.2};
  colouring.fit = ColourFit();
  Scene scene = julia_scene("0", colouring, "1.5", "0.18");
  EXPECT_THROW(render_picture(scene, size), BadInput);
  scene.image = {"top half bright", std::make_shared<Image>(image_from_values({2, 2}, {1, 1, 0, 0}))};
  const std::vector<Rgba> picture = render_picture(scene, size);
  EXPECT_LT(at(picture, 60, 28).g, at(picture, 60, 62).g - 100);
}

// The same map, spelled so that it is not recognised, takes other jumps or none.
TEST_P(Colouring, TexturesDoNotDependOnHowTheOrbitWasComputed) {
  for (const Shade shade : {Shade::stripes, Shade::trap}) {
    for (const char* span : {"1e-2", "1e-90"}) {
      Scene scene = julia_scene("i", greys(shade), "-1+i", span);
      auto& layer = std::get<FractalLayer>(scene.layers[0].content);
      layer.colouring.fit = ColourFit();
      layer.colouring.adaptive = false;
      const std::vector<Rgba> tuned = render_picture(scene, {40, 30});
      layer.formula = "z^2+c+0*zprev";
      EXPECT_LE(differing_pixels(tuned, render_picture(scene, {40, 30})), 12) << span;
      EXPECT_GT(differing_pixels(tuned, std::vector(tuned.size(), tuned[0])), 300) << span;
    }
  }
}

TEST_P(Colouring, InteriorsOfTheSamePeriodMatch) {
  const auto colour_at = [&](const char* c, const char* span) {
    const FractalLayer layer{
        .plane = Plane::mandelbrot, .iterations = 20'000, .colouring = {.interior_by_period = true}};
    const Rgba colour = render_picture(fractal_scene(layer, c, span), {1, 1})[0];
    return colour.r << 16 | colour.g << 8 | colour.b;
  };
  const int three = colour_at("-0.12+0.75i", "0.01");
  EXPECT_EQ(colour_at("-1.7549", "0.01"), three);
  EXPECT_EQ(colour_at("-1.754877666246692760049508896358", "1e-20"), three);
  EXPECT_EQ(colour_at("-0.5", "0.01"), colour_at("0.1+0.3i", "0.01"));
  EXPECT_EQ(std::set({colour_at("-0.5", "0.01"), colour_at("-1.1", "0.01"), three, colour_at("-1.3", "0.01")}).size(),
            4U);
}

TEST_P(Colouring, OnlyATextureOrPeriodsThatTheFieldLacksRecomputeIt) {
  Renderer renderer(backend());
  const auto recomputes = [&](const FractalColouring& colouring) {
    backend().finish();
    backend().reset_launch_stats();
    renderer.show(julia_scene("-0.8+0.156i", colouring), size, options());
    renderer.finish();
    backend().finish();
    return backend().launch_stats().launches > 0;
  };
  EXPECT_TRUE(recomputes({}));
  EXPECT_FALSE(recomputes({.offset = 0.3, .shade = Shade::histogram, .filaments = true, .relief = true}));
  EXPECT_TRUE(recomputes({.shade = Shade::stripes, .interior_by_period = true}));
  EXPECT_FALSE(recomputes({}));
  EXPECT_FALSE(recomputes({.shade = Shade::stripes}));
  EXPECT_TRUE(recomputes({.shade = Shade::stripes, .stripe_density = 7}));
}

}  // namespace
}  // namespace fieldscope::colouring_test
