#include "core/scene/view.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/error.h"

namespace fieldscope::view_test {
namespace {

constexpr Size size{200, 100};

View view_at(const char* center, const char* span, double degrees = 0) {
  return {.center = DecimalComplex::parse(center), .span = Decimal::parse(span), .rotation_degrees = degrees};
}

void expect_at(PixelPoint got, double x, double y) {
  EXPECT_NEAR(got.x, x, 1e-3);
  EXPECT_NEAR(got.y, y, 1e-3);
}

TEST(View, FollowsThePixelFormula) {
  // 50 pixels right of the centre is 1 along the real axis, turned a quarter anticlockwise.
  EXPECT_EQ(point_at(view_at("1+2i", "2", 90), size, {150, 50}).text(), "1+3i");
  EXPECT_EQ(point_at(view_at("1+2i", "2"), size, {0, 0}).text(), "-1+3i");
}

TEST(View, BoundsAreExactAndNeedNotBeSquare) {
  const auto number = Decimal::parse;
  const View view = view_from_bounds(number("0.5999999995"), number("0.6000000005"), number("-1"), number("3"));
  EXPECT_EQ(view.center.text(), "0.6+1i");
  EXPECT_EQ(view.width->text(), "1e-9");
  expect_at(pixel_of(view, size, DecimalComplex::parse("0.6000000005,-1")), 200, 100);
  EXPECT_THROW(view_from_bounds(number("1"), number("1"), number("0"), number("1")), BadInput);
}

TEST(View, ZoomKeepsThePointUnderThePointerAtAnyDepth) {
  View view = view_at("-0.7+0.3i", "1e-1000", 30);
  const DecimalComplex anchored = point_at(view, size, {31, 77}, 12);
  const View before = view;
  view = zoomed(view, size, {31, 77}, 8);
  expect_at(pixel_of(view, size, anchored), 31, 77);
  EXPECT_EQ(view.span.text(), "1.25e-1001");
  expect_at(pixel_map(before, size, view, size)({32, 77}), 39, 77);
  expect_at(pixel_of(panned(view, size, {10, -5}), size, anchored), 41, 72);
}

TEST(View, ZoomStopsAtTheLimitsAndComesBack) {
  const View deepest = zoomed(view_at("0", "2e-100000"), size, {100, 50}, 1000);
  EXPECT_NO_THROW(validate(deepest));
  EXPECT_NE(zoomed(deepest, size, {100, 50}, 0.5).span, deepest.span);
  EXPECT_THROW(validate(view_at("0", "1e-100001")), BadInput);
  EXPECT_THROW(validate(view_at("0", "0")), BadInput);
}

TEST(View, ABoxFillsTheWindow) {
  const View view = zoomed_to_box(view_at("0", "2"), size, {100, 50}, {150, 40});
  EXPECT_EQ(view.center.text(), "0.5+0.1i");
  EXPECT_EQ(view.span.text(), "0.5");
}

TEST(View, AFlightNeverLosesSightOfItsNearerEnd) {
  const View from = view_at("0.25+0.5i", "1e-400");
  const View to = view_at("-1.5", "1e-30");
  for (int step = 0; step <= 500; ++step) {
    const View view = flight_view(from, to, step / 500.0);
    const auto distance = [&](const View& end) {
      const PixelPoint place = pixel_of(view, size, end.center);
      return std::hypot(place.x - 100, place.y - 50);
    };
    EXPECT_LT(std::min(distance(from), distance(to)), 75) << step;
  }
}

}  // namespace
}  // namespace fieldscope::view_test
