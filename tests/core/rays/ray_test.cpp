#include <complex>
#include <numbers>

#include "core/base/error.h"
#include "core/rays/external_ray.h"
#include "core/rays/ray_angle.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::ray_test {
namespace {

constexpr Size size{300, 200};

View view_at(const char* center, const char* span) { return {DecimalComplex::parse(center), Decimal::parse(span)}; }

double pixels_from_landing(const char* angle, const char* point, const char* span, const char* julia_c = nullptr) {
  const auto c = julia_c != nullptr ? std::optional(DecimalComplex::parse(julia_c)) : std::nullopt;
  const TracedRay ray = trace_ray(angle, c, view_at(point, span), size);
  EXPECT_FALSE(ray.falls_short) << angle;
  return ray.paths.empty() ? 1e9 : length_of(ray.paths.back().back() - middle_of(size));
}

TEST(RayAngles, AreReadExactly) {
  for (const char* third : {"1/3", " 2 / 6 ", "4/3", "-2/3", ".(01)", "0.0(10)"})
    EXPECT_EQ(angle_as_fraction(third), "1/3") << third;
  EXPECT_EQ(angle_as_fraction(".25"), "1/4");
  EXPECT_EQ(angle_as_fraction(".001(010)"), "9/56");
  EXPECT_EQ(angle_as_fraction("1"), "0/1");
  for (const char* bad : {"", "1/0", "1/2/3", ".(2)", ".()", "(01)", "pi", "1.2.3", ".", "1 2/3"})
    EXPECT_THROW(angle_as_fraction(bad), BadInput) << bad;
  EXPECT_EQ(read_angles(" 1/3, 2 /3"), (std::vector<std::string>{"1/3", "2/3"}));
}

TEST(Rays, LandWhereTheyAreKnownTo) {
  EXPECT_LT(pixels_from_landing("1/2", "-2", "1"), 0.2);
  EXPECT_LT(pixels_from_landing("1/6", "i", "1"), 0.2);
  EXPECT_LT(pixels_from_landing("1/6", "i", "1e-30"), 0.2);
  for (const char* angle : {"9/56", "11/56", "15/56"})
    EXPECT_LT(pixels_from_landing(angle, "-0.10109636384562+0.95628651080914i", "1e-3"), 1);
  EXPECT_LT(pixels_from_landing("1/3", "-0.75", "3"), 1.5);
  EXPECT_LT(pixels_from_landing("2/7", "-0.125+0.649519i", "3"), 1.5);
  EXPECT_LT(pixels_from_landing("2/3", "-0.6180339887498949", "1", "-1"), 0.5);  // The basilica's fixed point.
}

// For c = -2, w + 1/w takes straight rays to these.
TEST(Rays, OfTheSegmentAreHyperbolas) {
  const View view = view_at("1+i", "3");
  const TracedRay ray = trace_ray("1/7", DecimalComplex::parse("-2"), view, size);
  const double angle = 2 * std::numbers::pi / 7;
  int seen = 0;
  for (const Drawing::Path& path : ray.paths) {
    for (size_t at = 1; at < path.size(); ++at) {
      if (length_of(path[at] - middle_of(size)) > 150) continue;
      const DecimalComplex point = point_at(view, size, (path[at - 1] + path[at]) / 2.0, 6);
      const std::complex z(point.re.to_double(), point.im.to_double());
      EXPECT_NEAR(std::acos(z / 2.0).real(), angle, 1e-3);
      ++seen;
    }
  }
  EXPECT_GT(seen, 10);
}

FS_BACKEND_SUITE(RayPictures);

TEST_P(RayPictures, ShowTheRaysOfZSquaredPlusCAndSaySoForOtherMaps) {
  FractalLayer layer{.c = {}, .colouring = {.gradient = {{0, {100, 100, 100, 255}}}}, .rays = {"1/4"}};
  const std::vector<Rgba> picture = render_picture(fractal_scene(layer, "0", "8"), {81, 81});
  EXPECT_GT(picture[81 * 15 + 40].g, 250);
  EXPECT_NEAR(picture[81 * 65 + 40].g, 100, 1);
  EXPECT_LT(picture[81 * 40 + 40].g, 20);

  layer.formula = "z^3+c";
  Renderer renderer(backend());
  renderer.show(fractal_scene(layer, "0", "8"), {8, 8}, options());
  renderer.finish();
  EXPECT_EQ(renderer.status().layers[0].warning, "External rays are drawn only for z^2+c.");
}

}  // namespace
}  // namespace fieldscope::ray_test
