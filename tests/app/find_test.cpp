#include <gmock/gmock.h>

#include "app/program.h"
#include "core/files/open_file.h"
#include "core/scene/skew.h"

namespace fieldscope::find_test {
namespace {

using testing::HasSubstr;

class Find : public ProgramTest {
 protected:
  static Scene scene_in(const char* file) { return open_file(file, {64, 48}).scene.value(); }
};

TEST_F(Find, PrintsThePlaceAndSavesIt) {
  const Outcome outcome =
      fieldscope({"find", "--mandelbrot", "--span=3", "--near=-1.76,0.002", "--stop-at=1/2", "-o", "half.toml"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_THAT(outcome.output, HasSubstr("Minibrot of period 3, at a depth of 0.019\n--center=-1.75487766624669276"));
  EXPECT_NEAR(scene_in("half.toml").view.span.to_double(), std::sqrt(3 * 4.5 * 0.0190355), 1e-3);
  EXPECT_THAT(fieldscope({"find", "--mandelbrot", "--center=0.001,1", "--span=0.1", "--find=Misiurewicz"}).output,
              HasSubstr("preperiod 2 and period 2\n--center=0,1 --span=0.1\n"));
}

TEST_F(Find, APictureKeepsItsSkewRaysAndLock) {
  const Outcome outcome = fieldscope({"render", "--backend=cpu", "--size=64x48", "--mandelbrot", "--skew=3,30",
                                      "--rays=1/3, 2/3", "--lock-colours", "-o", "a.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  const Scene scene = scene_in("a.png");
  EXPECT_NEAR(skew_of(scene.view.transform).factor, 3, 1e-9);
  EXPECT_NEAR(skew_of(scene.view.transform).degrees, 30, 1e-9);
  EXPECT_THAT(scene.layers[0].as<FractalLayer>()->rays, testing::ElementsAre("1/3", "2/3"));
  EXPECT_TRUE(scene.layers[0].as<FractalLayer>()->colouring.fit);
}

TEST_F(Find, SaysWhatIsWrong) {
  for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, const char*>>{
           {{"find", "--julia=i"}, "Mandelbrot plane"},
           {{"find", "--plot=y=x"}, "no fractal"},
           {{"find", "--mandelbrot", "--near=9,9"}, "outside the view"},
           {{"find", "--mandelbrot", "--find=misiurewicz", "--stop-at=0.5"}, "needs --find minibrot"},
           {{"find", "--mandelbrot", "--skew=2"}, "FACTOR,DEGREES"},
           {{"find", "--mandelbrot", "--rays=1/0"}, "not an angle"},
           {{"find", "--mandelbrot", "--shade=trap", "--cycle-length=9"}, "needs --shade smooth"}}) {
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace fieldscope::find_test
