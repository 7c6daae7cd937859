#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/field/field_formula.h"
#include "core/formula/formula.h"
#include "core/image/device_luminance.h"
#include "core/image/make_image.h"
#include "support/backend_test.h"
#include "support/images.h"

namespace fieldscope {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

// The cubic spline that is 1 at 0 and 0 at every other whole number, in closed form.
double cardinal_spline(double x) {
  double sum = 0;
  for (int knot = int(std::floor(x)) - 1; knot <= x + 2; ++knot) {
    const double away = std::abs(x - knot);
    const double basis = (std::pow(std::max(2 - away, 0.0), 3) - 4 * std::pow(std::max(1 - away, 0.0), 3)) / 6;
    sum += std::numbers::sqrt3 * std::pow(std::numbers::sqrt3 - 2, std::abs(knot)) * basis;
  }
  return sum;
}

// A direct sum over the mirrored image.
double interpolated(const std::vector<double>& values, Size size, Interpolation how, double x, double y) {
  const auto weights = [&](double place, int count) {
    std::vector<double> of_pixel(count);
    for (int index = int(place) - 16; index <= int(place) + 16; ++index) {
      int pixel = count == 1 ? 0 : index;
      while (pixel < 0 || pixel >= count) pixel = pixel < 0 ? -pixel : 2 * (count - 1) - pixel;
      const double away = std::abs(place - index);
      of_pixel[pixel] += how == Interpolation::cubic    ? cardinal_spline(away)
                         : how == Interpolation::linear ? std::max(1 - away, 0.0)
                                                        : double(away < 0.5);
    }
    return of_pixel;
  };
  const std::vector<double> across = weights(x, size.width), down = weights(y, size.height);
  double sum = 0;
  for (size_t pixel = 0; pixel < values.size(); ++pixel) {
    sum += values[pixel] * across[pixel % size.width] * down[pixel / size.width];
  }
  return sum;
}

Scene with_field(Scene scene, const std::string& formula) {
  scene.layers = {{FieldLayer{formula}}};
  return scene;
}

FS_BACKEND_SUITE(Sampling);

TEST_P(Sampling, FormulasInterpolateAMirroredImage) {
  constexpr Size picture{23, 17};
  for (const Size size : {Size{19, 21}, Size{2, 3}, Size{1, 5}, Size{1, 1}}) {
    for (const Interpolation how : {Interpolation::nearest, Interpolation::linear, Interpolation::cubic}) {
      const std::vector<double> values = noise(size);
      Scene scene = with_field(scene_of(image_from_values(size, values), how), "image(3.1 x + 0.013, 2.7 y + 0.017)");
      scene.view = {{}, Decimal::parse("17")};
      const auto expected = tabulate(picture, [&](int column, int row) {
        return interpolated(values, size, how, 3.1 * (column - 11) + 0.013, 2.7 * (8 - row) + 0.017);
      });
      // The first is interpreted, and the rest are compiled where there is a compiler.
      EXPECT_THAT(render_values(scene, picture), Pointwise(DoubleNear(2e-6), expected)) << size.width << int(how);
      backend().wait_for_compiler();
      EXPECT_NEAR(FieldFormula("image(2.345, pi)").value_at(scene, {}).re,
                  interpolated(values, size, how, 2.345, std::numbers::pi), 2e-6);
    }
  }
}

TEST_P(Sampling, ATurnedLayerShowsTheSplineAndNothingOutside) {
  constexpr Size size{12, 9}, picture{31, 27};
  const std::vector<double> values = noise(size);
  Scene scene = scene_of(image_from_values(size, values));
  std::get<ImageLayer>(scene.layers[0].content).range = {0, 1};
  scene.view.rotation_degrees = 30;
  const std::vector<double> found = render_values(scene, picture);
  const std::vector<Rgba> pixels = render_picture(scene, picture);
  for (size_t pixel = 0; pixel < found.size(); ++pixel) {
    const auto [row, column] = std::div(int(pixel), picture.width);
    const DecimalComplex point = point_at(scene.view, picture, {column + 0.5, row + 0.5}, 9);
    const double x = point.re.to_double(), y = -point.im.to_double();
    if (std::abs(x - 5.5) > 6 || std::abs(y - 4) > 4.5) {
      EXPECT_TRUE(std::isnan(found[pixel]));
      continue;
    }
    const double expected = interpolated(values, size, Interpolation::cubic, x, y);
    EXPECT_NEAR(found[pixel], expected, 2e-6);
    EXPECT_NEAR(pixels[pixel].g, 255 * std::clamp(expected, 0.0, 1.0), 0.51);
  }
}

TEST_P(Sampling, APictureAtItsOwnSizeKeepsEveryByte) {
  constexpr Size size{37, 20};
  const auto level = [](size_t pixel, int channel) { return int((pixel * 97 + size_t(channel) * 59) % 256); };
  const std::vector<Rgba> pixels =
      render_picture(scene_of(image_from_levels(size, ImageKind::colour, 255, level)), size);
  for (size_t pixel = 0; pixel < pixels.size(); ++pixel) {
    ASSERT_EQ(pixels[pixel], (Rgba{u8(level(pixel, 0)), u8(level(pixel, 1)), u8(level(pixel, 2)), 255}));
  }
}

TEST_P(Sampling, FineStripesShrinkToGrey) {
  const auto stripes = [](size_t pixel, int) { return pixel % 2 == 0 ? 255 : 0; };
  const Scene scene = scene_of(image_from_levels({120, 120}, ImageKind::grey, 255, stripes));
  EXPECT_NEAR(render_picture(scene, {30, 30}, {.samples = 4})[15 * 30 + 15].g, 127.5, 1);
}

TEST_P(Sampling, SmallDetailSurvivesFarFromZero) {
  constexpr Size size{8, 8};
  for (const auto& [base, detail] : {std::pair(3e9, 1.0), std::pair(0.0, 1e300), std::pair(0.0, 1e-200)}) {
    std::vector<double> values = noise(size);
    for (double& value : values) value = base + detail * value;
    EXPECT_THAT(render_values(scene_of(image_from_values(size, values)), size),
                Pointwise(DoubleNear(detail * 3e-6), values));
  }
}

TEST_P(Sampling, AMissingPixelIsReportedAndDoesNotSpread) {
  constexpr Size size{9, 7};
  std::vector<double> values = noise(size);
  values[3 * 9 + 4] = not_a_number<double>();
  const Scene scene = scene_of(image_from_values(size, values));
  EXPECT_THAT(scene.image.pixels->warning, HasSubstr("1 NaN or infinite pixel, the first at column 4, row 3"));
  const auto same = Pointwise(testing::NanSensitiveDoubleNear(2e-6), values);
  EXPECT_THAT(render_values(scene, size), same);
  EXPECT_THAT(render_values(with_field(scene, "image(x, -y)"), size), same);
}

TEST_P(Sampling, ComplexImagesKeepBothParts) {
  constexpr Size size{2, 1};
  const Scene scene = scene_of(image_from_values(size, {3, -5}, {4, 0}));
  EXPECT_THAT(render_values(with_field(scene, "abs(image(x, -y))"), size), Pointwise(DoubleNear(1e-5), {5, 5}));
  EXPECT_THAT(render_values(with_field(scene, "im(image(x, -y))"), size), Pointwise(DoubleNear(1e-5), {4, 0}));
  const Rgba negative = render_picture(scene, size)[1];
  EXPECT_GT(negative.b, negative.r + 100);
}

TEST_P(Sampling, AFormulaFollowsANewImage) {
  Scene scene = with_field(scene_of(image_from_values({1, 1}, {7})), "image(x, y)");
  Renderer renderer(backend());
  for (const double value : {7.0, 9.0}) {
    scene.image = scene_of(image_from_values({1, 1}, {value})).image;
    renderer.show(scene, {1, 1}, options());
    renderer.finish();
    EXPECT_EQ(renderer.values().front(), value);
    backend().wait_for_compiler();
  }
  scene.image = {};
  EXPECT_THAT([&] { renderer.show(scene, {1, 1}, options()); }, ThrowsMessage<BadInput>(HasSubstr("needs an image")));
}

TEST(ImageFormulas, AreRefusedWhereTheyCannotWork) {
  EXPECT_THAT([] { parse_formula("image(x, y) > 0.5", Dialect::any_plot); },
              ThrowsMessage<FormulaError>(HasSubstr("a relation cannot use image()")));
  EXPECT_THAT([] { parse_formula("z^2 + image(1, 2)", Dialect::map); },
              ThrowsMessage<FormulaError>(HasSubstr("an iterated map cannot use image()")));
  EXPECT_EQ(parse_formula("{image(x, -y) > 0.5: 1, 0}", Dialect::any_plot).kind, FormulaKind::real);
}

TEST(ImageLuminance, IsBilinearAndMirrored) {
  const std::vector<float> texels{0, 1, 2, 3};
  const ImageLuminance image{texels.data(), 2, 2, 0, 0.25F};
  EXPECT_FLOAT_EQ(image.sample(0.5F, 0.25F), 0.25F);
  EXPECT_FLOAT_EQ(image.sample(-0.5F, 1.75F), 0.25F);
}

}  // namespace
}  // namespace fieldscope
