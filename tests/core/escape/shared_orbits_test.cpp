#include <gmock/gmock.h>

#include <set>

#include "core/export/automatic_settings.h"
#include "core/layers/kinds.h"
#include "core/scene/layers.h"
#include "core/scene/linked_layers.h"
#include "support/backend_test.h"

namespace fieldscope::shared_orbits_test {
namespace {

constexpr Size size{48, 32};
constexpr Rgba black{0, 0, 0, 255}, white{255, 255, 255, 255};

Scene julia_set(const char* outside = "") {
  Scene scene{.layers = {{FractalLayer{
                  .c = DecimalComplex::parse("-0.4+0.65i"), .iterations = 200, .colouring = {.outside = outside}}}},
              .view = {.span = Decimal::parse("2.4")}};
  identify_layers(scene);
  return scene;
}

FractalLayer& fractal_at(Scene& scene, size_t index) { return *scene.layers.at(index).as<FractalLayer>(); }

// The new layer's own c is another, which the link must overrule.
Scene with_colouring(Scene scene, const char* outside, BlendMode mode = BlendMode::normal) {
  scene.layers.push_back(
      {.content = FractalLayer{.colouring = {.outside = outside}, .is_linked = true}, .blend = mode});
  identify_layers(scene);
  return scene;
}

class SharedColourings : public BackendTest {
 protected:
  static RenderOptions as_in_window() {
    RenderOptions how = options();
    how.interactive = true;
    return how;
  }

