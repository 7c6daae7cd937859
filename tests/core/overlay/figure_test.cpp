// Scales, frames, legends, dashes, keys and backgrounds, against places and values worked out by hand.
#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "core/export/margins.h"
#include "core/layers/dressing.h"
#include "core/overlay/painter.h"
#include "core/overlay/scaled_ticks.h"
#include "core/scene/axis_scale.h"
#include "support/backend_test.h"
#include "support/pictures.h"

namespace fieldscope::figure_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Rgba white{255, 255, 255, 255}, red{200, 0, 0, 255};
constexpr AxisScale logarithmic = AxisScale::logarithmic;

std::vector<std::string> names(AxisScale scale, double low, double high, double pixels = 500) {
  const Ticks ticks = make_scaled_ticks(scale, Decimal::from_double((low + high) / 2),
                                        std::log10((high - low) / pixels), 60, pixels / 2);
  std::vector<std::string> texts;
  texts.reserve(ticks.labels.size());
  for (const Ticks::Label& label : ticks.labels) texts.push_back(label.text);
  return texts;
}

View bounds(double left, double right, double bottom, double top) {
  const auto exact = Decimal::from_double;
  return view_from_bounds(exact(left), exact(right), exact(bottom), exact(top));
}

Scene graph_of(const std::string& formula, const View& view, Figure figure = {}) {
  figure.background = Ground::white;
  return {.layers = {{PlotLayer{formula, red}}}, .view = view, .figure = figure};
}

TEST(ScaledTicks, NameMultiplesOfPiInLowestTerms) {
  EXPECT_THAT(names(AxisScale::pi, -3.5, 5), ElementsAre("−π", "−π/2", "0", "π/2", "π", "3π/2"));
  EXPECT_THAT(names(AxisScale::pi, 10, 50), ElementsAre("4π", "6π", "8π", "10π", "12π", "14π"));
  EXPECT_THAT(names(AxisScale::pi, 0.99, 1.01), testing::Contains("1.005"));
}

TEST(ScaledTicks, NameDecadesAndRoundValuesOnALogarithmicAxis) {
  EXPECT_THAT(names(logarithmic, -2.1, 2.1), ElementsAre("0.01", "0.1", "1", "10", "100"));
  EXPECT_THAT(names(logarithmic, -0.1, 1.1), ElementsAre("1", "2", "5", "10"));
  EXPECT_THAT(names(logarithmic, -25, 25), testing::IsSupersetOf({"10⁻²⁰", "10⁰", "10¹⁰"}));
  EXPECT_THAT(names(logarithmic, std::log10(1.9), std::log10(4.1)), ElementsAre("2", "2.5", "3", "3.5", "4"));
}

TEST(ScaledTicks, AreFewAndInOrderInAnyView) {
  std::mt19937 random(5);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  for (int trial = 0; trial < 2000; ++trial) {
    const double reach = trial % 5 == 0 ? 0.5 : between(1, 2000),
                 rate = trial % 3 == 0 ? between(-400, 298) : between(-14, 4);
    const Decimal centre = Decimal::from_double(between(-1, 1) * std::pow(10, between(-3, trial % 4 == 0 ? 300 : 3)));
    const Ticks ticks = make_scaled_ticks(trial % 2 == 0 ? logarithmic : AxisScale::pi, centre, rate, 60, reach);
    ASSERT_LE(ticks.labels.size(), reach / 15 + 2) << trial;
    ASSERT_TRUE(std::ranges::is_sorted(ticks.labels, {}, &Ticks::Label::place)) << trial;
    for (const Ticks::Label& label : ticks.labels) ASSERT_LE(std::abs(label.place), reach + 0.01) << trial;
    ASSERT_TRUE(!ticks.lines || std::ranges::is_sorted(ticks.lines->minors)) << trial;
  }
}

