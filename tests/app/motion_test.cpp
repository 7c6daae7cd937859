#include "app/common/motion.h"

#include <gtest/gtest.h>

#include "app/viewer/timings.h"

namespace fieldscope {
namespace {

constexpr Size size{800, 600};

View played_out(Motion& motion, View view, double frame_seconds) {
  while (motion.is_moving()) view = motion.advance(view, size, frame_seconds);
  return view;
}

TEST(Motion, AZoomEndsInTheSamePlaceAtAnyFrameRateAndDepth) {
  const View start{.center = DecimalComplex::parse("0.25+1i"), .span = Decimal::parse("8e-500")};
  const PixelPoint anchor{123, 456};
  for (const double frame_seconds : {0.001, 0.016, 0.25}) {
    Motion motion;
    motion.zoom(1, anchor);
    motion.zoom(2, anchor);
    const View end = played_out(motion, start, frame_seconds);
    EXPECT_NEAR(log2_span(start) - log2_span(end), 3, 1e-8);
    const PixelPoint still = pixel_of(end, size, point_at(start, size, anchor, 6));
    EXPECT_NEAR(still.x, anchor.x, 0.01);
    EXPECT_NEAR(still.y, anchor.y, 0.01);
  }
}

TEST(Motion, AFullTurnInStepsIsExactlyUpright) {
  Motion motion;
  View view;
  for (int step = 0; step < 72; ++step) {
    motion.rotate(5);
    view = motion.advance(view, size, 0.013);
  }
  EXPECT_EQ(played_out(motion, view, 0.013).rotation_degrees, 0);
}

TEST(Motion, AFlightLandsExactlyUnlessAStepEndsIt) {
  const View target{.center = DecimalComplex::parse("-1.75"), .span = Decimal::parse("1e-40")};
  Motion motion;
  motion.fly({}, target);
  EXPECT_EQ(played_out(motion, {}, 0.1), target);
  motion.fly({}, target);
  motion.pan(10, 0);
  EXPECT_EQ(played_out(motion, {}, 0.1).span, View().span);
}

TEST(Timings, GivesQuantilesAndShares) {
  Timings timings;
  for (int ms = 100; ms >= 1; --ms) timings.add(ms);
  EXPECT_EQ(timings.quantile(0.5), 50);
  EXPECT_EQ(timings.quantile(0.99), 99);
  EXPECT_EQ(timings.quantile(1), 100);
  EXPECT_DOUBLE_EQ(timings.share_within(16), 0.16);
}

}  // namespace
}  // namespace fieldscope
