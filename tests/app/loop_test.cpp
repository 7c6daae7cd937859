// GIF and WebM files, decoded again and compared with pictures that are drawn on their own.
#include <gmock/gmock.h>

#include <format>

#include "app/window.h"
#include "core/base/platform.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

// The frames of a video file, as another program reads them.
std::vector<Picture> decoded_frames(const std::string& name) {
  const std::filesystem::path folder = name + "-decoded";
  std::filesystem::create_directory(folder);
  Process ffmpeg({library_folder() / "../bin/ffmpeg", "-i", "file:" + name, "-fps_mode", "passthrough", "-pix_fmt",
                  "rgb24", "-start_number", "0", "file:" + folder.string() + "/%d.png"},
                 name + ".log");
  EXPECT_EQ(ffmpeg.wait(), 0) << read_file(name + ".log");
  std::vector<Picture> frames;
  while (exists(folder / std::format("{}.png", frames.size())))
    frames.push_back(read_png(folder / std::format("{}.png", frames.size())));
  return frames;
}

double mean_error(const Picture& one, const Picture& other) {
  double sum = 0;
  for (size_t at = 0; at < one.pixels.size(); ++at) {
    const Rgba a = one.pixels[at], b = other.pixels.at(at);
    sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
  }
  return sum / 3 / double(one.pixels.size());
}

class Loops : public ProgramTest, public testing::WithParamInterface<const char*> {
 protected:
  static std::string name() { return std::string("it's a.") + GetParam(); }

  void draw(const char* command, Arguments arguments) const {
    arguments.insert(arguments.begin(),
                     {command, "--backend=cpu", "--plot=y < 2sin(x + a)", "--size=63x41", "--span=6", "--no-axes"});
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
  }

  // Each frame must be nearest to the picture of its own value, and near it.
  void expect_frames(const std::vector<std::string>& values) const {
    std::map<std::string, Picture> pictures;
    for (const std::string& value : values) {
      if (pictures.contains(value)) continue;
      draw("render", {"--set=a=" + value, "-o", "still.png"});
      pictures[value] = read_png("still.png");
    }
    const std::vector<Picture> frames = decoded_frames(name());
    ASSERT_EQ(frames.size(), values.size());
    for (size_t at = 0; at < frames.size(); ++at) {
      const auto error = [&](const auto& picture) { return mean_error(frames[at], picture.second); };
      const auto nearest = std::ranges::min_element(pictures, {}, error);
      EXPECT_EQ(nearest->first, values[at]) << at;
      EXPECT_LT(error(*nearest), name().ends_with("gif") ? 0.5 : 4) << at;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Loops, testing::Values("gif", "WebM"), [](const auto& test) { return test.param; });

TEST_P(Loops, AWholePeriodLeavesOutItsEnd) {
  draw("video", {"--sweep=a=0:2pi", "--seconds=1", "--fps=4", "-o", name()});
  expect_frames({"0", "pi/2", "pi", "3pi/2"});
  EXPECT_THAT(read_file(name() + ".log"), HasSubstr("Duration: 00:00:01.00"));
  // The block that makes a GIF repeat, with a count of 0 for ever.
  EXPECT_EQ(read_file(name()).find(std::string("NETSCAPE2.0\3\1\0\0", 15)) != std::string::npos,
            name().ends_with("gif"));
}

TEST_P(Loops, AnyOtherSweepReachesItsEnd) {
  draw("video", {"--sweep=a=0:3", "--seconds=1", "--fps=4", "-o", name()});
  expect_frames({"0", "1", "2", "3"});
}

TEST_P(Loops, ThereAndBackHasEachEndOnceAndResumesFromParts) {
  const auto make = [&](const char* option) {
    draw("video", {"--sweep=a=0:3", "--there-and-back", "--seconds=1", "--fps=5", option, "-o", name()});
  };
  make("--frames=2:5");
  make("--stats=stats.json");
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "3");
  EXPECT_FALSE(std::filesystem::exists(name() + ".parts"));
  expect_frames({"0", "1", "2", "3", "2", "1"});
}

using Gifs = ProgramTest;

TEST_F(Gifs, KeepAFractalsColoursAndTheirOwnUsualRate) {
  for (const char* output : {"a.gif", "frames"}) {
    Arguments arguments{"video",        "--backend=cpu", "--julia=0", "--sweep=c=-0.8+0.156i:0.3i",
                        "--size=96x64", "--seconds=0.2", "-o",        output};
    if (output == std::string("frames")) arguments.emplace_back("--fps=25");
    ASSERT_EQ(fieldscope(arguments).status, 0);
  }
  const std::vector<Picture> frames = decoded_frames("a.gif");
  ASSERT_EQ(frames.size(), 5U);
  for (size_t at = 0; at < frames.size(); ++at)
    EXPECT_LT(mean_error(frames[at], read_png(std::format("frames/frame-{:06}.png", at))), 2.5) << at;
}

TEST_F(Gifs, RefuseARateThatBrowsersWouldSlowDown) {
  const Outcome outcome = fieldscope({"video", "--backend=cpu", "--span=1e-3", "--fps=60", "-o", "a.gif"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.output, HasSubstr("at most 50 frames a second"));
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

class LoopExport : public WindowTest {};
INSTANTIATE_TEST_SUITE_P(, LoopExport, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(LoopExport, TheDialogMakesAGifThereAndBack) {
  open_wide({"--plot=y < a", "--samples=1"});
  input_and_rest("key ctrl+e");
  click("993 79");  // Sweep.
  enter("1000 191", "0.24");
  click("920 247");  // There and back.
  enter("1000 303", "48x32");
  click("1020 387");  // GIF, which also sets the rate.
  click("950 504");
  ASSERT_TRUE(eventually([] { return std::filesystem::exists("fieldscope.gif"); }));
  const std::vector<Picture> frames = decoded_frames("fieldscope.gif");
  ASSERT_EQ(frames.size(), 6U);
  EXPECT_LT(mean_error(frames[1], frames[5]), 0.2);
  EXPECT_GT(mean_error(frames[0], frames[5]), 2);
}

}  // namespace
}  // namespace fieldscope
