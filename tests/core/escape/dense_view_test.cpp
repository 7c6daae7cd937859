// Colours and limits in views where the set is near everywhere, or where orbits are very slow.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/export/automatic_settings.h"
#include "core/files/migration.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"
#include "support/pictures.h"

namespace fieldscope::dense_view_test {
namespace {

constexpr Size size{96, 64};

// Most of the way to a minibrot of period 337, where filaments fill the picture.
Scene dense_scene(const FractalColouring& colouring) {
  return fractal_scene({.plane = Plane::mandelbrot, .iterations = 9000, .colouring = colouring},
                       "-1.768778673120198559153725+0.001738963866432224041534i", "1.7e-16");
}

double mean_green(const std::vector<Rgba>& picture) {
  double sum = 0;
  for (const Rgba pixel : picture) sum += pixel.g;
  return sum / double(picture.size());
}

// The mean difference between pixels this far apart in a row.
double roughness(const std::vector<Rgba>& picture, size_t apart = 1) {
  return mean_difference(std::span(picture).subspan(apart), std::span(picture).first(picture.size() - apart));
}

class DenseViews : public BackendTest {
 protected:
  LayerStatus status_of(const Scene& scene, Size picture, const RenderOptions& how = options()) {
    Renderer renderer(backend());
    renderer.show(scene, picture, how);
    renderer.finish();
    return renderer.status().layers[0];
  }
};
FS_INSTANTIATE_ON_BACKENDS(DenseViews);

TEST_P(DenseViews, DetailShowsThereAndLeavesOpenViewsAlone) {
  EXPECT_GT(roughness(render_picture(dense_scene({}), size)),
            1.3 * roughness(render_picture(dense_scene({.detail = 0}), size)));
  const auto home = [&](bool adaptive) {
    return render_picture(fractal_scene({.iterations = 300, .colouring = {.adaptive = adaptive}}, "0", "2.4"), size);
  };
  EXPECT_TRUE(home(true) == home(false));
}

TEST_P(DenseViews, AnOlderSceneKeepsItsLook) {
  Scene scene = dense_scene({});
  migrate(scene, 2);
  EXPECT_TRUE(render_picture(scene, size) == render_picture(dense_scene({.detail = 0}), size));
}

TEST_P(DenseViews, FilamentsDoNotBlackenThem) {
  FractalColouring colouring{.gradient = {{0, {255, 255, 255, 255}}}, .filaments = true};
  const std::vector<Rgba> picture = render_picture(dense_scene(colouring), size);
  EXPECT_GT(mean_green(picture), 150);
  EXPECT_GT(std::ranges::count_if(picture, [](Rgba pixel) { return pixel.g < 100; }), std::ssize(picture) / 20);
  colouring.adaptive = false;
  EXPECT_LT(mean_green(render_picture(dense_scene(colouring), size)), 120);
}

// In static, neighbours differ as much as distant pixels do.
TEST_P(DenseViews, StripesAreNotStatic) {
  const auto static_share = [&](const Scene& scene) {
    const std::vector<Rgba> picture = render_picture(scene, size);
    return roughness(picture) / roughness(picture, 17);
  };
  EXPECT_GT(static_share(dense_scene({.shade = Shade::stripes, .adaptive = false})), 0.9);
  EXPECT_LT(static_share(dense_scene({.shade = Shade::stripes, .detail = 0})), 0.8);
}

// Doubles iterate this view directly, and floats jump along a reference.
TEST_P(DenseViews, StripesDoNotDependOnHowTheOrbitWasComputed) {
  const FractalColouring colouring{.shade = Shade::stripes, .fit = ColourFit()};
  const Scene scene =
      fractal_scene({.plane = Plane::mandelbrot, .iterations = 500, .colouring = colouring}, "i", "2e-10");
  RenderOptions other = options();
  other.avoid_fp64 = !other.avoid_fp64;
  const std::vector<Rgba> picture = render_picture(scene, size);
  EXPECT_LT(mean_difference(picture, render_picture(scene, size, other)), 1);
  EXPECT_GT(roughness(picture, 17), 10);
}

// With c = 0 the smooth count is log2(ln 256 / ln |z|), so squaring z takes one off it.
TEST_P(DenseViews, AFixedCycleRepeatsAndALockHoldsItsColours) {
  const auto colour_at = [&](const char* z, const FractalColouring& colouring) {
    return render_picture(fractal_scene({.c = {}, .colouring = colouring}, z, "1e-6"), {1, 1})[0];
  };
  const FractalColouring cyclic{.cycle_length = 2};
  EXPECT_LE(difference(colour_at("1.1", cyclic), colour_at("1.4641", cyclic)), 2);
  EXPECT_GT(difference(colour_at("1.1", cyclic), colour_at("1.21", cyclic)), 60);

  Scene scene = fractal_scene({.c = {}}, "1.5", "1");
  const Rgba fitted = render_picture(scene, {101, 101})[101 * 50 + 50];
  lock_colours(backend(), scene, {101, 101}, options(), [](double) {});
  EXPECT_LE(difference(colour_at("1.5", scene.layers[0].as<FractalLayer>()->colouring), fitted), 8);
  EXPECT_GT(difference(colour_at("1.5", {}), fitted), 40);
}

// With c = 0 they are the circles of radius 256^(1/2^n).
TEST_P(DenseViews, EquipotentialsAreWhereThePotentialHalves) {
  const FractalColouring colouring{.gradient = {{0, {255, 255, 255, 255}}}, .equipotentials = true};
  const std::vector<Rgba> row = render_picture(fractal_scene({.c = {}, .colouring = colouring}, "3", "0.01"), {340, 1});
  for (int x = 0; x < 340; ++x) {
    const double radius = 3 + (x - 169.5) / 100;
    const double pixels_away =
        100 * std::min({std::abs(radius - std::numbers::sqrt2), std::abs(radius - 2), std::abs(radius - 4)});
    EXPECT_TRUE(pixels_away < 0.55 ? row[x].g < 200 : pixels_away < 1.3 || row[x].g > 250) << x;
  }
}

// An orbit takes pi / 1e-5 steps to pass through the neck at -3/4.
TEST_P(DenseViews, TheAutomaticLimitOutlastsTheNeck) {
  const Scene scene = fractal_scene({.plane = Plane::mandelbrot}, "-0.75+0.00001i", "1e-10");
  for (const double count : render_values(scene, {1, 3})) EXPECT_NEAR(count, std::numbers::pi * 1e5, 10);
  const LayerStatus status = status_of(scene, {1, 3});
  EXPECT_EQ(status.flat_reason, "");
  EXPECT_TRUE(status.number_type != "double" || status.warning.find("undecided") != std::string::npos)
      << status.warning;
}

// The middle pixel is on a fixed point. The others leave it by a factor of |c| a step, however still they seem at
// first.
TEST_P(DenseViews, TheAutomaticLimitOutlastsARepellingFixedPoint) {
  const FractalLayer layer{.formula = "c*sin(z)", .c = DecimalComplex::parse("1+0.3i"), .bailout = 50};
  for (const int decades : {20, 40}) {
    const std::vector<double> counts =
        render_values(fractal_scene(layer, "0", "1e-" + std::to_string(decades)), {5, 3});
    const double steps_to_leave = decades / std::log10(std::hypot(1, 0.3));
    for (size_t at = 0; at < counts.size(); ++at) EXPECT_NEAR(counts[at], at == 7 ? -1 : steps_to_leave + 80, 90) << at;
  }
}

// Without the search for repeats, no orbit inside the unit circle is ever decided.
TEST_P(DenseViews, TheAutomaticLimitSaysWhenItGivesUp) {
  RenderOptions how = options();
  how.interior_detection = false;
  const Scene scene = fractal_scene({.c = {}}, "0", "2");
  for (const bool interactive : {false, true}) {
    how.interactive = interactive;
    EXPECT_EQ(status_of(scene, {4, 4}, how).warning,
              "75% of the picture is still undecided after 262144 iterations and is drawn as inside; a higher limit "
              "may show more.");
  }
  EXPECT_EQ(status_of(scene, {4, 4}).warning, "");
}

}  // namespace
}  // namespace fieldscope::dense_view_test
