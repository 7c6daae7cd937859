#include <gmock/gmock.h>

#include <complex>
#include <cstring>
#include <fstream>
#include <utility>

#include "app/program.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class CommandLine : public ProgramTest {
 protected:
  Outcome render(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"render", "--backend=cpu"});
    return fieldscope(arguments);
  }

  std::vector<double> values_of(Arguments arguments) const {
    arguments.emplace_back("--values=values.npy");
    const Outcome outcome = render(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    const std::string bytes = read_file("values.npy");
    const size_t start = 10 + static_cast<unsigned char>(bytes.at(8));
    std::vector<double> values((bytes.size() - start) / sizeof(double));
    std::memcpy(values.data(), bytes.data() + start, values.size() * sizeof(double));
    return values;
  }
};

TEST_F(CommandLine, ValuesAreANumPyFileWithRowZeroOnTop) {
  EXPECT_THAT(values_of({"--field", "x + k y", "--set", "k=100", "--bounds", "-3,3,-2,2", "--size", "3x2"}),
              testing::ElementsAre(98, 100, 102, -102, -100, -98));
  const std::string header = read_file("values.npy").substr(0, 128);
  EXPECT_TRUE(header.starts_with(std::string("\x93NUMPY\x01\x00", 8)));
  EXPECT_THAT(header, HasSubstr("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }"));
  EXPECT_EQ(header.back(), '\n');
}

TEST_F(CommandLine, ANameThatIsSetIsASliderWhateverElseItCouldMean) {
  const auto drawn = [&](Arguments arguments) {
    arguments.insert(arguments.end(), {"--bounds=-3.1,3,-3.2,3", "--size=24x24"});
    return values_of(arguments);
  };
  EXPECT_EQ(drawn({"--plot=y = zeta(x)", "--set=zeta=2"}), drawn({"--plot=y = 2x"}));
  EXPECT_EQ(drawn({"--plot=a = 3", "--plot=y = a x", "--set=a=2"}), drawn({"--plot=y = 2x"}));
  EXPECT_EQ(drawn({"--plot=x = t, y = 2t", "--set=t=1"}), drawn({"--plot=x = 1 and y = 2"}));
}

TEST_F(CommandLine, ANamedConstantShowsItsValue) {
  EXPECT_THAT(render({"--plot=b = 3", "--plot=A = integral(t, 0, b, 2t)"}).output, HasSubstr("2t) = 9"));
}

TEST_F(CommandLine, CountsFollowTheViewAndTheMap) {
  const auto counts = values_of({"--julia", "-0.6+0.4i", "--center", "-0.1,0.2", "--span", "2", "--rotate", "-30",
                                 "--size", "7x5", "--iterations", "20", "--bailout", "5"});
  ASSERT_EQ(counts.size(), 35U);
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 7; ++column) {
      auto z = std::complex(-0.1, 0.2) + std::polar(0.4, -std::numbers::pi / 6) * std::complex(column - 3.0, 2.0 - row);
      int count = 0;
      for (; count <= 20 && std::abs(z) <= 5; ++count) z = z * z + std::complex(-0.6, 0.4);
      EXPECT_EQ(counts[row * 7 + column], count > 20 ? -1 : count) << column << ", " << row;
    }
  }
}

TEST_F(CommandLine, TakesValuesThatStartWithAMinusInBothSpellings) {
  const auto spaced = values_of({"--field", "-x-y", "--center", "-1,-2", "--span", "1", "--size", "1x1"});
  EXPECT_THAT(spaced, testing::ElementsAre(3));
  EXPECT_EQ(spaced, values_of({"--field=-x-y", "--center=-1,-2", "--span=1", "--size=1X1"}));
}

TEST_F(CommandLine, IterateAloneMeansTheMandelbrotPlane) {
  const auto alone = values_of({"--iterate=z^3+c", "--size=16x12", "--iterations=50"});
  EXPECT_EQ(alone, values_of({"--iterate=z^3+c", "--mandelbrot", "--size=16x12", "--iterations=50"}));
  EXPECT_NE(alone, values_of({"--iterate=z^3+c", "--julia=0", "--size=16x12", "--iterations=50"}));
}

