// The FILE argument and palette files, on the command line.
#include <gmock/gmock.h>

#include <fstream>

#include "app/program.h"
#include "core/files/open_file.h"
#include "core/io/formats.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;

class FileArgument : public ProgramTest {
 protected:
  Outcome render(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"render", "--backend=cpu", "--size=48x32", "--samples=1"});
    return fieldscope(arguments);
  }

  static Scene scene_in(const char* file) { return open_file(file, {48, 32}).scene.value(); }
  static FractalLayer fractal_in(const char* file) { return std::get<FractalLayer>(scene_in(file).layers[0].content); }
};

TEST_F(FileArgument, APictureDrawsItselfAgain) {
  ASSERT_EQ(render({"--preset=phoenix", "--plot", "y = a x", "--set", "a=2", "--span=1.5", "-o", "a.png"}).status, 0);
  ASSERT_EQ(render({"a.png", "-o", "b.png"}).status, 0);
  EXPECT_EQ(read_file("a.png"), read_file("b.png"));
}

// Under Wine, this passes a scene from Linux to Windows and back.
TEST_F(FileArgument, ASceneTravelsWithItsImageAndAnyLetters) {
  std::filesystem::create_directories("Größe 図/Луна");
  write_png(OutputFile("Größe 図/Луна/🌙.png"), std::vector<Rgba>(6, Rgba{200, 200, 200, 255}), {3, 2});
  std::ofstream("Größe 図/scène.toml") << "layer.kind = 'image'\nimage.file = 'Луна/🌙.png'";
  const Outcome outcome = render({"Größe 図/scène.toml", "--plot=y = θ*x", "--set=θ=2", "-o", "Größe 図/копия.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  std::filesystem::rename("Größe 図", "moved");
  const Scene scene = scene_in("moved/копия.png");
  EXPECT_EQ(scene.image.file, (std::filesystem::current_path() / "moved/Луна/🌙.png").string());
  EXPECT_EQ(std::get<PlotLayer>(scene.layers.at(1).content).formula, "y = θ*x");
}

TEST_F(FileArgument, OptionsOverrideTheFileAndTheRestStays) {
  std::ofstream("my place.kfr")
      << "Re: -0.75\r\nIm: 0.1\r\nZoom: 8\r\nIterations: 90\r\nRotateAngle: 10\r\nIterDiv: 3\r\n";
  const Outcome outcome = render({"--iterations", "30", "my place.kfr", "--center", "-1,0", "-o", "a.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_THAT(outcome.output, HasSubstr("warning: my place.kfr: not carried over: IterDiv"));
  EXPECT_EQ(fractal_in("a.png").iterations, 30U);
  EXPECT_EQ(scene_in("a.png").view, (View{DecimalComplex::parse("-1"), Decimal::parse("0.5"), {}, -10, {1, 0, 0, -1}}));
}

TEST_F(FileArgument, PalettesComeFromFiles) {
  std::ofstream("two.ugr") << "Red { gradient: index=0 color=255 }\nDeep blue { gradient: index=0 color=16711680 }";
  EXPECT_THAT(render({"--palette=two.ugr", "-o", "a.png"}).output, HasSubstr("has 2 gradients"));
  EXPECT_EQ(fractal_in("a.png").colouring.gradient.at(0).colour, (Rgba{255, 0, 0, 255}));
  ASSERT_EQ(render({"--palette=two.ugr:deep blue", "-o", "a.png"}).status, 0);
  EXPECT_EQ(fractal_in("a.png").colouring.gradient.at(0).colour, (Rgba{0, 0, 255, 255}));
  ASSERT_EQ(render({"a.png", "--palette=ember", "-o", "b.png"}).status, 0);
  EXPECT_THAT(fractal_in("b.png").colouring.gradient, testing::IsEmpty());
}

TEST_F(FileArgument, BadFilesAreBadInput) {
  std::ofstream("new.toml") << "version = 99";
  std::ofstream("red.map") << "255 0 0";
  for (auto [arguments, message] : std::vector<std::pair<Arguments, const char*>>{
           {{"new.toml"}, "cannot open 'new.toml': it was saved by a newer Fieldscope"},
           {{"new.toml", "--preset=rose"}, "conflict"},
           {{"--palette=red.map", "--plot=x=y"}, "colours a fractal"},
           {{"--palette=red.map:blue"}, "no gradient 'blue'"}}) {
    arguments.insert(arguments.end(), {"-o", "a.png"});
    const Outcome outcome = render(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.output, HasSubstr(message));
  }
}

}  // namespace
}  // namespace fieldscope