  // Colouring launches nothing before the picture is painted, so these all iterate.
  size_t launches_for(Renderer& renderer, const Scene& scene, const RenderOptions& how = options()) {
    renderer.show(scene, size, how);
    backend().finish();
    const size_t before = backend().launch_stats().launches;
    renderer.finish();
    backend().finish();
    return backend().launch_stats().launches - before;
  }
};
FS_INSTANTIATE_ON_BACKENDS(SharedColourings);

TEST_P(SharedColourings, ASecondColouringIteratesNothingAndLooksAsItDoesAlone) {
  const char* formula = "count/9 - ln(distance)/9";
  const Scene first = julia_set(), both = with_colouring(first, formula);
  Renderer renderer(backend());
  EXPECT_GT(launches_for(renderer, first, as_in_window()), 0);
  const std::vector<Rgba> plain = renderer.picture();
  EXPECT_EQ(launches_for(renderer, both, as_in_window()), 0);
  EXPECT_EQ(renderer.picture(), render_picture(julia_set(formula), size));
  EXPECT_NE(renderer.picture(), plain);
  EXPECT_EQ(launches_for(renderer, first, as_in_window()), 0);
  EXPECT_EQ(renderer.picture(), plain);
}

TEST_P(SharedColourings, FourColouringsKeepOneSetOfOrbitsWhileCMoves) {
  Scene scene = with_colouring(julia_set(), "0.5 + mean(im(sign(z)^5))", BlendMode::overlay);
  scene = with_colouring(with_colouring(scene, "sqrt(least(|z|))", BlendMode::hue), "distance", BlendMode::multiply);
  std::vector<const LayerRenderer*> made;
  Renderer renderer(backend(), [&](const Layer& layer, Backend& where) {
    auto one = make_layer_renderer(layer, where);
    made.push_back(one.get());
    return one;
  });
  std::set<std::shared_ptr<SharedWork>> sets;
  for (const char* c : {"-0.4+0.65i", "-0.4+0.7i", "0.4+0.3i"}) {
    fractal_at(scene, 0).c = DecimalComplex::parse(c);
    EXPECT_GT(launches_for(renderer, scene, as_in_window()), 0);
    for (const LayerRenderer* one : made) sets.insert(one->shared_work());
  }
  EXPECT_EQ(made.size(), 4);
  EXPECT_EQ(sets.size(), 1);
}

TEST_P(SharedColourings, BlendsAreThoseOfTheColouringsAloneHoweverLayersAreMovedHiddenOrDeleted) {
  const char *lower = "mean(|x|/|z|) + least(|z|)", *upper = "most(y/|z|) + 2 least(|z|)";
  const std::vector<Rgba> under = render_picture(julia_set(lower), size), over = render_picture(julia_set(upper), size);
  Scene scene = with_colouring(julia_set(lower), upper, BlendMode::difference);
  follow_links(scene);
  Renderer renderer(backend());
  const auto expect_difference = [&] {
    const std::vector<Rgba> pixels = renderer.picture();
    for (size_t at = 0; at < pixels.size(); ++at) ASSERT_EQ(pixels[at].r, std::abs(under[at].r - over[at].r)) << at;
  };
  launches_for(renderer, scene);
  expect_difference();
  for (const size_t hidden : {0, 1}) {
    Scene half = scene;
    half.layers[hidden].visible = false;
    EXPECT_EQ(launches_for(renderer, half), 0);
    EXPECT_EQ(renderer.picture(), hidden == 0 ? over : under);
    EXPECT_EQ(launches_for(renderer, scene), 0);
    expect_difference();
  }
  std::swap(scene.layers[0], scene.layers[1]);
  scene.layers[1].blend = BlendMode::difference;
  EXPECT_EQ(launches_for(renderer, scene), 0);
  expect_difference();
  scene.layers.pop_back();
  EXPECT_EQ(launches_for(renderer, scene), 0);
  EXPECT_EQ(renderer.picture(), over);
}

TEST_P(SharedColourings, LayersThatNeedTooMuchTogetherIterateApart) {
  const char *lower = "re(mean(z/|z|) + i mean(sign(z)^2))", *upper = "im(mean(sign(z)^3) + i mean(sign(z)^4))";
  const std::vector<Rgba> under = render_picture(julia_set(lower), size), over = render_picture(julia_set(upper), size);
  const std::vector<Rgba> pixels = render_picture(with_colouring(julia_set(lower), upper, BlendMode::difference), size);
  for (size_t at = 0; at < pixels.size(); ++at) ASSERT_EQ(pixels[at].r, std::abs(under[at].r - over[at].r)) << at;
}

TEST_P(SharedColourings, ASliderIteratesOnlyIfItStandsInsideATally) {
  Scene scene = julia_set("a arg(z) + mean(|x|^b/|z|^b)");
  scene.parameters = {{"a", Decimal::parse("0.2")}, {"b", Decimal::parse("1")}};
  Renderer renderer(backend());
  launches_for(renderer, scene);
  for (const size_t moved : {0, 1}) {
    const std::vector<Rgba> before = renderer.picture();
    scene.parameters[moved].value = Decimal::parse("2");
    EXPECT_EQ(launches_for(renderer, scene) > 0, moved == 1);
    EXPECT_NE(renderer.picture(), before);
    EXPECT_EQ(renderer.picture(), render_picture(scene, size));
  }
}

TEST_P(SharedColourings, AGradientsOpacityLetsTheLayerBelowShowWithSixteenBits) {
  Scene scene = with_colouring(julia_set(), "re(pixel)/8 + 0.25");
  scene.view = {.center = DecimalComplex::parse("3i"), .span = Decimal::parse("0.001")};
  fractal_at(scene, 0).colouring.gradient = {{0, black}};
  fractal_at(scene, 1).colouring.gradient = {{0, {255, 255, 255, 0}}, {0.5, white}};
  EXPECT_FALSE(is_covered(scene.layers[0], scene));
  Renderer renderer(backend());
  launches_for(renderer, scene);
  const std::vector<DeepRgba> pixels = renderer.deep_picture();
  // The whole picture lies within one entry of the palette, and within a tenth of an 8-bit level.
  const DeepRgba middle = pixels[size.width / 2];
  EXPECT_NEAR(middle.g, 65535 / 2.0, 40);
  EXPECT_NEAR(pixels[size.width - 1].g - pixels[0].g, 65535 * 2 * (0.001 * 47 / 32) / 8, 2);

  scene.layers[0].visible = false;
  scene.view = {.span = Decimal::parse("0.1")};
  fractal_at(scene, 0).c = {};
  fractal_at(scene, 1).colouring.inside_opacity = 0.25;
  scene.figure.background = Ground::transparent;
  launches_for(renderer, scene);
  EXPECT_NEAR(renderer.cutout()[0].a, 64, 1);
}

TEST_P(SharedColourings, TilesAndFramesKeepOneLimitThoughTheFractalLinkedToIsCovered) {
  Scene scene = with_colouring(julia_set(), "count/9");
  fractal_at(scene, 0).iterations.reset();
  fractal_at(scene, 1).iterations = 7;
  Renderer renderer(backend());
  const AutomaticSettings found = survey(renderer, scene, size, options(), [](double) {});
  scene = pinned(scene, found);
  follow_links(scene);
  EXPECT_GT(found[1].iterations, 7U);
  EXPECT_EQ(fractal_at(scene, 1).iterations, found[1].iterations);
  EXPECT_TRUE(fractal_at(scene, 1).colouring.fit);
}

TEST(LinkedLayers, TakeAllButTheirColoursFromTheNearestUnlinkedFractalBelow) {
  Scene scene = with_colouring(julia_set(), "count");
  scene.layers.push_back({FractalLayer{.plane = Plane::mandelbrot, .formula = "z^3+c"}});
  scene.layers.push_back({PlotLayer{.formula = "y = x"}});
  scene = with_colouring(scene, "iter");
  fractal_at(scene, 0).is_linked = true;  // To nothing.
  follow_links(scene);
  EXPECT_EQ(fractal_at(scene, 1).c, DecimalComplex::parse("-0.4+0.65i"));
  EXPECT_EQ(fractal_at(scene, 1).formula, "z^2+c");
  EXPECT_EQ(fractal_at(scene, 4).formula, "z^3+c");
  EXPECT_EQ(fractal_at(scene, 4).colouring.outside, "iter");
  EXPECT_EQ(drawn_fractal(scene), &fractal_at(scene, 2));
}

}  // namespace
}  // namespace fieldscope::shared_orbits_test