TEST_F(CommandLine, MapsTakeTurnsWithStateAComplexParameterAndAStopTest) {
  const auto counts = values_of({"--julia=0.3i", "--start=w = 0.5", "--iterate=t = z^2 + a w; w = z; z = t",
                                 "--iterate=z = z^3 + c", "--until=abs(re z) > 3", "--set=a=0.25-0.5i",
                                 "--bounds=-1.75,1.75,-1.25,1.25", "--size=7x5", "--iterations=12"});
  ASSERT_EQ(counts.size(), 35U);
  for (int pixel = 0; pixel < 35; ++pixel) {
    const int row = pixel / 7, column = pixel % 7;
    std::complex<double> z(0.5 * (column - 3), 0.5 * (2 - row)), w = 0.5;
    int count = 0;
    for (; count <= 12 && std::abs(z.real()) <= 3; ++count) {
      const std::complex<double> a(0.25, -0.5), c(0, 0.3);
      z = count % 2 == 0 ? z * z + a * std::exchange(w, z) : z * z * z + c;
    }
    EXPECT_EQ(counts[pixel], count > 12 ? -1 : count) << column << ", " << row;
  }
}

TEST_F(CommandLine, PlotsLieOverAFractalWhateverTheOrderOfOptions) {
  EXPECT_THAT(values_of({"--plot=y>0.5", "--mandelbrot", "--bounds=-1,1,-1,1", "--size=1x2"}),
              testing::ElementsAre(1, 0));
}

TEST_F(CommandLine, WritesAnUprightPictureAndStats) {
  const Outcome outcome =
      render({"--field=y", "--palette=INK", "--no-axes", "--size=41x30", "-o", "a b.png", "--stats=s.json"});
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  const Picture picture = read_png("a b.png");
  ASSERT_EQ(picture.size, (Size{41, 30}));
  EXPECT_GT(picture.at(0, 0).g, 200);
  EXPECT_LT(picture.at(0, 29).g, 50);
  auto stats = read_stats("s.json");
  EXPECT_EQ(stats["backend"], "cpu");
  for (const char* key : {"device", "number_type", "launches", "longest_launch_ms", "prepare_ms", "compute_ms"}) {
    EXPECT_NE(stats[key], "") << key;
  }
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2) << "a temporary file was left behind";
}

TEST_F(CommandLine, EveryPresetDrawsSomething) {
  for (const Preset& preset : presets()) {
    const std::string name(preset.name);
    const Outcome outcome =
        render({"--preset", name, "--no-axes", "--no-grid", "--size=48x32", "--samples=1", "-o", "p.png"});
    ASSERT_EQ(outcome.status, 0) << name << ": " << outcome.output;
    const Picture picture = read_png("p.png");
    EXPECT_LT(std::ranges::count(picture.pixels, picture.pixels[0]), 48 * 32 - 50) << name;
  }
}