TEST(AxisScales, KeepAPositiveRangeBothWays) {
  Scene scene{.view = bounds(1, 1000, -3, 5)};
  set_scales(scene, {400, 300}, logarithmic, AxisScale::pi);
  EXPECT_NEAR(scene.view.center.re.to_double(), 1.5, 1e-3);
  EXPECT_NEAR(scene.view.span.to_double(), 8, 1e-3);
  set_scales(scene, {400, 300}, AxisScale::linear, AxisScale::linear);
  EXPECT_NEAR(scene.view.center.re.to_double(), 500.5, 0.1);
}

TEST(Legends, ListFormulasUntilALayerHasAText) {
  Scene scene{.layers = {{FieldLayer{"x"}}, {PlotLayer{"y < x"}}, {PlotLayer{"y = 2"}, false}, {PlotLayer{"y = 1"}}}};
  EXPECT_TRUE(legend_of(scene).empty());
  scene.figure.legend = true;
  ASSERT_EQ(legend_of(scene).size(), 2U);
  EXPECT_TRUE(legend_of(scene)[0].is_region);
  EXPECT_THAT(legend_of(scene)[1].formulas, ElementsAre(HasSubstr("1")));
  scene.layers[3].legend = "one";
  ASSERT_EQ(legend_of(scene).size(), 1U);
  EXPECT_EQ(legend_of(scene)[0].caption, "one");
}

// Stamps that overlapped would race on the GPU.
TEST(FigureLayouts, HoldEachPartWholeAndApart) {
  std::mt19937 random(9);
  const auto below = [&](int count) { return int(random() % count); };
  Painter painter;
  for (const float scale : {1.0F, 1.7F}) {
    Font font(scale);
    for (int trial = 0; trial < 100; ++trial) {
      const Size size{20 + below(1000), 20 + below(800)};
      Scene scene{.layers = {{FieldLayer{"x"}}, {PlotLayer{"y = x^2/3"}}},
                  .view = bounds(-below(9), 1 + below(9), -below(900), 1),
                  .axes = true};
      scene.figure = {{"time (s)", AxisScale(below(3))},
                      {"$\\frac{a}{b}$ of it"},
                      below(2) == 0,
                      false,
                      true,
                      LegendCorner(below(4)),
                      {},
                      ColourBarPlace(1 + below(2))};
      const OverlayStyle style{scene.figure, dressing_of(scene, size, scale), scale};
      const FigureArea& area = style.dressing.area;
      const Axes axes = make_axes(scene.view, area.is_framed ? size : area.size(), scale, scene.figure);
      const OverlayLayout layout =
          lay_out_overlay({size, &axes, nullptr, ColourBar{"ember", {-0.001, 0.002}, below(3) == 0}}, style, font,
                          [&](float em, float width) { return painter.type_settings(em, width); });
      std::vector<Box> boxes;
      boxes.reserve(layout.labels.size());
      for (const PlacedLabel& label : layout.labels) boxes.push_back(label.box);
      for (const auto& [name, title] : layout.titles) boxes.push_back(title.box);
      for (const Box& box : boxes) ASSERT_FALSE(area.is_framed && box.overlaps(area.box)) << trial;
      if (layout.bar) boxes.push_back(layout.bar_box);
      if (layout.legend) boxes.push_back(layout.legend->box);
      for (size_t i = 0; i < boxes.size(); ++i) {
        ASSERT_TRUE(boxes[i].lies_within(size)) << trial;
        for (size_t j = 0; j < i; ++j) ASSERT_FALSE(boxes[i].overlaps(boxes[j])) << trial;
      }
      EXPECT_FALSE(area.has_bar_beside && layout.bar_box.overlaps(area.box)) << trial;
      EXPECT_TRUE((layout.titles.size() == 2 && layout.legend) || !layout.warning.empty()) << trial;
      EXPECT_TRUE(layout.warning.empty() || std::min(size.width, size.height) < 300 * scale) << layout.warning;
    }
  }
}

FS_BACKEND_SUITE(Figures);

