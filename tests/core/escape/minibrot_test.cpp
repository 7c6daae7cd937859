#include "core/escape/minibrot.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "support/exact_orbits.h"

namespace fieldscope::minibrot_test {
namespace {

constexpr Size size{640, 480};

std::optional<View> find_near(const FractalLayer& layer, const char* center, const char* span,
                              const std::stop_token& stop = {}) {
  return find_minibrot(layer, fractal_scene(layer, center, span), size, stop);
}

TEST(Minibrot, FindsThePeriodThreeNucleusAndItsSize) {
  const View view = *find_near({.plane = Plane::mandelbrot}, "-1.76+0.001i", "0.2");
  EXPECT_NEAR(view.center.re.to_double(), -1.754877666246693, 1e-9);
  EXPECT_NEAR(view.center.im.to_double(), 0, 1e-9);
  EXPECT_NEAR(view.span.to_double() / 4.5, 0.0190355, 1e-4);
}

TEST(Minibrot, ADeepOneHoldsItsCentreAndNotItsCorner) {
  for (const int power : {2, 3}) {
    // Both points land on a repelling cycle, so both are on the set's edge.
    const FractalLayer layer{.plane = Plane::mandelbrot, .formula = "z^" + std::to_string(power) + "+c"};
    const char* edge =
        power == 2 ? "i" : "0.340625019316606640194394244037830889+1.271229878418706239135612991021064977i";
    const View view = *find_near(layer, edge, "1e-20");
    const auto escapes = [&](PixelPoint pixel) {
      const DecimalComplex point = point_at(view, size, pixel);
      const Exact c(point.re.text(), point.im.text(), 400);
      Exact z = c;
      for (int n = 0; n < 5000 && z.length() < 4; ++n) z = (power == 2 ? z * z : z * z * z) + c;
      return z.length() >= 4;
    };
    EXPECT_LT(view.span.to_double(), 1e-25);
    EXPECT_FALSE(escapes({330, 245}));
    EXPECT_TRUE(escapes({0, 0}));
  }
}

TEST(Minibrot, SaysWhyThereIsNone) {
  EXPECT_THROW(find_near({}, "0", "1"), BadInput);
  EXPECT_THROW(find_near({.plane = Plane::mandelbrot}, "2+2i", "0.001"), BadInput);
  EXPECT_THROW(find_near({.plane = Plane::mandelbrot, .formula = "conj(z)^2+c"}, "0", "1"), BadInput);
}

TEST(Minibrot, StopsWhenAsked) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(find_near({.plane = Plane::mandelbrot}, "i", "1e-1000", stop.get_token()), std::nullopt);
}

}  // namespace
}  // namespace fieldscope::minibrot_test
