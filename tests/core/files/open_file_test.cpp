#include "core/files/open_file.h"

#include <gmock/gmock.h>

#include "core/files/scene_file.h"
#include "core/io/formats.h"
#include "core/io/png_text.h"
#include "support/random_scene.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Size size{3, 2};

class OpenFile : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder / "old"); }
  void TearDown() override { fs::remove_all(folder); }

  static void write_picture(const fs::path& path, const std::string& scene_text = "") {
    write_png(OutputFile(path), std::vector<Rgba>(size.pixels()), size, scene_text);
  }

  fs::path folder = fs::canonical(fs::temp_directory_path()) / ("fieldscope " + std::to_string(std::random_device()()));
};

TEST_F(OpenFile, RandomScenesComeBackUnchangedFromTomlAndPng) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 50; ++trial) {
    Scene scene = random_scene(random);
    scene.image.file.clear();
    save_scene(OutputFile(folder / "a.toml"), scene);
    write_picture(folder / "a.png", scene_text_for(folder, scene));
    for (const char* name : {"a.toml", "a.png"}) ASSERT_EQ(open_file(folder / name, size).scene, scene) << trial;
  }
}

TEST_F(OpenFile, APlainPictureIsAnImageThatMovesWithItsScene) {
  write_picture(folder / "old/moon.png");
  const Scene scene = open_file(folder / "old/moon.png", size).scene.value();
  EXPECT_TRUE(std::holds_alternative<ImageLayer>(scene.layers.at(0).content));
  save_scene(OutputFile(folder / "old/a.toml"), scene);
  fs::rename(folder / "old", folder / "new");
  const SceneImage moved = open_file(folder / "new/a.toml", size).scene.value().image;
  EXPECT_EQ(moved.file, folder / "new/moon.png");
  EXPECT_NE(moved.pixels, nullptr);
  fs::remove(moved.file);
  EXPECT_THAT([&] { open_file(folder / "new/a.toml", size); }, ThrowsMessage<BadInput>(HasSubstr("moon.png")));
}

TEST_F(OpenFile, ASceneMayFollowThePixelsButMayNotBeDamaged) {
  const fs::path path = folder / "a.png";
  write_picture(path);
  std::string bytes = read_text_file(path);
  bytes.insert(bytes.size() - 12, png_scene_chunk("view.span = 7"));
  OutputFile(path).write({bytes});
  EXPECT_EQ(open_file(path, size).scene.value().view.span.text(), "7");
  bytes[bytes.find("= 7") + 2] = '8';
  OutputFile(path).write({bytes});
  EXPECT_THAT([&] { open_file(path, size); }, ThrowsMessage<BadInput>(HasSubstr("the PNG is damaged")));
}

TEST(FileFuzzing, FindsStayFixed) {
  std::string parts;
  for (int part = 0; part < 100'000; ++part) parts += part % 2 == 0 ? "a." : "'b'.";
  for (const std::string& text :
       {std::string("[%[step]]"), std::string("größe = 1"), parts + "c = 1", "[" + parts + "c]"}) {
    EXPECT_THROW(open_text(text, {4, 3}), BadInput) << text.substr(0, 20);
  }
  EXPECT_NO_THROW(open_text("view.span = 2 # " + parts + "\nnote = \"\"\"\" " + parts + "\"\"\"", {4, 3}));
}

TEST_F(OpenFile, RefusalsNameTheFile) {
  OutputFile(folder / "empty.kfr").write({});
  OutputFile(folder / "huge.map").write({std::string(max_text_file_bytes + 1, '1')});
  for (const auto& [name, message] : {std::pair("none.toml", "none.toml': No such file"),
                                      {"old", "old': Is a directory"},
                                      {"empty.kfr", "empty.kfr': it is empty"},
                                      {"huge.map", "at most 16 MB"}}) {
    EXPECT_THAT([&] { open_file(folder / name, size); }, ThrowsMessage<BadInput>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace fieldscope
