#include "core/escape/single_orbit.h"

#include <gtest/gtest.h>

#include "core/escape/iterated_map.h"
#include "core/escape/julia_close_up.h"

namespace fieldscope {
namespace {

using Kind = OrbitFate::Kind;

OrbitFate fate_of(const FractalLayer& fractal, const char* point, int log2_pixel = -8) {
  SingleOrbit orbit({.map = std::make_shared<const IteratedMap>(fractal),
                     .point = DecimalComplex::parse(point),
                     .julia_c = fractal.plane == Plane::julia ? std::optional(fractal.c) : std::nullopt,
                     .log2_pixel = log2_pixel});
  orbit.advance(infinity<double>());
  return orbit.fate();
}

TEST(SingleOrbits, EscapeOrSettleOnTheirBulbsPeriod) {
  const FractalLayer mandelbrot{.plane = Plane::mandelbrot};
  EXPECT_EQ(fate_of(mandelbrot, "1"), (OrbitFate{Kind::escapes, 3}));  // 0, 1, 2, 5.
  EXPECT_EQ(fate_of(mandelbrot, "-0.7"), (OrbitFate{Kind::cycles, 1}));
  EXPECT_EQ(fate_of(mandelbrot, "-1.1"), (OrbitFate{Kind::cycles, 2}));
  EXPECT_EQ(fate_of(mandelbrot, "-0.12+0.75i"), (OrbitFate{Kind::cycles, 3}));
  EXPECT_EQ(fate_of(mandelbrot, "-0.5+0.56i"), (OrbitFate{Kind::cycles, 5}));
  EXPECT_EQ(fate_of({.formula = "z - (z^3-1)/(3z^2)"}, "1.5"), (OrbitFate{Kind::cycles, 1}));
}

// (1 + 1e-40)^(2^n) first passes 2 where 2^n is above ln(2) * 1e40.
TEST(SingleOrbits, KeepTheDigitsThatTheZoomNeeds) {
  EXPECT_EQ(fate_of({.c = {}}, "1.0000000000000000000000000000000000000001", -140), (OrbitFate{Kind::escapes, 133}));
}

// One step takes a disc of radius r round 0 to one of radius r^d round c.
TEST(JuliaCloseUps, TakeTheRootOfTheSpan) {
  for (const int degree : {2, 3}) {
    const FractalLayer fractal{.plane = Plane::mandelbrot, .formula = "z^" + std::to_string(degree) + "+c"};
    const Scene scene{.layers = {{fractal}}, .view = {DecimalComplex::parse("i"), Decimal::parse("1e-60")}};
    const View view = julia_close_up(IteratedMap(fractal), scene, {800, 600}, scene.view.center).value();
    EXPECT_EQ(view.center, DecimalComplex());
    EXPECT_NEAR(std::log10(view.span.to_double() / 2), -60.0 / degree, 0.01);
  }
}

}  // namespace
}  // namespace fieldscope