TEST_F(CommandLine, BadInputExitsTwoWithTheCauseAndWritesNothing) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--size=0x10"}, "--size: '0' is not a whole number from 1"},
      {{"--size=65537x16"}, "65536"},
      {{"--size=big"}, "such as 1920x1080"},
      {{"--size=2x2", "--size=3x3"}, "only once"},
      {{"--span=0"}, "above zero"},
      {{"--span", "-1"}, "above zero"},
      {{"--span=nan"}, "'nan' is not a number"},
      {{"--span=1e-100001"}, "1e-100000"},
      {{"--span=", "--mandelbrot"}, "--span: '' is not a number"},
      {{"--rotate=1e999"}, "--rotate"},
      {{"--iterations=1.5"}, "whole number"},
      {{"--iterations=1e16"}, "1000000000000000"},
      {{"--bailout=0"}, "--bailout"},
      {{"--samples=0"}, "--samples"},
      {{"--launch-budget=-4"}, "--launch-budget"},
      {{"--fp64=never"}, "auto, avoid"},
      {{"--julia=1+"}, "not a complex number"},
      {{"--julia=0", "--mandelbrot"}, "conflict"},
      {{"--julia=0", "--start=1"}, "Mandelbrot plane"},
      {{"--mandelbrot", "--until=re z > 2", "--bailout=4"}, "conflict"},
      {{"--plot=y=a x", "--set=a=1+i"}, "complex"},
      {{"--bounds=0,1,0,1", "--span=2"}, "conflicts"},
      {{"--bounds=1,0,0,1"}, "X0 < X1"},
      {{"--bounds=0,1,0"}, "X0,X1,Y0,Y1"},
      {{"--plot=y=x", "--iterations=5"}, "need a fractal"},
      {{"--plot=y=a x", "--set=b=1"}, "no formula has a parameter 'b'; they have a"},
      {{"--plot=y=a x", "--set=a"}, "a=1.5"},
      {{"--plot=y=(x"}, "y=(x\n"},
      {{"--field=x", "--range=1,1"}, "low end"},
      {{"--palette=mud"}, "dusk"},
      {{"--preset=none"}, "rabbit"},
      {{"--stats=missing/s.json"}, "No such file or directory"},
      {{"--stats=."}, "folder"},
      {{"--stats=./out.png"}, "same file"},
      {{"--frobnicate"}, "--frobnicate"},
  };
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.end(), {"-o", "out.png"});
    const Outcome outcome = render(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments[0];
    EXPECT_THAT(outcome.output, HasSubstr(cause)) << arguments[0];
    EXPECT_TRUE(fs::is_empty(".")) << arguments[0];
  }
  EXPECT_THAT(render({}).output, HasSubstr("nothing to write"));
  EXPECT_THAT(render({"-o", "out.jpg"}).output, HasSubstr("PNG"));
  EXPECT_THAT(fieldscope({"--mandelbrot", "render", "-o", "out.png"}).output, HasSubstr("must come after"));
}

TEST_F(CommandLine, AWriteThatFailsHalfwayKeepsTheOldFile) {
  std::ofstream("values.npy") << "precious";
  Arguments command = program_with({"render", "--backend=cpu", "--field=x", "--size=200x200", "--values=values.npy"});
  command.insert(command.begin(), {"sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"});
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, HasSubstr("File too large"));
  EXPECT_EQ(read_file("values.npy"), "precious");
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 1);
}

TEST_F(CommandLine, WritesThroughALink) {
  std::ofstream("real.json") << "old";
  fs::create_symlink("real.json", "link.json");
  EXPECT_EQ(render({"--field=x", "--size=2x2", "--stats=link.json"}).status, 0);
  EXPECT_TRUE(fs::is_symlink("link.json"));
  EXPECT_EQ(read_stats("real.json")["width"], "2");
}

TEST_F(CommandLine, WithoutAGpuAutoFallsBackAndCudaFails) {
  const auto without_gpu = [&](const char* backend) {
    Arguments command = program_with({"render", backend, "--field=x", "--size=2x2", "--stats=s.json"});
    command.insert(command.begin(), {"env", "CUDA_VISIBLE_DEVICES="});
    return run(command);
  };
  const Outcome insisted = without_gpu("--backend=cuda");
  EXPECT_EQ(insisted.status, 1);
  EXPECT_THAT(insisted.output, HasSubstr("cannot use CUDA"));
  const Outcome automatic = without_gpu("--backend=auto");
  EXPECT_EQ(automatic.status, 0);
  EXPECT_THAT(automatic.output, testing::MatchesRegex("fieldscope: using the CPU, because [^\n]+\n"));
  EXPECT_EQ(read_stats("s.json")["backend"], "cpu");
}

TEST_F(CommandLine, WithoutADisplayTheWindowSaysWhatToDo) {
  Arguments command = program_with({});
  command.insert(command.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR"});
  const Outcome outcome = run(command);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.output, testing::AllOf(HasSubstr("glfwInit failed"), HasSubstr("fieldscope render")));
}

TEST_F(CommandLine, HelpAndDevicesSucceed) {
  for (const auto& [arguments, expected] : std::vector<std::pair<Arguments, std::string>>{
           {{"--help"}, "Examples:"}, {{"render", "--help"}, "--values"}, {{"devices"}, "cpu: "}}) {
    const Outcome outcome = fieldscope(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.output, HasSubstr(expected));
  }
}

}  // namespace
}  // namespace fieldscope
