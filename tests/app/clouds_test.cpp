// Clouds on the command line and in the real window.
#include <gmock/gmock.h>

#include <cstring>

#include "app/window.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

class CloudCommands : public ProgramTest {
 protected:
  // The last `count` numbers of the file.
  std::vector<double> counts_from(Arguments arguments, size_t count) const {
    arguments.insert(arguments.begin(), {"render", "--values=counts.npy"});
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    const std::string bytes = read_file("counts.npy");
    std::vector<double> counts(count);
    if (bytes.size() >= count * sizeof(double))
      std::memcpy(counts.data(), bytes.data() + bytes.size() - count * sizeof(double), count * sizeof(double));
    return counts;
  }
};

TEST_F(CloudCommands, AnAttractorsCIsSetAsAParameterOrAsAJuliaSets) {
  // z/2 + c comes to rest at 2c.
  for (const char* c : {"--set=c=1.25+0.25i", "--julia=1.25+0.25i"}) {
    EXPECT_THAT(counts_from({"--cloud=attractor", "--iterate=z/2 + c", c, "--points=30", "--iterations=7",
                             "--bounds=0,4,0,1", "--size=4x1"},
                            4),
                testing::ElementsAre(0, 0, 210, 0));
  }
}

TEST_F(CloudCommands, APictureOpensAgainAsItsCloud) {
  ASSERT_EQ(fieldscope({"render", "--cloud=Escaping", "--iterations=90, 30, 10", "--points=2e4", "--exposure=1",
                        "--size=64x48", "-o", "a.png"})
                .status,
            0);
  ASSERT_EQ(fieldscope({"render", "a.png", "--size=64x48", "-o", "b.png"}).status, 0);
  EXPECT_EQ(read_png("a.png").pixels, read_png("b.png").pixels);
  const Scene scene = open_file("b.png", {64, 48}).scene.value();
  EXPECT_TRUE(*scene.layers.at(0).as<CloudLayer>() ==
              (CloudLayer{.points = 20'000, .iterations = 90, .green = 30, .blue = 10, .exposure = 1}));
}

TEST_F(CloudCommands, OptionsThatMeanNothingAreRefused) {
  const std::vector<std::pair<Arguments, const char*>> cases{
      {{"--cloud=nebula"}, "escaping"},
      {{"--mandelbrot", "--points=5"}, "--cloud"},
      {{"--mandelbrot", "--iterations=9,8,7"}, "three limits"},
      {{"--cloud=diagram", "--iterations=9,8,7"}, "three limits"},
      {{"--cloud=escaping", "--julia=1"}, "--julia"},
      {{"--cloud=escaping", "--settle=9"}, "--settle"},
      {{"--cloud=escaping", "--iterations=2e9"}, "at most"},
      {{"--cloud=attractor", "--iterate=x' = y; y' ="}, "a value must follow"}};
  for (auto [arguments, words] : cases) {
    arguments.insert(arguments.begin(), {"render", "-o", "never.png"});
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments.back();
    EXPECT_THAT(outcome.output, testing::HasSubstr(words));
  }
}

class CloudsInTheWindow : public WindowTest {};

INSTANTIATE_TEST_SUITE_P(, CloudsInTheWindow, testing::Values("cpu", "cuda"),
                         [](const auto& test) { return test.param; });

TEST_P(CloudsInTheWindow, TheMenuAddsAnAttractorInViewWithItsSliders) {
  open_wide({"--plot=y = 9", "--center=50,50", "--span=1"});
  choose("258 85", "113 424");  // Add, Strange attractor.
  click("895 404");             // Invert.
  const Scene scene = saved_scene();
  const std::vector clouds = layers_of<CloudLayer>(scene);
  ASSERT_EQ(clouds.size(), 1U);
  EXPECT_EQ(clouds[0]->formula, "x' = sin(a y) - cos(b x)\ny' = sin(c x) - cos(d y)");
  EXPECT_TRUE(clouds[0]->inverted);
  EXPECT_EQ(parameter_value(scene, "c").to_double(), 2.4);
  EXPECT_NEAR(scene.view.center.re.to_double(), 0, 0.5);
  EXPECT_NEAR(scene.view.span.to_double(), 5, 1);
}

}  // namespace
}  // namespace fieldscope
