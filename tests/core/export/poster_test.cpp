#include "core/export/poster.h"

#include "core/export/automatic_settings.h"
#include "core/scene/view_part.h"
#include "support/backend_test.h"
#include "support/pictures.h"

namespace fieldscope::poster_test {
namespace {

constexpr Size size{301, 211};

class Posters : public BackendTest {
 protected:
  std::vector<Rgba> tiled(const Scene& scene, const RenderOptions& how) {
    std::vector<Rgba> pixels;
    int bands = 0;
    const auto take = [&](std::span<const Rgba> rows) {
      pixels.insert(pixels.end(), rows.begin(), rows.end());
      ++bands;
    };
    draw_poster(backend(), {scene, size, how}, size_t{110} * 110, take, [](double) {});
    EXPECT_GE(bands, 3);
    return pixels;
  }

  // The untiled picture has the same survey, since a different sample of the view would fit the palette differently.
  int pixels_that_differ(const Scene& scene, const RenderOptions& how = options()) {
    constexpr int few_levels = 3;
    Renderer renderer(backend());
    const auto whole = render_picture(pinned(scene, survey(renderer, scene, size, how, [](double) {})), size, how);
    const auto pixels = tiled(scene, how);
    int count = 0;
    for (size_t index = 0; index < whole.size(); ++index)
      count += difference(whole[index], pixels.at(index)) > few_levels;
    return count;
  }
};
FS_INSTANTIATE_ON_BACKENDS(Posters);

TEST_P(Posters, LinesAxesAndLabelsCrossTilesUnchanged) {
  Scene scene{.layers = {{PlotLayer{.formula = "x^2 + y^2 = 1.1", .line_width = 9}}, {PlotLayer{"y < sin(3x) - 0.3"}}},
              .axes = true,
              .grid = true};
  RenderOptions enlarged = options();
  enlarged.display_scale = 2;
  EXPECT_LE(pixels_that_differ(scene, enlarged), 5);
  scene.view.rotation_degrees = 25;
  EXPECT_LE(pixels_that_differ(scene), 5);
}

TEST_P(Posters, AFramesTitlesAndLegendCrossTilesUnchanged) {
  Scene scene{
      .layers = {{PlotLayer{.formula = "y = x^2", .line_style = LineStyle::dashed}}}, .axes = true, .grid = true};
  scene.figure = {.x = {"time"}, .y = {"$y_0$", AxisScale::logarithmic}, .frame = true, .legend = true};
  EXPECT_LE(pixels_that_differ(scene), 5);
  scene.layers = {{FieldLayer{"x y"}}};
  scene.figure = {.polar_grid = true, .colour_bar = ColourBarPlace::beside};
  EXPECT_LE(pixels_that_differ(scene), 5);
}

TEST_P(Posters, AFieldKeepsOneRangeAndOneColourBar) {
  Scene scene{.layers = {{FieldLayer{.formula = "x^3 + sin(4y)", .contours = true}}}, .axes = true};
  scene.view.width = Decimal::parse("5");
  EXPECT_EQ(pixels_that_differ(scene), 0);
}

// Rounding differs from tile to tile, which changes a few chaotic pixels. One seam would be some hundreds.
TEST_P(Posters, FractalsKeepOneFitAndTheirRelief) {
  FractalLayer fractal{.c = DecimalComplex::parse("i"), .colouring = {.filaments = true, .relief = true}};
  RenderOptions smooth = options();
  smooth.samples = 2;
  EXPECT_LE(pixels_that_differ({.layers = {{fractal}}}, smooth), 30);
  fractal.plane = Plane::mandelbrot;
  EXPECT_LE(pixels_that_differ({.layers = {{fractal}}, .view = {DecimalComplex::parse("i"), Decimal::parse("1e-60")}}),
            30);
}

TEST_P(Posters, ItsSurveyGivesTheColoursOfAnOrdinaryPicture) {
  const Scene scene{.layers = {{FractalLayer{.c = DecimalComplex::parse("i")}}}};
  // The two surveys sample different points, so their fits differ a little: by under 2% of the levels.
  EXPECT_LT(mean_difference(tiled(scene, options()), render_picture(scene, size)), 5);
}

TEST_P(Posters, AWiderPictureKeepsTheColoursOfItsWindow) {
  constexpr Size window{60, 80}, wide{240, 80};
  for (const Layer& layer : {Layer{FieldLayer{"x^3 + y"}}, Layer{FractalLayer{.plane = Plane::mandelbrot}}}) {
    const Scene scene{.layers = {layer}, .view = {DecimalComplex::parse("-0.75+0.2i"), Decimal::parse("0.5")}};
    Renderer renderer(backend());
    renderer.show(scene, window, options());
    renderer.finish();
    const std::vector<Rgba> shown = renderer.picture();
    const auto difference_with = [&](const AutomaticSettings& settings) {
      std::vector<Rgba> middle;
      const auto take = [&](std::span<const Rgba> rows) {
        for (size_t at = 0; at < rows.size(); ++at) {
          if (at % wide.width >= 90 && at % wide.width < 150) middle.push_back(rows[at]);
        }
      };
      draw_poster(backend(), {scene, wide, options(), settings}, wide.pixels(), take, [](double) {});
      return mean_difference(middle, shown);
    };
    EXPECT_LT(difference_with(renderer.status().layers), 0.5);
    EXPECT_LT(difference_with(survey(renderer, scene, wide, options(), [](double) {}, window)), 5);
    EXPECT_GT(difference_with({}), 10);
  }
}

TEST_P(Posters, TheLargestStaysWithinItsMemoryAndCanBeCancelled) {
  const Poster poster{
      {.layers = {{PlotLayer{"x = y"}}}, .axes = true}, {Renderer::max_side, Renderer::max_side}, options()};
  const auto stop_after_a_tile = [](double share) {
    if (share > 0.001) throw Cancelled();
  };
  EXPECT_THROW(draw_poster(backend(), poster, tile_pixels_for(poster), [](auto) {}, stop_after_a_tile), Cancelled);
  EXPECT_LT(backend().peak_device_bytes(), size_t{400} << 20);
}

TEST(Reframing, KeepsAllOfTheWindowUndistorted) {
  const View view{DecimalComplex::parse("1+2i"), Decimal::parse("3"), Decimal::parse("8")};
  const View wider = reframed(view, {400, 300}, {8000, 3000}), taller = reframed(view, {400, 300}, {100, 150});
  EXPECT_EQ(wider, (View{view.center, Decimal::parse("3"), Decimal::parse("16")}));
  EXPECT_EQ(taller, (View{view.center, Decimal::parse("6"), Decimal::parse("8")}));
}

}  // namespace
}  // namespace fieldscope::poster_test
