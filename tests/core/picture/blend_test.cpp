#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <random>
#include <set>

#include "core/export/frame_maker.h"
#include "core/export/poster.h"
#include "core/files/scene_fields.h"
#include "core/files/scene_file.h"
#include "core/files/scene_numbers.h"
#include "core/render/theme.h"
#include "core/scene/layers.h"
#include "support/backend_test.h"
#include "support/pictures.h"

namespace fieldscope::blend_test {
namespace {

using Rgb = std::array<double, 3>;

// W3C's Compositing and Blending Level 1, section 10, step by step.
double lum(Rgb c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double sat(Rgb c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb set_lum(Rgb c, double wanted) {
  const double d = wanted - lum(c);
  for (double& part : c) part += d;
  const double l = lum(c), n = std::ranges::min(c), x = std::ranges::max(c);
  for (double& part : c) {
    if (n < -1e-12) part = l + (part - l) * l / (l - n);
    if (x > 1 + 1e-12) part = l + (part - l) * (1 - l) / (x - l);
  }
  return c;
}

Rgb set_sat(Rgb c, double s) {
  std::array order{0, 1, 2};
  std::ranges::sort(order, {}, [&](int channel) { return c[channel]; });
  const auto [least, middle, most] = order;
  Rgb result{};
  if (c[most] > c[least]) {
    result[middle] = (c[middle] - c[least]) * s / (c[most] - c[least]);
    result[most] = s;
  }
  return result;
}

double separable(BlendMode mode, double cb, double cs) {
  const auto screen = [](double a, double b) { return 1 - (1 - a) * (1 - b); };
  const double d = cb <= 0.25 ? ((16 * cb - 12) * cb + 4) * cb : std::sqrt(cb);
  switch (mode) {
    case BlendMode::multiply: return cb * cs;
    case BlendMode::screen: return screen(cb, cs);
    case BlendMode::overlay: return cb <= 0.5 ? cs * 2 * cb : screen(cs, 2 * cb - 1);
    case BlendMode::soft_light: return cs <= 0.5 ? cb - (1 - 2 * cs) * cb * (1 - cb) : cb + (2 * cs - 1) * (d - cb);
    case BlendMode::add: return std::min(1.0, cb + cs);
    case BlendMode::difference: return std::abs(cb - cs);
    default: return cs;
  }
}

struct Colour {
  Rgb rgb;
  double alpha;
};

Colour composited(BlendMode mode, Colour backdrop, Colour source) {
  const Rgb cb = backdrop.rgb, cs = source.rgb;
  Rgb mixed{separable(mode, cb[0], cs[0]), separable(mode, cb[1], cs[1]), separable(mode, cb[2], cs[2])};
  if (mode == BlendMode::hue) mixed = set_lum(set_sat(cs, sat(cb)), lum(cb));
  if (mode == BlendMode::colour) mixed = set_lum(cs, lum(cb));
  if (mode == BlendMode::luminosity) mixed = set_lum(cb, lum(cs));
  Colour result{{}, source.alpha + backdrop.alpha * (1 - source.alpha)};
  for (int at = 0; at < 3 && result.alpha > 0; ++at) {
    const double own = (1 - backdrop.alpha) * cs[at] + backdrop.alpha * mixed[at];
    result.rgb[at] = (source.alpha * own + (1 - source.alpha) * backdrop.alpha * cb[at]) / result.alpha;
  }
  return result;
}

template <class Pixel>
Colour colour_of(Pixel pixel, double opacity = 1) {
  const double top = std::numeric_limits<decltype(pixel.a)>::max();
  return {{pixel.r / top, pixel.g / top, pixel.b / top}, opacity * pixel.a / top};
}

// In 8-bit levels, premultiplied.
double error_of(Colour got, Colour wanted) {
  double worst = std::abs(got.alpha - wanted.alpha);
  for (int at = 0; at < 3; ++at)
    worst = std::max(worst, std::abs(got.rgb[at] * got.alpha - wanted.rgb[at] * wanted.alpha));
  return 255 * worst;
}

constexpr Size size{64, 48};
constexpr int mode_count = 10;

// A layer whose pixels are given.
class GivenPixels : public LayerRenderer {
 public:
  GivenPixels(Backend& backend, std::vector<Rgba> pixels) : backend_(backend), pixels_(std::move(pixels)) {}

  void start(const Layer& /*layer*/, const Scene& /*scene*/, Size /*size*/, const RenderOptions& /*how*/) override {}
  Step advance() override { return Step::finished; }
  void paint(Canvas canvas) override { backend_.upload(canvas.pixels, pixels_.data(), pixels_.size() * sizeof(Rgba)); }
  bool is_opaque() const override { return true; }
  bool has_transparency() const override {
    return std::ranges::any_of(pixels_, [](Rgba pixel) { return pixel.a < 255; });
  }
  LayerStatus status() const override { return {}; }
  std::vector<double> values() override { return {}; }
  ValueGrid value_grid() override { return {}; }

 private:
  Backend& backend_;
  std::vector<Rgba> pixels_;
};

// Many are black, white, grey or pure.
std::vector<Rgba> random_pixels(unsigned seed, bool has_alpha) {
  std::mt19937 dice(seed);
  const auto level = [&] { return u8(dice() % 3 != 0 ? dice() : std::array{0, 255, 128}.at(dice() % 3)); };
  std::vector<Rgba> pixels(size.pixels());
  for (Rgba& pixel : pixels) pixel = {level(), level(), level(), has_alpha ? level() : u8{255}};
  return pixels;
}

class Blends : public BackendTest {
 protected:
  // Layer n is given the pixels n.
  std::unique_ptr<Renderer> stack_of(const std::vector<std::vector<Rgba>>& pixels, std::vector<Layer> layers,
                                     Ground ground = Ground::theme) {
    auto renderer = std::make_unique<Renderer>(backend(), [pixels](const Layer& layer, Backend& own) {
      return std::make_unique<GivenPixels>(own, pixels.at(*layer.id));
    });
    Scene scene{.layers = std::move(layers), .figure = {.background = ground}};
    for (Layer& layer : scene.layers) layer.content = FractalLayer();
    identify_layers(scene);
    renderer->show(scene, size, options());
    renderer->finish();
    return renderer;
  }

  std::vector<DeepRgba> deep(const Scene& scene, Size whole, size_t tile_pixels = 1 << 20) {
    std::vector<DeepRgba> pixels;
    draw_deep_poster(
        backend(), {scene, whole, options()}, tile_pixels,
        [&](auto rows) { pixels.insert(pixels.end(), rows.begin(), rows.end()); }, [](double) {});
    return pixels;
  }
};
FS_INSTANTIATE_ON_BACKENDS(Blends);

TEST_P(Blends, EachModeMatchesItsPublishedFormula) {
  const std::vector pixels{random_pixels(1, false), random_pixels(2, false)};
  for (int mode = 0; mode < mode_count; ++mode) {
    for (const double opacity : {1.0, 0.4}) {
      const auto renderer = stack_of(pixels, {{}, {.opacity = opacity, .blend = BlendMode(mode)}});
      const std::vector<Rgba> got = renderer->picture();
      const std::vector<DeepRgba> fine = renderer->deep_picture();
      for (size_t at = 0; at < got.size(); ++at) {
        const Colour wanted = composited(BlendMode(mode), colour_of(pixels[0][at]), colour_of(pixels[1][at], opacity));
        ASSERT_LT(error_of(colour_of(got[at]), wanted), 0.51) << mode << " " << at;
        ASSERT_LT(error_of(colour_of(fine[at]), wanted), 0.01) << mode << " " << at;
      }
    }
  }
}

TEST_P(Blends, TranslucentLayersBlendWithEachOtherAndNotWithTheBackground) {
  const std::vector pixels{random_pixels(3, true), random_pixels(4, true)};
  const Colour ground = colour_of(theme_colours(Theme::dark).background);
  for (int mode = 0; mode < mode_count; ++mode) {
    const std::vector<Layer> layers{{}, {.blend = BlendMode(mode)}};
    const std::vector<DeepRgba> cutout = stack_of(pixels, layers, Ground::transparent)->cutout<DeepRgba>();
    const std::vector<DeepRgba> whole = stack_of(pixels, layers)->deep_picture();
    for (size_t at = 0; at < whole.size(); ++at) {
      const Colour wanted = composited(BlendMode(mode), colour_of(pixels[0][at]), colour_of(pixels[1][at]));
      // A nearly grey colour's hue is sensitive to rounding.
      ASSERT_LT(error_of(colour_of(cutout[at]), wanted), 0.3) << mode << " " << at;
      ASSERT_LT(error_of(colour_of(whole[at]), composited(BlendMode::normal, ground, wanted)), 0.3)
          << mode << " " << at;
    }
  }
}

TEST_P(Blends, MasksMultiplyTheOpacityByTheirBrightness) {
  const std::vector pixels{random_pixels(5, false), random_pixels(6, true), random_pixels(7, false),
                           random_pixels(8, false), random_pixels(9, false)};
  const std::vector<Rgba> got =
      stack_of(pixels, {{}, {.mask = true}, {.visible = false, .mask = true}, {.opacity = 0.5, .mask = true}, {}})
          ->picture();
  for (size_t at = 0; at < got.size(); ++at) {
    const Colour first = colour_of(pixels[1][at]), second = colour_of(pixels[3][at]);
    const double kept = lum(first.rgb) * first.alpha * (0.5 + lum(second.rgb) / 2);
    const Colour wanted = composited(BlendMode::normal, colour_of(pixels[0][at]), colour_of(pixels[4][at], kept));
    ASSERT_LT(error_of(colour_of(got[at]), wanted), 1.51) << at;
  }
}

TEST_P(Blends, AMaskIsUnseenWithoutItsLayerAndSaysSoOnTop) {
  const std::vector pixels{random_pixels(1, false), random_pixels(2, false), random_pixels(3, false)};
  EXPECT_EQ(stack_of(pixels, {{}, {.mask = true}, {.visible = false}})->picture(), pixels[0]);
  const auto on_top = stack_of(pixels, {{}, {.mask = true}});
  EXPECT_EQ(on_top->picture(), pixels[0]);
  EXPECT_THAT(on_top->status().layers[1].warning, testing::HasSubstr("no layer after it"));
}

Layer ramp(const char* formula, const char* palette = "ocean") {
  return {FieldLayer{formula, palette, FieldLayer::Range{-2, 2}}};
}
Scene bare_scene(std::vector<Layer> layers) {
  return {.layers = std::move(layers),
          .view = {.span = Decimal::parse("3")},
          .figure = {.colour_bar = ColourBarPlace::none}};
}

TEST_P(Blends, ARegionCutsALayerOutAndAnUndefinedFieldLetsOthersShow) {
  const auto under = render_picture(bare_scene({ramp("y", "ember")}), size),
             over = render_picture(bare_scene({ramp("x")}), size);
  const auto masked =
      render_picture(bare_scene({ramp("y", "ember"), {.content = PlotLayer{"x > 0"}, .mask = true}, ramp("x")}), size);
  Scene holed = bare_scene({ramp("y", "ember"), ramp("sqrt(x)")});
  holed.layers[1].blend = BlendMode::difference;
  const auto partial = render_picture(holed, size);
  for (size_t at = 0; at < masked.size(); ++at) {
    const int x = int(at) % size.width - size.width / 2;
    if (std::abs(x) < 4) continue;
    ASSERT_EQ(masked[at], x < 0 ? under[at] : over[at]) << at;
    ASSERT_EQ(partial[at] == under[at], x < 0) << at;
  }
}

TEST_P(Blends, InkFadesWithItsOpacity) {
  for (const LayerContent& ink : {LayerContent(PlotLayer{"y < x^2"}), LayerContent(CurveLayer{"(cos t, sin t)"})}) {
    const auto with = [&](double opacity) {
      return render_picture(bare_scene({ramp("y"), {.content = ink, .opacity = opacity}}), size);
    };
    const auto none = with(0), some = with(0.25), all = with(1);
    EXPECT_EQ(none, render_picture(bare_scene({ramp("y")}), size));
    EXPECT_GT(mean_difference(none, all), 2);
    for (size_t at = 0; at < none.size(); ++at)
      ASSERT_LT(
          error_of(colour_of(some[at]), composited(BlendMode::normal, colour_of(none[at]), colour_of(all[at], 0.25))),
          1.1)
          << at;
  }
}

TEST_P(Blends, ASlowGradientKeepsSixteenBitsThroughBlendingAndTints) {
  Scene scene = bare_scene({ramp("x/5", "grey")});
  constexpr Size strip{4000, 2};
  scene.view.width = Decimal::parse("4");
  const auto expect_smooth = [&] {
    const std::vector<DeepRgba> fine = deep(scene, strip);
    const std::vector<Rgba> coarse = render_picture(scene, strip);
    std::set<u16> levels;
    for (int x = 0; x < strip.width; ++x) {
      levels.insert(fine[x].g);
      ASSERT_LT(error_of(colour_of(fine[x]), colour_of(coarse[x])), 2.5) << x;
      ASSERT_LT(std::abs(fine[x].g - fine[std::max(x - 1, 0)].g), 12) << x;
    }
    EXPECT_GT(levels.size(), 3000U);  // 8 bits have about 50 here.
  };
  expect_smooth();
  scene.layers.push_back(ramp("x/7", "ocean"));
  scene.layers[1].blend = BlendMode::soft_light;
  scene.layers.push_back({PlotLayer{"y < 100"}});
  expect_smooth();
}

TEST(DeepLevels, UndoEveryByteExactlyAndRiseWithTheLight) {
  for (int level = 0; level < 256; ++level)
    EXPECT_NEAR(to_levels(to_light({u8(level), 0, 0, 255})).r * 65'535, level * 257, 0.4) << level;
  for (int step = 1; step <= 20'000; ++step) {
    const float light = float(step) / 20'000, level = to_levels({light, 0, 0}).r;
    ASSERT_GE(level, to_levels({float(step - 1) / 20'000, 0, 0}).r);
    ASSERT_NEAR(level, light < 0.0031308F ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055, 0.25 / 255);
  }
}

// Each field finds its own range, although one is a mask and one lies under a masked layer.
TEST_P(Blends, TilesAgreeWithTheWhole) {
  Scene scene = bare_scene({{FieldLayer{"x^3 + y"}},
                            {.content = PlotLayer{"x^2 + y^2 < 1"}, .mask = true},
                            {FieldLayer{"x y", "ocean"}},
                            {.content = FieldLayer{"y^3", "grey"}, .mask = true},
                            {.content = PlotLayer{"y > x"}, .blend = BlendMode::screen}});
  constexpr Size whole{150, 130};
  Renderer renderer(backend());
  const auto wanted = render_picture(pinned(scene, survey(renderer, scene, whole, options(), [](double) {})), whole);
  const std::vector<DeepRgba> tiled = deep(scene, whole, size_t{90} * 90);
  int strays = 0;
  for (size_t at = 0; at < wanted.size(); ++at) strays += error_of(colour_of(tiled.at(at)), colour_of(wanted[at])) > 3;
  EXPECT_LE(strays, 5);
}

TEST_P(Blends, AZoomMagnifiesTheBlendedPicture) {
  const FractalLayer base{.plane = Plane::mandelbrot, .colouring = {.palette = "lagoon"}};
  const Scene scene{
      .layers = {{base}, {.content = FractalLayer{.plane = Plane::mandelbrot}, .blend = BlendMode::multiply}},
      .view = {DecimalComplex::parse("i"), Decimal::parse("0.1")}};
  RenderOptions smooth = options();
  smooth.samples = 4;
  const Video video{.scenes = {scene}, .seconds = 1, .fps = 30, .size = {64, 36}, .options = smooth};
  FrameMaker maker(backend(), video, [](double) {});
  const std::span<const Rgba> last = maker.frame(video.frame_count() - 1);
  EXPECT_LT(mean_difference(last, render_picture(scene, video.size, smooth)), 8);
  EXPECT_GT(mean_difference(last, render_picture({.layers = {{base}}, .view = scene.view}, video.size, smooth)), 20);
}

TEST(BlendedScene, OpacityHasAPathAndModesAreReadAsPeopleTypeThem) {
  Scene scene{.layers = {{FractalLayer()}, {FieldLayer{"x"}}}};
  EXPECT_EQ(drawn_fractal(scene), nullptr);
  find_number(scene, "layer.2.opacity").value().set(DecimalComplex::parse("0"));
  EXPECT_EQ(scene.layers[1].opacity, 0);
  EXPECT_NE(drawn_fractal(scene), nullptr);
  EXPECT_THAT(scene_to_toml(scene), testing::HasSubstr("opacity = 0"));
  for (const char* name : {"Soft Light", "soft_light", "softlight"})
    EXPECT_EQ(BlendMode(index_of_name(name, names_of(BlendMode()))), BlendMode::soft_light);
  EXPECT_EQ(BlendMode(index_of_name("Color", names_of(BlendMode()))), BlendMode::colour);
}

}  // namespace
}  // namespace fieldscope::blend_test