TEST_P(Figures, APowerLawIsStraightOnLogarithmicAxes) {
  constexpr Size size{60, 120};
  const Figure figure{.x = {.scale = logarithmic}, .y = {.scale = logarithmic}};
  const std::vector<double> values = render_values(graph_of("y = 3x^2", bounds(-3, 3, -6, 6), figure), size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      // A pixel is a tenth of a decade.
      const double low = std::log10(3) + 2 * (x / 10.0 - 3), top = 6 - y / 10.0;
      ASSERT_EQ(values[y * size.width + x], low <= top && low + 0.2 >= top - 0.1 ? 1 : 0) << x << ", " << y;
    }
  }
}

TEST_P(Figures, AFieldFollowsLogarithmicAxesAndAFractalIsLeftOut) {
  Scene scene{
      .layers = {{FieldLayer{"x + im(z^2)"}}}, .view = bounds(-2, 2, 1, 3), .figure = {.x = {.scale = logarithmic}}};
  const std::vector<double> values = render_values(scene, {4, 1});
  for (int column = 0; column < 4; ++column) EXPECT_NEAR(values[column] / std::pow(10, column - 1.5), 5, 1e-4);
  scene.layers = {{FractalLayer()}};
  Renderer renderer(backend());
  renderer.show(scene, {4, 4}, options());
  EXPECT_THAT(renderer.status().layers[0].warning, HasSubstr("logarithmic"));
}

TEST_P(Figures, LogarithmicAndPolarGridsLieAtTheirValues) {
  constexpr Size size{400, 400};
  Scene scene = graph_of("", bounds(0, 2, 0.1, 4.1), {.x = {.scale = logarithmic}});
  scene.layers.clear();
  scene.grid = true;
  std::vector<Rgba> picture = render_picture(scene, size);
  const auto darkness = [&](double x, double y) { return 255 - picture[int(y) * size.width + int(x)].g; };
  for (const double value : {2, 3, 7, 10, 40}) EXPECT_GT(darkness(200 * std::log10(value) + 0.01, 5), 10) << value;
  EXPECT_EQ(darkness(30, 5), 0);

  scene.view = bounds(-2, 2, -2, 2);
  scene.figure = {.polar_grid = true, .background = Ground::white};
  picture = render_picture(scene, size);
  const auto at = [&](double radius, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return darkness(200 + 100 * radius * std::cos(angle), 200 - 100 * radius * std::sin(angle));
  };
  for (const double degrees : {7, 52, 128, 250}) {
    EXPECT_GT(at(1.5, degrees), 12) << degrees;
    EXPECT_EQ(at(1.37, degrees), 0) << degrees;
  }
  EXPECT_GT(at(1.37, 30), 12);
}

TEST_P(Figures, DashesLeaveGapsAndChangeNoProof) {
  constexpr Size size{240, 41};
  Scene scene = graph_of("y = 0", bounds(-6, 6, -1, 1));
  const std::vector<double> solid = render_values(scene, size);
  for (const auto& [style, runs] : {std::pair(LineStyle::solid, 1), {LineStyle::dashed, 20}, {LineStyle::dotted, 44}}) {
    scene.layers[0].as<PlotLayer>()->line_style = style;
    const std::vector<Rgba> picture = render_picture(scene, size);
    const auto is_ink = [&](int x) { return x >= 0 && picture[20 * size.width + x].g < 128; };
    int count = 0;
    for (int x = 0; x < size.width; ++x) count += is_ink(x) && !is_ink(x - 1);
    EXPECT_NEAR(count, runs, 1);
    EXPECT_EQ(render_values(scene, size), solid);
  }
}

