// Opening, saving and sharing scenes in the real window.
#include <gmock/gmock.h>

#include <fstream>

#include "app/drop.h"
#include "app/samples.h"
#include "app/window.h"
#include "core/files/open_file.h"
#include "core/io/formats.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

class FileWindow : public WindowTest {
 protected:
  void open_at_span_3() { open({"--span=3", "--samples=1", "--iterations=50"}); }

  void zoom_to(double span) const {
    input("key plus plus");
    expect("span", span);
  }

  void enter(const std::string& text) const {
    type(text);
    input_and_rest("key Return");
  }

  static Scene scene_in(const fs::path& file) {
    EXPECT_TRUE(eventually([&] { return exists(file); })) << file;
    return open_file(file, picture_size).scene.value();
  }

  // Places in the window.
  const std::string file_menu = "26 15", bookmark_name = "130 75", first_bookmark = "150 170", its_cross = "246 113",
                    put_back = "410 75", first_recent = "100 258", notice_button = "413 96";
};

INSTANTIATE_TEST_SUITE_P(, FileWindow, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(FileWindow, SavesAndOpensThroughTheBrowserAndRecentFiles) {
  fs::create_directory("my scenes");
  std::ofstream("my scenes/taken.toml") << "view.span = 7";
  open_at_span_3();
  input_and_rest("key ctrl+s");
  enter("my scenes");
  enter("taken");
  EXPECT_EQ(read_file("my scenes/taken.toml"), "view.span = 7") << "replaced without asking";
  enter("mine");
  EXPECT_EQ(scene_in("my scenes/mine.toml").view.span.text(), "3");

  zoom_to(1.5);
  click(file_menu);
  click(first_recent);
  expect("span", "3");
  input_and_rest("key ctrl+o");
  enter("missing.toml");  // The browser stays, with the name ready to be typed over.
  enter("taken.toml");
  expect("span", "7");
}

TEST_P(FileWindow, AFileOfManyEntriesOpensAsAListOfThumbnails) {
  for (const EmbeddedFile& sample : embedded_samples()) write_file(std::string(sample.name), sample.bytes);
  open({"three.par", "--samples=1"});
  expect("thumbnails", 2);
  click("320 130");  // The fern, which cannot be drawn.
  click("520 130");
  expect("set p1", "-0.6+0.3i");
  click(notice_button);
  click("120 130");
  expect_center(-0.75, 0.1);

  input_and_rest("key ctrl+o");
  enter("three.par:folded");
  expect_center(0, 0);
  input_and_rest("key ctrl+o");
  enter("three.par");
  click("120 130");
  expect_center(-0.75, 0.1);
  expect("thumbnails", 2);
}

TEST_P(FileWindow, ASceneIsSavedBesideTheFileThatItCameFrom) {
  fs::create_directory("scenes");
  std::ofstream("scenes/first.toml") << "view.span = 7";
  open({"scenes/first.toml"});
  input_and_rest("key ctrl+s");
  enter("copy");
  EXPECT_EQ(scene_in("scenes/copy.toml").view.span.text(), "7");
}

TEST_P(FileWindow, SavingNeverReplacesALesson) {
  const std::string lesson = "[[step]]\nview.span = 7\nlayer.iterations = 20\n[[step]]\nview.span = 2";
  std::ofstream("talk.toml") << lesson;
  open({"talk.toml"});
  input_and_rest("key ctrl+s");
  input_and_rest("key Return");
  EXPECT_EQ(scene_in("talk scene.toml").view.span.text(), "7");
  input_and_rest("key ctrl+s");
  enter("talk");
  input_and_rest("key Return");  // This would confirm.
  input_and_rest("key Escape");
  EXPECT_EQ(read_file("talk.toml"), lesson);
}

TEST_P(FileWindow, AMissingImageIsAskedForAndTheSceneStays) {
  write_png(OutputFile("sun.png"), std::vector<Rgba>(6), {3, 2});
  std::ofstream("a.toml")
      << "view.span = 6\nimage.file = '/gone/moon.png'\n[[layer]]\nkind = 'image'\n[[layer]]\nformula = 'y = x'";
  open({"a.toml"});
  zoom_to(3);
  kill_window();
  fs::remove("stats.json");

  open({"--span=1", "--samples=1", "--iterations=50"});
  click(notice_button);
  expect("image", "/gone/moon.png");
  click("413 123");  // Find it.
  enter("sun.png");
  expect("image", fs::absolute("sun.png").c_str());
  expect("span", 3);

  ASSERT_TRUE(drop_files({"a.toml"}));
  expect("image", "/gone/moon.png");
  ASSERT_TRUE(drop_files({"sun.png"}));
  expect("image", fs::absolute("sun.png").c_str());
  expect("span", 6);
  expect("plot", "y = x");
}

TEST_P(FileWindow, TheClipboardAndBookmarksBringASceneBack) {
  open_at_span_3();
  input_and_rest("key ctrl+c");
  zoom_to(1.5);
  input_and_rest("key b");
  click(bookmark_name);
  enter("Near");
  input_and_rest("key Escape");
  input("key ctrl+v");
  expect("span", "3");
  input_and_rest("key b");
  click(first_bookmark);
  expect("span", 1.5);

  const fs::path bookmark = log_path("data") / "fieldscope/bookmarks/Near.toml";
  input_and_rest("key b");
  click(its_cross);  // The pointer is still on the card.
  EXPECT_FALSE(exists(bookmark));
  click(put_back);
  EXPECT_NEAR(scene_in(bookmark).view.span.to_double(), 1.5, 1e-6);
}

TEST_P(FileWindow, DroppedFilesOpenAndABadOneChangesNothing) {
  std::ofstream("place.kfr") << "Re: -0.75\r\nIm: 0.1\r\nZoom: 8\r\nIterations: 40\r\n";
  std::ofstream("red.map") << "255 0 0\n";
  std::ofstream("odd.xpf") << "(formula 'nonesuch)";
  open_at_span_3();
  ASSERT_TRUE(drop_files({"place.kfr", "red.map", "odd.xpf"}));
  expect("center", "-0.75,0.1");
  input_and_rest("key ctrl+b");
  const Scene scene = scene_in(log_path("data") / "fieldscope/bookmarks/Bookmark.toml");
  EXPECT_EQ(std::get<FractalLayer>(scene.layers.at(0).content).colouring.gradient.at(0).colour, (Rgba{255, 0, 0, 255}));
}

TEST_P(FileWindow, TheSceneIsOfferedAfterACrashAndOnlyThen) {
  open_at_span_3();
  zoom_to(1.5);
  kill_window();

  // A screenshot neither shows the offer nor uses it up.
  const auto screenshot = [&](const char* state) {
    Arguments command = program_with(with_test_options({"--plot=x=y", "--screenshot=shot.png"}));
    command.insert(command.begin(), {"env", "XDG_STATE_HOME=" + log_path(state).string()});
    EXPECT_EQ(run(command).status, 0);
    return read_png("shot.png").at(413, 103);
  };
  EXPECT_EQ(screenshot("state"), screenshot("other state"));
  EXPECT_FALSE(exists(log_path("other state")));

  fs::remove("stats.json");
  open_at_span_3();
  click(notice_button);
  expect("span", 1.5);
  input("mousemove 550 330");
  zoom_to(0.75);
  input("key ctrl+q");
  const fs::path state = log_path("state") / "fieldscope";
  EXPECT_TRUE(eventually([&] { return fs::is_empty(state / "autosave"); }));
  EXPECT_NEAR(scene_in(state / "last-scene.toml").view.span.to_double(), 0.75, 1e-9);
}

}  // namespace
}  // namespace fieldscope
