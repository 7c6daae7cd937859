#include "core/escape/find/landmark.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <complex>

#include "core/base/error.h"
#include "core/math/big_float.h"
#include "support/exact_orbits.h"

namespace fieldscope::landmark_test {
namespace {

constexpr Size size{640, 480};
const FractalLayer quadratic{.plane = Plane::mandelbrot};
const FractalLayer ship{.plane = Plane::mandelbrot, .formula = "(|x|+i|y|)^2+c"};

SearchRequest near(const FractalLayer& layer, const char* center, const char* span) {
  return {layer, {}, fractal_scene(layer, center, span).view, size, middle_of(size)};
}

Exact exact_point(const DecimalComplex& point) { return {point.re.text(), point.im.text(), 1600}; }

using Stepper = std::function<Exact(const Exact& z, u64 n)>;  // Without c.
Exact squared(const Exact& z, u64 /*n*/) { return z * z; }
Exact ship_step(const Exact& z, u64 /*n*/) { return z.folded() * z.folded(); }

// Stops early on escape.
Exact orbit_point(const Stepper& step, const DecimalComplex& point, u64 count) {
  const Exact c = exact_point(point);
  Exact z = c.number("0");
  for (u64 n = 0; n < count && z.length() < 4; ++n) z = step(z, n) + c;
  return z;
}

// In the view that frames it, the nucleus returns to 0, its surroundings stay in on every side, and the rim escapes.
void expect_framed_minibrot(const SearchRequest& request, const Stepper& step) {
  const Landmark found = find_minibrot(request).value();
  const View view = view_toward(found, request.view);
  EXPECT_LT(log2_of(view.span), log2_of(request.view.span));
  EXPECT_LT(orbit_point(step, found.point, found.period).length(), 1e-12);
  int rim_escapes = 0;
  for (int eighth = 0; eighth < 8; ++eighth) {
    const glm::dvec2 direction{std::cos(0.3 + eighth * 0.785), std::sin(0.3 + eighth * 0.785)};
    const auto escapes = [&](double pixels) {
      return orbit_point(step, point_at(view, size, middle_of(size) + direction * pixels), 60 * found.period)
                 .length() >= 4;
    };
    EXPECT_FALSE(escapes(12)) << eighth;
    rim_escapes += escapes(260) ? 1 : 0;
  }
  EXPECT_EQ(rim_escapes, 8);
}

TEST(Minibrot, FindsThePeriodThreeNucleusAndItsSize) {
  const Landmark found = find_minibrot(near(quadratic, "-1.76+0.001i", "0.2")).value();
  EXPECT_NEAR(found.point.re.to_double(), -1.754877666246693, 1e-14);
  EXPECT_NEAR(found.point.im.to_double(), 0, 1e-14);
  EXPECT_NEAR(std::exp2(found.log2_size), 0.0190355, 1e-5);
  EXPECT_EQ(describe(found), "Minibrot of period 3, at a depth of 0.019");
}

TEST(Minibrot, ATallPictureHasRoomForTheAntenna) {
  SearchRequest request = near(quadratic, "-1.76+0.001i", "0.2");
  request.size = {200, 600};
  request.place = middle_of(request.size);
  const View view = view_toward(find_minibrot(request).value(), request.view);
  EXPECT_NEAR(pixel_of(view, request.size, DecimalComplex::parse("-1.7903")).x, 20, 15);
}

TEST(Minibrot, TheSearchStartsAtThePlace) {
  SearchRequest request = near(quadratic, "-0.75", "3");
  request.place = pixel_of(request.view, size, DecimalComplex::parse("-0.157+1.03i"));
  const Landmark found = find_minibrot(request).value();
  EXPECT_EQ(found.period, 4U);
  EXPECT_NEAR(found.point.im.to_double(), 1.0322471089228318, 1e-14);
  // Inside one, but far from its nucleus.
  EXPECT_EQ(find_minibrot(near(quadratic, "-1.762+0.004i", "0.03"))->period, 3U);
}

TEST(Minibrot, ADeepOneIsFramed) {
  // Both points land on a repelling cycle, so both are on the set's edge.
  expect_framed_minibrot(near(quadratic, "i", "1e-20"), squared);
  expect_framed_minibrot(
      near({.plane = Plane::mandelbrot, .formula = "z^3+c"},
           "0.340625019316606640194394244037830889+1.271229878418706239135612991021064977i", "1e-20"),
      [](const Exact& z, u64) { return z * z * z; });
}

TEST(Minibrot, FoldedMapsAndHybridsHaveThemToo) {
  expect_framed_minibrot(near(ship, "-1.757", "0.3"), ship_step);  // On the fold.
  expect_framed_minibrot(near(ship, "-1.62-0.02i", "1e-5"), ship_step);
  FractalLayer hybrid = quadratic;
  hybrid.turns = {ship.formula};
  const SearchRequest request = near(hybrid, "-1.86", "0.01");
  expect_framed_minibrot(request, [](const Exact& z, u64 n) { return n % 2 == 0 ? z * z : ship_step(z, n); });
  EXPECT_EQ(find_minibrot(request)->period % 2, 0U);
}

// Through the right skew, a step across and a step up move the orbit equally far, and at right angles.
TEST(Skew, MakesAFoldedMapConformal) {
  const SearchRequest request = near(ship, "-1.62-0.02i", "1e-5");
  const Landmark found = find_minibrot(request).value();
  ASSERT_GT(found.skew->factor, 1.5);
  const View view = view_toward(found, request.view);
  const auto moved = [&](glm::dvec2 pixels) {
    return orbit_point(ship_step, point_at(view, size, middle_of(size) + pixels, 6), found.period);
  };
  const Exact across = moved({1, 0}), up = moved({0, 1});
  EXPECT_NEAR(across.length() / up.length(), 1, 0.01);
  EXPECT_NEAR((across - up).length() / up.length(), std::sqrt(2), 0.01);

  EXPECT_NEAR(find_skew(request)->factor, found.skew->factor, 0.01);
  EXPECT_NEAR(find_skew(request)->degrees, found.skew->degrees, 1);
  EXPECT_EQ(find_skew(near(quadratic, "i", "1e-9"))->factor, 1);
}

TEST(Skew, IsSetApartFromTurnAndMirroring) {
  const ViewTransform turned(0.6, 0.8, -0.8, 0.6);
  for (const ViewTransform& rigid : {ViewTransform(), turned, upside_down(turned)}) {
    const ViewTransform skewed = with_skew(rigid, {300, -25});
    EXPECT_NEAR(skew_of(skewed).factor, 300, 1e-6);
    EXPECT_NEAR(skew_of(skewed).degrees, -25, 1e-9);
    for (const int column : {0, 1}) EXPECT_LT(length_of(with_skew(skewed, {})[column] - rigid[column]), 1e-9);
  }
}

// Half way down, the picture has the symmetry of a half turn that the place lacked.
TEST(Minibrot, HalfWayDoublesTheShape) {
  const SearchRequest request = near(quadratic, "i", "1e-20");
  const Landmark found = find_minibrot(request).value();
  const View half = view_toward(found, request.view, 0.5);
  EXPECT_NEAR(2 * log2_of(half.span), log2_of(request.view.span) + log2_of(view_toward(found, request.view).span),
              0.02);
  EXPECT_EQ(view_toward(found, request.view, 0).span, request.view.span);
  const auto after_return = [&](PixelPoint pixel) {
    return orbit_point(squared, point_at(half, size, pixel, 6), found.period + 1);
  };
  const Exact corner = after_return({0, 0});
  EXPECT_LT((corner - after_return(far_corner_of(size))).length(), 1e-3 * (corner - after_return({0, 480})).length());
}

TEST(Minibrot, SaysWhyThereIsNone) {
  EXPECT_THROW(find_minibrot(near({}, "0", "1")), BadInput);
  EXPECT_THROW(find_minibrot(near(quadratic, "2+2i", "0.001")), BadInput);
  EXPECT_THROW(find_minibrot(near({.plane = Plane::mandelbrot, .formula = "z^2+c+zprev/2"}, "0", "1")), BadInput);
  EXPECT_THROW(find_minibrot(near({.plane = Plane::mandelbrot, .start = "0.3"}, "0", "1")), BadInput);
  EXPECT_THROW(find_misiurewicz_point(near(quadratic, "-0.1", "0.001")), BadInput);
}

TEST(Minibrot, BlamesALimitThatIsTooLow) {
  const SearchRequest request = near({.plane = Plane::mandelbrot, .iterations = 50}, "i", "1e-100");
  for (const auto find : {find_minibrot, find_misiurewicz_point})
    EXPECT_THAT([&] { find(request); }, testing::ThrowsMessage<BadInput>(testing::HasSubstr("within 50 iterations")));
}

TEST(Minibrot, StopsWhenAsked) {
  const std::stop_source stop;
  stop.request_stop();
  SearchRequest request = near(quadratic, "i", "1e-1000");
  request.stop = stop.get_token();
  EXPECT_FALSE(find_minibrot(request));
  EXPECT_FALSE(find_misiurewicz_point(request));
}

TEST(Misiurewicz, FindsTheKnownOnesWithTheirLeastPeriods) {
  struct Known {
    const char *guess, *span;
    std::complex<double> point;
    u64 preperiod, period;
  };
  for (const auto& [guess, span, point, preperiod, period] :
       {Known{"-1.999+0.001i", "0.1", {-2, 0}, 2, 1}, Known{"0.001+1.001i", "0.1", {0, 1}, 2, 2},
        Known{"1e-202+i", "1e-200", {0, 1}, 2, 2}, Known{"-1.5437", "0.01", {-1.5436890126920764, 0}, 3, 1},
        Known{"-0.101+0.9563i", "0.01", {-0.10109636384562, 0.95628651080914}, 4, 1},
        Known{"-0.775684+0.136467i", "1e-4", {-0.77568377, 0.13646737}, 24, 1}}) {
    const Landmark found = find_misiurewicz_point(near(quadratic, guess, span)).value();
    EXPECT_LT(std::abs(std::complex(found.point.re.to_double(), found.point.im.to_double()) - point), 1e-8) << guess;
    EXPECT_EQ(std::pair(found.preperiod, found.period), std::pair(preperiod, period)) << guess;
    EXPECT_LT(
        (orbit_point(squared, found.point, preperiod + period) - orbit_point(squared, found.point, preperiod)).length(),
        1e-300);
  }
}

TEST(Misiurewicz, AFoldedMapHasThemToo) {
  const Landmark found = find_misiurewicz_point(near(ship, "-1.7625-0.028i", "1e-3")).value();
  const auto miss = [&](u64 from) {
    return (orbit_point(ship_step, found.point, from + found.period) - orbit_point(ship_step, found.point, from))
        .length();
  };
  EXPECT_LT(miss(found.preperiod), 1e-200);
  EXPECT_GT(miss(found.preperiod - 1), 1e-9);
}

}  // namespace
}  // namespace fieldscope::landmark_test
