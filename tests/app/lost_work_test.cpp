// Commands must not cost the user a file: not by overwriting, by a signal, or by trusting a damaged part.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "app/program.h"
#include "core/base/platform.h"
#include "core/files/open_file.h"
#include "core/io/formats.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class LostWork : public ProgramTest {
 protected:
  static Arguments joined(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
  }
  static Arguments render(const Arguments& more) { return joined({"render", "--backend=cpu", "--size=8x6"}, more); }
  // 40 frames.
  static Arguments zoom(const Arguments& more) {
    return joined({"video", "--backend=cpu", "--span=1e-2", "--size=48x32", "--seconds=2", "--fps=20"}, more);
  }

  std::string output_of(const Arguments& arguments, int status = 0) const {
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.output;
    return outcome.output;
  }

  static std::string ffmpeg() { return library_folder() / "../bin/ffmpeg"; }

  // Through a script that runs `lines` before the real ffmpeg.
  Outcome with_ffmpeg(const std::string& lines, const Arguments& arguments) const {
    std::ofstream("ffmpeg") << "#!/bin/sh\n" << lines << "\nexec '" << ffmpeg() << "' \"$@\"\n";
    fs::permissions("ffmpeg", fs::perms::owner_all);
    return run(joined({"env", "FIELDSCOPE_FFMPEG=./ffmpeg"}, program_with(arguments)));
  }

  static bool has_draft(const char* folder = ".") {
    std::error_code gone;
    return std::any_of(fs::directory_iterator(folder, gone), {}, [&](const fs::directory_entry& entry) {
      return is_draft(entry) && entry.file_size(gone) > 0 && !gone;
    });
  }

  static void overwrite_middle(const fs::path& path) {
    std::string bytes = read_file(path);
    OutputFile(path).write({bytes.replace(bytes.size() * 2 / 3, 64, 64, '\0')});
  }
};

TEST_F(LostWork, AnOutputMayNotNameAnInputOrAnotherOutput) {
  std::ofstream("a.toml") << "view.span = 1";
  std::ofstream("b.toml") << "view.span = 2";
  std::ofstream("red.map") << "255 0 0";
  write_png(OutputFile("moon.png"), std::vector<Rgba>(6), {3, 2});
  std::ofstream("moon.toml") << "layer.kind = 'image'\nimage.file = 'moon.png'";
  fs::create_symlink("moon.png", "soft.png");
  fs::create_hard_link("moon.png", "hard.png");
  fs::create_symlink("new.png", "dangling.json");
  fs::create_symlink("b.toml", "b.mp4");
  const std::string moon = read_file("moon.png");
  for (const Arguments& arguments :
       {render({"a.toml", "--stats=./a.toml"}), render({"moon.png", "-o", "soft.png"}),
        render({"--image=moon.png", "-o", "hard.png"}), render({"moon.toml", "-o", "moon.png"}),
        render({"--palette=red.map:red", "--values=red.map"}), Arguments{"moon.toml", "--screenshot=moon.png"},
        zoom({"--keyframe=a.toml", "--keyframe=b.toml", "--stats=b.toml"}), zoom({"b.toml", "-o", "b.mp4"})}) {
    EXPECT_THAT(output_of(arguments, 2), HasSubstr("which is an input"));
  }
  for (const Arguments& arguments :
       {render({"-o", "new.png", "--stats=dangling.json"}), zoom({"-o", "a.MP4", "--stats=a.MP4"}),
        zoom({"-o", "new/", "--stats=new"}), zoom({"-o", ".", "--stats=frame-000003.png"})}) {
    EXPECT_THAT(output_of(arguments, 2), HasSubstr("two outputs"));
  }
  EXPECT_EQ(read_file("moon.png"), moon);
  EXPECT_EQ(read_file("b.toml"), "view.span = 2");
}

TEST_F(LostWork, OverwritingKeepsAFilesModeAndItsLinks) {
  for (const auto mode : {fs::perms(0600), fs::perms(0775)}) {
    for (const char* name : {"a.png", "a.mp4"}) {
      std::ofstream(name) << "old";
      fs::permissions(name, mode);
    }
    output_of(render({"-o", "a.png"}));
    output_of(zoom({"-o", "a.mp4"}));
    EXPECT_EQ(fs::status("a.png").permissions(), mode);
    EXPECT_EQ(fs::status("a.mp4").permissions(), mode);
  }
  fs::create_symlink("new.png", "link.png");
  output_of(render({"-o", "link.png"}));
  EXPECT_EQ(read_file("new.png"), read_file("a.png"));
}

TEST_F(LostWork, NoSignalThatCanBeCaughtLeavesADraft) {
  for (const std::vector<int>& signals : {std::vector{SIGHUP}, {SIGTERM}, {SIGUSR1}, {SIGALRM}, {SIGINT, SIGTERM}}) {
    // The tests may themselves run under nohup.
    Process poster(joined({"env", "--default-signal"},
                          program_with({"render", "--backend=cpu", "--plot=y<0", "--size=8000x65536", "-o", "a.png"})),
                   log_path("poster"));
    ASSERT_TRUE(eventually([] { return has_draft(); }));
    for (const int signal : signals) kill(poster.id(), signal);
    EXPECT_NE(poster.wait(), 0);
    EXPECT_TRUE(fs::is_empty(".")) << signals[0];
  }
  Process video(
      program_with({"video", "--backend=cpu", "--span=1e-2", "--size=320x240", "--seconds=600", "-o", "a.mp4"}),
      log_path("video"));
  ASSERT_TRUE(eventually([] { return has_draft("a.mp4.parts"); }));
  kill(video.id(), SIGUSR2);
  EXPECT_EQ(video.wait(), -1);
  EXPECT_FALSE(has_draft("a.mp4.parts"));
}

