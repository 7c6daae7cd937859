#include <gmock/gmock.h>

#include <csignal>
#include <regex>

#include "app/program.h"
#include "core/base/platform.h"
#include "core/files/open_file.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Export : public ProgramTest {
 protected:
  // 40 frames.
  static Arguments zoom(const Arguments& more) {
    Arguments arguments{"video",       "--backend=cpu", "--mandelbrot", "--center=0,1",
                        "--span=1e-2", "--size=48x32",  "--seconds=2",  "--fps=20"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }

  void succeed(const Arguments& arguments) const {
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
  }

  void refuse(const Arguments& arguments, const std::string& cause) const {
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }

  static std::map<std::string, std::string> files_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::directory_iterator(folder)) files[entry.path().filename()] = read_file(entry);
    return files;
  }
};

TEST_F(Export, APosterInSeveralBandsDecodesAndOpensAsItsScene) {
  succeed({"render", "--backend=cpu", "--plot=y<0", "--no-axes", "--no-grid", "--size=65536x300", "-o", "wide.png"});
  const Picture picture = read_png("wide.png");
  ASSERT_EQ(picture.size, (Size{65536, 300}));
  EXPECT_NE(picture.at(0, 100), picture.at(0, 200));
  for (int y = 0; y < 300; ++y) EXPECT_EQ(picture.at(65535, y), picture.at(0, y < 140 ? 0 : y > 160 ? 200 : y)) << y;
  EXPECT_EQ(std::get<PlotLayer>(open_file("wide.png", picture.size).scene.value().layers.at(0).content).formula, "y<0");
}

TEST_F(Export, AnInterruptedPosterLeavesTheOldFileAndNoDraft) {
  OutputFile("poster.png").write({"old"});
  Process poster(program_with({"render", "--backend=cpu", "--size=65536x65536", "-o", "poster.png"}),
                 log_path("poster"));
  ASSERT_TRUE(eventually([&] {
    std::error_code gone;
    const auto is_draft = [&](const auto& entry) {
      return entry.path().extension() == ".part" && entry.file_size(gone) > 0 && !gone;
    };
    return std::any_of(fs::directory_iterator("."), {}, is_draft);
  }));
  kill(poster.id(), SIGINT);
  EXPECT_EQ(poster.wait(), 1);
  EXPECT_THAT(files_in("."), testing::ElementsAre(testing::Pair("poster.png", "old")));
}

TEST_F(Export, ThePartsOfAVideoEqualTheWhole) {
  succeed(zoom({"-o", "whole"}));
  for (const char* part : {"--frames=27:999", "--frames=:13", "--frames=13:27"}) succeed(zoom({part, "-o", "parts/"}));
  EXPECT_EQ(files_in("whole").size(), 41U);
  EXPECT_TRUE(files_in("whole") == files_in("parts"));
  EXPECT_EQ(open_file("whole/frame-000039.png", {48, 32}).scene.value().view.span, Decimal::parse("1e-2"));
}

TEST_F(Export, AJobResumesButNeverMixesWithAnother) {
  succeed(zoom({"--frames=0:15", "-o", "frames"}));
  const auto before = files_in("frames");
  refuse(zoom({"--rotate=1", "-o", "frames"}), "different video");
  EXPECT_TRUE(files_in("frames") == before);
  succeed(zoom({"-o", "frames", "--stats=stats.json"}));
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "25");
}

TEST_F(Export, AJobFromFormatOneResumesWithItsOwnDefaults) {
  const Arguments flight{"video",        "--backend=cpu", "--preset=newton", "--sweep=view.span=3:1",
                         "--size=16x16", "--seconds=1",   "--fps=6",         "--output=frames"};
  const auto with = [&](const Arguments& more) {
    Arguments arguments = flight;
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  };
  succeed(with({"--frames=0:2"}));
  const std::string job = read_file("frames/fieldscope-job.txt");
  OutputFile("frames/fieldscope-job.txt").write({std::regex_replace(job, std::regex("version = \\d+"), "version = 1")});
  refuse(with({"--rotate=1"}), "different video");
  succeed(with({"--stats=stats.json"}));
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "4");
  const Scene last = open_file("frames/frame-000005.png", {16, 16}).scene.value();
  EXPECT_TRUE(std::get<FractalLayer>(last.layers.at(0).content).colouring.rainbow_basins);
}