TEST_P(Figures, LabelsCutACurveOnlyIfAsked) {
  constexpr Size size{400, 200};
  Scene scene = graph_of("y = -0.145", bounds(-2, 2, -1, 1));  // Through the middle of the labels.
  scene.axes = true;
  const auto whole_pixels = [&] {
    const std::vector<Rgba> picture = render_picture(scene, size);
    return std::ranges::count(std::span(picture).subspan(size_t{114} * size.width, size.width), red);
  };
  EXPECT_EQ(whole_pixels(), size.width);
  scene.figure.labels_on_top = true;
  EXPECT_LT(whole_pixels(), size.width - 50);
}

TEST_P(Figures, AnExportShowsItsWholeViewBetweenTheMargins) {
  constexpr Size size{400, 260};
  for (const bool frame : {false, true}) {
    Scene scene{.layers = {{FieldLayer{"x + 2y", "grey", {{-8, 8}}}}}, .view = bounds(-4, 4, -2, 2), .axes = true};
    scene.figure = {.x = {"x"}, .frame = frame, .background = Ground::white};
    const Box area = export_area(scene, size, 1).box;
    ASSERT_LT(area.x + area.width, size.width - 50);
    const std::vector<Rgba> picture = render_picture(with_margins(scene, size, 1), size);
    scene.axes = false;
    scene.figure.colour_bar = ColourBarPlace::none;
    const std::vector<Rgba> bare = render_picture(scene, {area.width, area.height});
    for (const int x : {2, area.width - 25, area.width - 2}) {
      for (const int y : {2, 30, area.height - 2})
        EXPECT_LE(difference(picture[(area.y + y) * size.width + area.x + x], bare[y * area.width + x]), 1)
            << x << ", " << y;
    }
    EXPECT_EQ(picture.back(), white);
    EXPECT_LT(picture[(area.y + area.height - 25) * size.width + area.x + area.width + 18].g, 60);  // The bar.
  }
}

TEST_P(Figures, TheKeyOfDomainColouringHasThePicturesHues) {
  Font font(1);
  const ColourBarLayout key = colour_bar_beside({.palette = "ember", .is_complex = true}, 400, 1, font).value();
  ASSERT_EQ(key.strips.size(), 2U);
  const std::vector<Rgba>& hues = key.strips[0].rows;
  for (const auto& [formula, share] : {std::pair("1 + 0z", 0.5), {"i + 0z", 0.25}, {"-i + 0z", 0.75}}) {
    const Rgba shown = render_picture({.layers = {{FieldLayer{formula}}}}, {4, 4})[5];
    EXPECT_LT(difference(shown, hues[size_t(share * double(hues.size()))]), 8) << formula;
  }
  Scene scene{.layers = {{FieldLayer{"1 + 0z"}}}};
  const std::vector<Rgba> bare = render_picture(scene, {400, 300});
  scene.figure.colour_bar = ColourBarPlace::inside;
  EXPECT_GT(mean_difference(render_picture(scene, {400, 300}), bare), 3);
}

TEST_P(Figures, ACutoutOverTheThemesBackgroundIsThePicture) {
  constexpr Size size{160, 120};
  for (const Layer& layer : {Layer{PlotLayer{"y < sin x"}}, Layer{FieldLayer{"sqrt(9 - x^2 - y^2)"}}}) {
    const Scene scene{.layers = {layer},
                      .view = bounds(-6, 6, -4, 5),
                      .theme = Theme::light,
                      .axes = true,
                      .figure = {.background = Ground::transparent}};
    Renderer renderer(backend());
    renderer.show(scene, size, options());
    renderer.finish();
    const std::vector<Rgba> cutout = renderer.cutout(), picture = renderer.picture();
    for (int x = 0; x < 50; ++x) EXPECT_EQ(cutout[x].a, 0);
    for (size_t at = 0; at < cutout.size(); ++at) {
      const Rgba ink = faded({cutout[at].r, cutout[at].g, cutout[at].b, 255}, float(cutout[at].a) / 255);
      ASSERT_LE(difference(composite(ink, theme_colours(Theme::light).background), picture[at]), 4) << at;
    }
  }
}

}  // namespace
}  // namespace fieldscope::figure_test
