// Sums, products and integrals in fields and maps.
#include <gmock/gmock.h>

#include <cmath>
#include <complex>

#include "core/base/error.h"
#include "support/backend_test.h"
#include "support/exact_orbits.h"

namespace fieldscope::field_loop_test {
namespace {

FS_BACKEND_SUITE(FieldLoops);

using Point = std::complex<double>;
constexpr Size picture{20, 16};

Scene field_of(const char* text) {
  return {.layers = {{FieldLayer{text}}},
          .parameters = {{"n", Decimal::parse("29.7")}},
          .view = {.center = DecimalComplex::parse("0.1,0.2"), .span = Decimal::parse("4")}};
}

Point point_at(int pixel) {
  const int row = pixel / picture.width;
  return Point(0.1, 0.2) + Point(pixel % picture.width - 9.5, 7.5 - row) / 4.0;
}

TEST_P(FieldLoops, ValuesAreRightSlicedAndCompiled) {
  RenderOptions sliced = options();
  sliced.launch_budget_ms = 0.02;
  for (const auto& [text, exact] : std::initializer_list<std::pair<const char*, double (*)(Point)>>{
           {"re(sum(k, 0, n, z^k/k!))", [](Point z) { return std::exp(z).real(); }},
           {"sum(k, 1, n, k) y + product(k, 1, 0, x)", [](Point z) { return 465 * z.imag() + 1; }},
           {"sum(k, 1, 3x, product(j, 1, k, 2)) + y",
            [](Point z) { return std::exp2(std::max(std::round(3 * z.real()), 0.0) + 1) - 2 + z.imag(); }},
           {"integral(t, 0, x, y cos(t y))", [](Point z) { return std::sin(z.real() * z.imag()); }},
           {"im(integral(w, i, z, w^2))", [](Point z) { return (z * z * z).imag() / 3 + 1.0 / 3; }},
           {"integral(t, 1, x, 1/t)", [](Point z) { return std::log(z.real()); }}}) {
    const Scene scene = field_of(text);
    Renderer keeps_the_code(backend());
    keeps_the_code.show(scene, picture, options());
    for (const RenderOptions& how : {sliced, options()}) {
      const std::vector<double> values = render_values(scene, picture, how);
      for (int pixel = 0; pixel < std::ssize(values); ++pixel) {
        const double expected = exact(point_at(pixel)), tolerance = how.avoid_fp64 ? 1e-4 : 1e-11;
        ASSERT_THAT(values[pixel], testing::NanSensitiveDoubleNear(
                                       expected, std::isnan(expected) ? 0 : tolerance * (1 + std::abs(expected))))
            << text << " at " << point_at(pixel);
      }
      backend().wait_for_compiler();
    }
  }
}

TEST_P(FieldLoops, AMapMayHoldThem) {
  constexpr Size size{24, 20};
  for (const char* text :
       {"sum(k, 2, 3, z^k/k) + c", "integral(w, 0, z, w + w^2) + c", "z^2/2 + z^3 sum(k, 1, 300, 1/900) + c"}) {
    const Scene scene = fractal_scene(
        {.plane = Plane::mandelbrot, .formula = text, .start = "0", .iterations = 20, .bailout = 16}, "-0.2,0.1", "5");
    const auto exact = [](const Exact& z, const Exact& c, const Exact& /*previous*/) {
      return z * z / z.number("2") + z * z * z / z.number("3") + c;
    };
    Renderer keeps_the_code(backend());
    keeps_the_code.show(scene, size, options());
    for (int pass = 0; pass < 2; ++pass) {
      EXPECT_GT(expect_same_counts(render_values(scene, size), scene, size, exact), 3) << text;
      backend().wait_for_compiler();
    }
  }
}

TEST_P(FieldLoops, TooManyTermsAreRefused) {
  const auto says = [](const char* words) { return testing::ThrowsMessage<BadInput>(testing::HasSubstr(words)); };
  EXPECT_THAT([&] { render_values(field_of("sum(k, 1, 1e9 n, x/k)"), picture); }, says("at most 100000 terms"));
  EXPECT_THAT([&] { render_values(field_of("x + sum(k, 1, 9000, sum(j, 1, k, 1/j))"), picture); },
              says("steps for one value"));
  const Scene map = fractal_scene({.formula = "sum(k, 1, 1001, z^2/k) + c"}, "0,0", "4");
  EXPECT_THAT([&] { render_values(map, picture); }, says("in a map may have at most 1000 terms"));
}

}  // namespace
}  // namespace fieldscope::field_loop_test