TEST_F(Export, AComplexParameterIsSwept) {
  succeed({"video", "--backend=cpu", "--iterate=z^2+a c", "--sweep=a=1:1+2i", "--size=16x16", "--seconds=1", "--fps=3",
           "-o", "sweep"});
  EXPECT_EQ(open_file("sweep/frame-000001.png", {16, 16}).scene.value().parameters.at(0).imaginary,
            Decimal::parse("1"));
}

TEST_F(Export, ClipsFromOverlappingPartsJoinIntoOneMp4) {
  const std::string name = "-it's $(a) #1.mp4";
  for (const char* part : {"--frames=5:20", "--frames=12:31"}) succeed(zoom({part, "--output=" + name}));
  EXPECT_FALSE(fs::exists(name));
  succeed(zoom({"--output=" + name, "--stats=stats.json"}));
  EXPECT_LT(std::stoi(read_stats("stats.json")["frames_drawn"]), 26);
  EXPECT_FALSE(fs::exists(name + ".parts"));

  succeed(zoom({"-o", "frames"}));
  const Outcome decoded =
      run({library_folder() / "../bin/ffmpeg", "-i", "file:" + name, "-start_number", "0", "%d.png"});
  ASSERT_EQ(decoded.status, 0) << decoded.output;
  EXPECT_THAT(decoded.output, HasSubstr("Duration: 00:00:02.00"));
  EXPECT_FALSE(fs::exists("40.png"));
  for (const int number : {10, 19, 20, 31, 39}) {
    const Picture got = read_png(std::to_string(number) + ".png");
    const Picture wanted = read_png("frames/frame-0000" + std::to_string(number) + ".png");
    double error = 0;
    for (size_t at = 0; at < got.pixels.size(); ++at) error += std::abs(got.pixels[at].g - wanted.pixels.at(at).g);
    EXPECT_LT(error / double(got.pixels.size()), 6) << number;
  }
}

TEST_F(Export, SweptFramesAreKeyframesForAFlight) {
  const auto c_of = [](const char* path) {
    return std::get<FractalLayer>(open_file(path, {16, 16}).scene.value().layers.at(0).content).c.text();
  };
  succeed({"video", "--backend=cpu", "--julia=0", "--sweep= c = 1 : 2i", "--size=16x16", "--seconds=1", "--fps=5", "-o",
           "sweep"});
  EXPECT_EQ(c_of("sweep/frame-000001.png"), "0.75+0.5i");
  succeed({"video", "--backend=cpu", "sweep/frame-000000.png", "--keyframe=sweep/frame-000002.png", "--size=16x16",
           "--seconds=1", "--fps=3", "-o", "flight"});
  EXPECT_EQ(c_of("flight/frame-000001.png"), "0.75+0.5i");
  succeed({"video", "--backend=cpu", "--julia=0", "--sweep=layer.1.c=1:2i", "--size=16x16", "--seconds=1", "--fps=5",
           "-o", "by-path"});
  EXPECT_EQ(c_of("by-path/frame-000001.png"), "0.75+0.5i");
}

TEST_F(Export, BadVideosAreRefusedByCauseAndLeaveNothing) {
  refuse(zoom({}), "nothing to write");
  refuse(zoom({"-o", "a.avi"}), "'.avi'");
  refuse(zoom({"--frames=40:50", "-o", "a"}), "from 0 to 39");
  refuse(zoom({"--frames=5:5", "-o", "a"}), "B must be larger");
  refuse(zoom({"--sweep=layer.1.bailout=0:4", "-o", "a"}), "layer.1.bailout");
  refuse(zoom({"--sweep=view.span=1:0", "-o", "a"}), "above zero");
  refuse(zoom({"--sweep=q=0:1", "-o", "a"}), "no 'q' to sweep");
  refuse(zoom({"--device=1", "-o", "a"}), "conflict");
  refuse({"video", "--backend=cpu", "--mandelbrot", "-o", "a"}, "nowhere to zoom");
  refuse({"video", "--backend=cpu", "--span=1e-3", "--size=33x32", "-o", "a.mp4"}, "even");
  EXPECT_TRUE(fs::is_empty("."));
}

}  // namespace
}  // namespace fieldscope