TEST_F(LostWork, DamagedFramesAreDrawnAgain) {
  output_of(zoom({"-o", "a"}));
  const std::vector<fs::path> frames{"a/frame-000003.png", "a/frame-000010.png", "a/frame-000020.png",
                                     "a/frame-000039.png"};
  std::vector<std::string> whole(frames.size());
  std::ranges::transform(frames, whole.begin(), read_file);
  fs::resize_file(frames[0], 0);
  fs::resize_file(frames[1], whole[1].size() - 5);
  overwrite_middle(frames[2]);
  output_of(render({"-o", frames[3]}));
  EXPECT_THAT(output_of(zoom({"-o", "a", "--stats=stats.json"})),
              HasSubstr("frame-000003.png and 3 more were damaged"));
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "4");
  for (size_t index = 0; index < frames.size(); ++index) EXPECT_TRUE(read_file(frames[index]) == whole[index]) << index;
}

TEST_F(LostWork, DamagedClipsAreDrawnAgain) {
  for (const char* name : {"whole.mp4", "a.mp4"}) {
    for (const char* part : {"0:8", "8:16", "16:24", "24:30", "30:40"}) output_of(zoom({"--frames", part, "-o", name}));
  }
  output_of(zoom({"-o", "whole.mp4"}));
  const fs::path parts = "a.mp4.parts";
  fs::resize_file(parts / "clip-000008-000016.mp4", 1000);
  fs::copy_file(parts / "clip-000000-000008.mp4", parts / "clip-000024-000030.mp4",
                fs::copy_options::overwrite_existing);
  std::string clip = read_file(parts / "clip-000000-000008.mp4");
  OutputFile(parts / "clip-000000-000008.mp4").write({clip.replace(clip.find("moov") - 300, 200, 200, '\0')});
  // Without its checksum, a whole clip is still kept.
  fs::resize_file(parts / "clip-000030-000040.mp4", fs::file_size(parts / "clip-000030-000040.mp4") - 24);
  std::ofstream(parts / "notes.txt") << "mine";
  EXPECT_THAT(output_of(zoom({"-o", "a.mp4", "--stats=stats.json"})), HasSubstr("and 2 more were damaged"));
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "22");
  EXPECT_TRUE(read_file("a.mp4") == read_file("whole.mp4"));
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(parts), {}), testing::ElementsAre(parts / "notes.txt"));
}

TEST_F(LostWork, AShortJoinKeepsTheClipsAndTheOldFile) {
  std::ofstream("a.mp4") << "old";
  output_of(zoom({"--frames=0:15", "-o", "a.mp4"}));
  const Outcome outcome =
      with_ffmpeg("case \"$*\" in *concat*) head -n 2 | '" + ffmpeg() + "' \"$@\"; exit; esac", zoom({"-o", "a.mp4"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, HasSubstr("joined 15 of the 40 frames"));
  EXPECT_EQ(read_file("a.mp4"), "old");
  output_of(zoom({"-o", "a.mp4", "--stats=stats.json"}));
  EXPECT_EQ(read_stats("stats.json")["frames_drawn"], "0");
}

TEST_F(LostWork, AResumeWithOtherPixelsIsRefusedByCause) {
  output_of(zoom({"--frames=0:2", "-o", "a"}));
  EXPECT_THAT(output_of(zoom({"--fp64=avoid", "-o", "a"}), 2), HasSubstr("fp64 avoided"));
  EXPECT_THAT(output_of(zoom({"--samples=2", "-o", "a"}), 2), HasSubstr("2 samples"));
  EXPECT_THAT(output_of(zoom({"--iterations=77", "-o", "a"}), 2), HasSubstr("iterations = 77"));
  output_of(zoom({"--launch-budget=1", "-o", "a"}));
}

TEST_F(LostWork, AnotherEncoderStandsInForX264ButNeverMixesWithIt) {
  const std::string no_x264 = "case \"$*\" in *libx264*) exit 1; esac";
  ASSERT_EQ(with_ffmpeg(no_x264, zoom({"--frames=0:15", "-o", "a.mp4"})).status, 0);
  EXPECT_THAT(output_of(zoom({"-o", "a.mp4"}), 2), HasSubstr("encoder libopenh264"));
  ASSERT_EQ(with_ffmpeg(no_x264, zoom({"-o", "a.mp4"})).status, 0);
  EXPECT_THAT(run({ffmpeg(), "-i", "a.mp4", "-f", "null", "-"}).output,
              testing::AllOf(HasSubstr("Video: h264"), testing::ContainsRegex("frame= +40 ")));
  EXPECT_THAT(with_ffmpeg("exit 1", zoom({"-o", "b.mp4"})).output, HasSubstr("no H.264 encoder"));
  EXPECT_FALSE(fs::exists("b.mp4.parts"));
}

TEST_F(LostWork, ASceneWhoseImageHasMovedTakesAnother) {
  write_png(OutputFile("sun.png"), std::vector<Rgba>(6), {3, 2});
  std::ofstream("a.toml") << "view.span = 7\nlayer.kind = 'image'\nimage.file = 'moon.png'";
  for (const Arguments& arguments : {render({"a.toml", "-o", "a.png"}), zoom({"a.toml", "-o", "a"})}) {
    EXPECT_THAT(output_of(arguments, 2), testing::ContainsRegex("moon.png.*No such file.*--image FILE"));
  }
  EXPECT_EQ(output_of(render({"a.toml", "--image=sun.png", "-o", "a.png"})), "");
  const Scene scene = open_file("a.png", {8, 6}).scene.value();
  EXPECT_EQ(scene.view.span.text(), "7");
  EXPECT_EQ(fs::path(scene.image.file).filename(), "sun.png");
}

}  // namespace
}  // namespace fieldscope
