#include "core/files/open_file.h"

#include <gmock/gmock.h>
#include <turbojpeg.h>

#include "core/files/scene_file.h"
#include "core/image/read_image.h"
#include "core/io/formats.h"
#include "core/io/png_text.h"
#include "support/random_scene.h"

namespace fieldscope::open_file_test {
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
  EXPECT_FALSE(is_missing(moved));
}

TEST_F(OpenFile, ASceneOpensWithoutItsImageAndKeepsItsName) {
  const std::string text = "view.span = 7\nlayer.kind = 'image'\nimage.file = 'old/moon.png'";
  OutputFile(folder / "a.toml").write({text});
  const Scene scene = open_file(folder / "a.toml", size).scene.value();
  EXPECT_THAT([&] { require_found(scene.image, ""); }, ThrowsMessage<BadInput>(HasSubstr("moon.png': No such file")));
  EXPECT_THAT(scene_text_for(folder, scene), HasSubstr("old/moon.png"));

  write_picture(folder / "moon.png", text);  // A picture of the scene, not the image.
  EXPECT_TRUE(is_missing(open_file(folder / "a.toml", size).scene.value().image));
  write_picture(folder / "moon.png");
  const Opened beside = open_file(folder / "a.toml", size);
  EXPECT_EQ(beside.scene.value().image.file, folder / "moon.png");
  EXPECT_THAT(beside.warnings, testing::ElementsAre(HasSubstr("is gone")));
}

TEST_F(OpenFile, OnlyASceneMayBeSavedOver) {
  const auto lost = [&](const std::string& text) {
    OutputFile(folder / "a.toml").write({text});
    return what_saving_would_lose(folder / "a.toml");
  };
  EXPECT_EQ(what_saving_would_lose(folder / "a.toml"), "");
  EXPECT_EQ(lost(""), "");
  EXPECT_EQ(lost("image.file = 'gone.png'"), "");
  EXPECT_EQ(lost("[[step]]\n[[step]]"), "a lesson");
  EXPECT_EQ(lost("location.zoom = '4'"), "a Fraktaler 3 file");
  for (const char* text : {"[[step]\n", "version = 999", "[package]\nname = 'x'", "Re: 0", "\x89PNG"}) {
    EXPECT_THAT(lost(text), HasSubstr("other than a scene")) << text;
  }
}

TEST_F(OpenFile, AFormatThatIsNotReadIsNamed) {
  using namespace std::string_literals;
  for (const auto& [name, bytes, message] : std::vector<std::tuple<const char*, std::string, const char*>>{
           {"a.par", "fern {\n  type=ifs\n}", "IFS"},
           {"a.txt", "fern {\n  reset=2004 type=ifs\n}", "IFS"},
           {"a.upr", "a {\nfractal:\n  title=\"a\"\n}", "Ultra Fractal"},
           {"a.png", "RIFF\1\0\0\0WEBPVP8 "s, "WebP"},
           {"a.tif", "II*\0"s + std::string(max_text_file_bytes, 'x'), "TIFF is damaged"},
           {"a.npz", "PK\3\4\0"s, "NumPy archive"},
           {"a.svg", "<?xml version=\"1.0\"?>", "SVG"},
           {"a.toml",
            "\xFF\xFE"
            "a\0"s,
            "UTF-16"},
           {"a.json", "[{\"a\": 1}]", "JSON"},
           {"a.ini", "[a]\nb = c d", "does not read '.ini' files"}}) {
    OutputFile(folder / name).write({bytes});
    EXPECT_THAT([&] { open_file(folder / name, size); }, ThrowsMessage<BadInput>(HasSubstr(message))) << name;
  }
  EXPECT_THAT([&] { read_image(folder / "a.tif"); }, ThrowsMessage<BadInput>(HasSubstr("TIFF")));
  OutputFile(folder / "a.json").write({"view.span = 7"});
  EXPECT_EQ(open_file(folder / "a.json", size).scene.value().view.span.text(), "7");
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

// One grey pixel.
std::string jpeg_with_comments(const std::vector<std::string>& comments) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 90);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_GRAY);
  u8 level = 128, *bytes = nullptr;
  size_t count = 0;
  tj3Compress8(encoder.get(), &level, 1, 0, 1, TJPF_GRAY, &bytes, &count);
  std::string file(bytes, bytes + count), markers;
  tj3Free(bytes);
  for (const std::string& comment : comments) {
    const size_t length = comment.size() + 2;
    markers += std::string{'\xFF', '\xFE', char(length >> 8), char(length)} + comment;
  }
  return file.insert(2, markers);
}

TEST_F(OpenFile, AJpegOpensAsTheLocationInItsComment) {
  const auto open = [&](const std::string& bytes) {
    OutputFile(folder / "a.jpg").write({bytes});
    return open_file(folder / "a.jpg", size);
  };
  const auto span = [&](const std::vector<std::string>& comments) {
    return open(jpeg_with_comments(comments)).scene.value().view.span.text();
  };
  EXPECT_EQ(span({"Cropped", std::string("program = 'fraktaler-3'\nlocation.zoom = '8'\n") + '\0'}), "0.5");
  const std::string longer = "Re: 0." + std::string(70'000, '3') + "\r\nZoom: 16\r\n";
  EXPECT_EQ(span({longer.substr(0, 65533), longer.substr(65533), "Cropped"}), "0.25");
  EXPECT_TRUE(open(jpeg_with_comments({"Re: my picture from fraktaler-3"})).is_bare_image);
  EXPECT_THAT([&] { span({"Re: 0\nZoom: x"}); },
              ThrowsMessage<BadInput>(HasSubstr("a.jpg': its comment: line 2, Zoom")));

  // Cut anywhere, it gives the whole location or none.
  const std::string whole = jpeg_with_comments({"Re: 0\nZoom: 1000"});
  const size_t comment_end = whole.find("1000") + 4;
  for (size_t length = 3; length < whole.size(); ++length) {
    if (length < comment_end) {
      EXPECT_THROW(open(whole.substr(0, length)), BadInput) << length;
    } else {
      EXPECT_EQ(open(whole.substr(0, length)).scene.value().view.span.text(), "0.004") << length;
    }
  }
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
}  // namespace fieldscope::open_file_test
