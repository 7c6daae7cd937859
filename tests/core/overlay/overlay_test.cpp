#include <gmock/gmock.h>

#include <random>

#include "core/overlay/axes.h"
#include "core/render/theme.h"
#include "support/backend_test.h"

namespace fieldscope {
namespace {

using testing::ElementsAre;

std::vector<std::string> texts_of(const Ticks& ticks) {
  std::vector<std::string> texts;
  texts.reserve(ticks.labels.size());
  for (const Ticks::Label& label : ticks.labels) texts.push_back(label.text);
  return texts;
}

View view_at(const std::string& centre, const std::string& span, double degrees = 0) {
  return {.center = DecimalComplex::parse(centre), .span = Decimal::parse(span), .rotation_degrees = degrees};
}

TEST(Ticks, AreRoundValuesAtTheirPlaces) {
  const Ticks ticks = make_ticks(Decimal::parse("0.1"), -2, 40, 100);
  EXPECT_THAT(texts_of(ticks), ElementsAre("−0.5", "0", "0.5", "1"));
  EXPECT_NEAR(ticks.labels[2].place, 40, 1e-9);
  EXPECT_NEAR(ticks.zero, -10, 1e-9);
  EXPECT_EQ(ticks.legend, "");
  EXPECT_THAT(texts_of(make_ticks({}, -32, 60, 150)), ElementsAre("−1e−30", "0", "1e−30"));
  EXPECT_THAT(texts_of(make_ticks(Decimal::parse("2e12"), 10, 40, 60)), ElementsAre("1.5e12", "2e12", "2.5e12"));
}

TEST(Ticks, CountPast32Bits) {
  // Cut to 32 bits, these would be short enough to be named by value.
  EXPECT_THAT(texts_of(make_ticks(Decimal::parse("4295000001"), -2, 100, 110)), ElementsAre("0", "+1", "+2"));
}

TEST(Ticks, BecomeOffsetsWhereValuesWouldBeLong) {
  const Ticks ticks = make_ticks(Decimal::parse("0.59999999999985"), -15, 60, 120);
  EXPECT_THAT(texts_of(ticks), ElementsAre("−2", "−1"));
  EXPECT_EQ(ticks.legend, "0.6 + tick × 1e−13");

  const Ticks deep = make_ticks(Decimal::parse("-0." + std::string(99'990, '7') + "1234567890123"), -100'002, 60, 100);
  EXPECT_EQ(deep.legend, "−0.77777777…34568 + tick × 1e−100000");
  EXPECT_THAT(texts_of(deep), ElementsAre("+109", "+110"));
  EXPECT_NEAR(deep.labels[1].place, 12.3, 1e-6);
}

TEST(Labels, AreShortWholeAndApartInAnyView) {
  std::mt19937 random(3);
  const auto below = [&](int count) { return int(random() % count); };
  for (const float scale : {1.0F, 1.5F}) {
    Font font(scale);
    for (int trial = 0; trial < 300; ++trial) {
      const std::string exponent = "e" + std::to_string(trial % 3 == 0 ? 20 - below(400) : 3 - below(8));
      const std::string centre =
          trial % 2 == 0 ? std::to_string(below(9) - 4) + exponent + ",0" : "-0.743643887037,123.456";
      View view = view_at(centre, std::to_string(1 + below(30)) + exponent, trial % 5 < 2 ? below(24) * 15 : 0);
      if (trial % 7 == 0) view.width = Decimal::parse(std::to_string(1 + below(3000)) + exponent);
      const Size size{1 + below(1200), 1 + below(900)};
      const std::vector<PlacedLabel> labels = place_labels(make_axes(view, size, scale), size, scale, font, {});
      EXPECT_TRUE(labels.size() >= 3 || std::min(size.width, size.height) < 500) << trial;
      for (size_t i = 0; i < labels.size(); ++i) {
        ASSERT_TRUE(labels[i].box.lies_within(size)) << trial;
        ASSERT_LT(labels[i].box.width, 100 * scale) << labels[i].text;
        for (size_t j = 0; j < i; ++j) ASSERT_FALSE(labels[i].box.overlaps(labels[j].box)) << trial;
      }
    }
  }
}

TEST(Labels, LieOnTheLinesThatTheyNameInATurnedView) {
  const View view = view_at("40,-25", "6", 30);
  const Size size{800, 600};
  Font font(1);
  const std::vector<PlacedLabel> labels = place_labels(make_axes(view, size, 1), size, 1, font, {});
  EXPECT_GT(labels.size(), 8U);
  for (const auto& [box, text] : labels) {
    const DecimalComplex point = point_at(view, size, {box.x + box.width / 2.0, box.y + box.height / 2.0});
    EXPECT_NEAR((text[0] == 'x' ? point.re : point.im).to_double(), Decimal::parse(text.substr(3)).to_double(), 0.01)
        << text;
  }
}

FS_BACKEND_SUITE(Overlays);

TEST_P(Overlays, LinesLieWhereCoordinatesAreRound) {
  const Size size{400, 400};
  const Scene scene{.view = view_at("0.305,0.005", "4"), .theme = Theme::light, .axes = true, .grid = true};
  const std::vector<Rgba> picture = render_picture(scene, size);
  const auto darkness = [&](int x, int y) {
    return theme_colours(Theme::light).background.g - picture[y * size.width + x].g;
  };
  // x = 0 is column 169, and every 50th is a major line; row 45 is on no line.
  EXPECT_GT(darkness(169, 25), 150);
  EXPECT_THAT((std::vector{darkness(268, 45), darkness(270, 45), darkness(274, 45)}), testing::Each(0));
  EXPECT_GT(darkness(269, 45), 2 * darkness(279, 45));
  EXPECT_GT(darkness(279, 45), 5);
  EXPECT_GT(darkness(45, 200), 150);

  int label_ink = 0;
  for (int y = 208; y < 222; ++y) {
    for (int x = 264; x < 275; ++x) label_ink += darkness(x, y) > 100 ? 1 : 0;
  }
  EXPECT_GT(label_ink, 6);
}

TEST_P(Overlays, KeptLabelsGiveTheSamePictureAsFreshOnes) {
  const Size size{320, 240};
  Scene scene{.view = view_at("0", "4", 20), .axes = true, .grid = true};
  Renderer renderer(backend());
  for (int step = 0; step < 6; ++step) {
    scene.view = zoomed(panned(scene.view, size, {30, 10}), size, {100, 100}, step == 4 ? 1e12 : 1.5);
    scene.theme = step < 2 ? Theme::dark : Theme::light;
    RenderOptions how = options();
    how.display_scale = step < 3 ? 1 : 2;
    renderer.show(scene, size, how);
    EXPECT_TRUE(renderer.picture() == render_picture(scene, size, how)) << step;
  }
}

}  // namespace
}  // namespace fieldscope
