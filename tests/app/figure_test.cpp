// Figures from the command line and the window. librsvg and Poppler read the SVG and PDF files.
#include <gmock/gmock.h>

#include "app/window.h"
#include "support/pictures.h"

namespace fieldscope::figure_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class FigureFiles : public ProgramTest {
 protected:
  Outcome render(Arguments arguments, const std::string& file) const {
    arguments.insert(arguments.begin(), {"render", "--backend=cpu", "-o", file});
    return fieldscope(arguments);
  }

  std::string output_of(const Arguments& command) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    return outcome.output;
  }

  // Pixels with nothing like them, or between two, within a pixel of their place in the other picture. Programs
  // smooth edges and letters each in its own way.
  static int strays(const Picture& one, const Picture& other) {
    constexpr int tolerance = 48;
    int count = 0;
    for (int y = 1; y + 1 < one.size.height; ++y) {
      for (int x = 1; x + 1 < one.size.width; ++x) {
        const auto is_stray = [&](u8 Rgba::* channel) {
          int low = 255, high = 0;
          for (int near = 0; near < 9; ++near) {
            const int level = other.at(x + near % 3 - 1, y + near / 3 - 1).*channel;
            low = std::min(low, level), high = std::max(high, level);
          }
          return one.at(x, y).*channel < low - tolerance || one.at(x, y).*channel > high + tolerance;
        };
        count += is_stray(&Rgba::r) || is_stray(&Rgba::g) || is_stray(&Rgba::b) || is_stray(&Rgba::a);
      }
    }
    return count;
  }

  void expect_match(Arguments arguments) const {
    arguments.emplace_back("--size=480x320");
    for (const char* file : {"f.png", "f.svg", "f.pdf"}) ASSERT_EQ(render(arguments, file).status, 0);
    output_of({"rsvg-convert", "f.svg", "-o", "svg.png"});
    output_of({"pdftoppm", "-r", "96", "-png", "-singlefile", "f.pdf", "pdf"});
    const Picture ours = read_png("f.png");
    for (const char* file : {"svg.png", "pdf.png"}) {
      const Picture theirs = read_png(file);
      ASSERT_EQ(theirs.size, ours.size) << file;
      EXPECT_LT(mean_difference(ours.pixels, theirs.pixels), 2.5) << file;
      EXPECT_LT(strays(ours, theirs) + strays(theirs, ours), 150) << file;  // One curve has over 1,000 pixels.
    }
  }
};

TEST_F(FigureFiles, AFramedGraphMatchesItsPng) {
  expect_match({"--plot=y=sin x", "--plot=y=cos x", "--plot=y=x/3", "--line-style=solid,dashed,dotted", "--x-scale=pi",
                "--bounds=-7,7,-2,3", "--frame", "--x-title=phase $\\omega t$", "--y-title=$\\sqrt{u}$ (V)",
                "--legend"});
  EXPECT_THAT(read_file("f.svg"), Not(HasSubstr("<image")));
  EXPECT_THAT(output_of({"pdfimages", "-list", "f.pdf"}), Not(HasSubstr("rgb")));
}

TEST_F(FigureFiles, RegionsPolesAndPointsMatchTheirPng) {
  expect_match({"--plot=y=tan x", "--plot=1<x^2+y^2<=6", "--plot=(x-4)^2+(y-2)^2=0", "--plot=y=floor(x)",
                "--polar-grid", "--rotate=20"});
}

TEST_F(FigureFiles, LogarithmicAxesMatchTheirPng) {
  expect_match({"--plot=y=1/(1+x^2)", "--x-scale=log", "--y-scale=log", "--bounds=0.01,100,1e-5,10", "--theme=dark",
                "--x-title=f"});
}

TEST_F(FigureFiles, FieldsAndFractalsAreEmbeddedAndMatchTheirPng) {
  expect_match({"--field=sin(x) y", "--contours", "--plot=y=x^2", "--background=white"});
  expect_match({"--field=z^2-1", "--frame"});
  expect_match({"--julia=-1", "--iterations=20", "--samples=1"});
  EXPECT_THAT(read_file("f.svg"), HasSubstr("<image"));
}

TEST_F(FigureFiles, ASineIsOnePathInASmallFile) {
  for (const char* file : {"sine.svg", "sine.pdf"}) {
    ASSERT_EQ(render({"--plot=y = sin x"}, file).status, 0);
    EXPECT_LT(fs::file_size(file), 50'000U) << file;
  }
  const std::string svg = read_file("sine.svg");
  const size_t start = svg.find('M', svg.rfind("<path"));
  std::istringstream points(svg.substr(start + 1, svg.find('"', start) - start - 1));
  int count = 0;
  for (double x = 0, y = 0; points >> x >> y; ++count) EXPECT_NEAR(540 - 90 * std::sin((x - 960) / 90), y, 0.06);
  EXPECT_TRUE(points.eof());
  EXPECT_GT(count, 50);
}

TEST_F(FigureFiles, TextStaysText) {
  const Arguments arguments{"--plot=y=x",
                            "--size=640x400",
                            "--frame",
                            "--x-title=a <b> & \"c\" </text> (d\\ ]]>",
                            "--y-title=cost \x01\xff in €",
                            "--legend-text=<script>é</script>"};
  for (const char* file : {"t.svg", "t.pdf"}) ASSERT_EQ(render(arguments, file).status, 0);
  output_of({"rsvg-convert", "t.svg", "-o", "t.png"});
  EXPECT_THAT(read_file("t.svg"), HasSubstr(">a &lt;b&gt; &amp; \"c\" &lt;/text&gt; (d"));
  EXPECT_THAT(read_file("t.svg"), Not(HasSubstr("<script")));
  const std::string text = output_of({"pdftotext", "t.pdf", "-"});
  for (const char* words : {"a <b> & \"c\" </text> (d", "in €", "<script>é</script>"})
    EXPECT_THAT(text, HasSubstr(words));
}

TEST_F(FigureFiles, ABackgroundIsPureWhiteOrAbsent) {
  const Arguments disc{"--field=sqrt(4-x^2-y^2)", "--no-axes", "--size=64x48"};
  const auto with = [&](Arguments arguments, const char* more) { return arguments.push_back(more), arguments; };
  ASSERT_EQ(render(with(disc, "--background=white"), "white.png").status, 0);
  for (const char* file : {"clear.png", "clear.svg"})
    ASSERT_EQ(render(with(disc, "--background=transparent"), file).status, 0);
  output_of({"rsvg-convert", "clear.svg", "-o", "svg.png"});
  const Picture white = read_png("white.png");
  for (int x = 0; x < 64 * 10; ++x) ASSERT_EQ(white.pixels[x], (Rgba{255, 255, 255, 255}));
  for (const Picture& clear : {read_png("clear.png"), read_png("svg.png")}) {
    for (int x = 0; x < 64 * 10; ++x) ASSERT_EQ(clear.pixels[x].a, 0);
    EXPECT_EQ(clear.at(30, 22), white.at(30, 22));
  }
}

TEST_F(FigureFiles, APictureOpensAsItsFigureAndDrawsTheSame) {
  ASSERT_EQ(
      render({"--field=x y", "--frame", "--y-scale=log", "--bounds=0,4,1,100", "--size=320x200"}, "one.png").status, 0);
  ASSERT_EQ(render({"one.png", "--size=320x200"}, "two.png").status, 0);
  EXPECT_EQ(read_file("one.png"), read_file("two.png"));
  EXPECT_EQ(open_file("one.png", {320, 200}).scene.value().view.span, Decimal::parse("2"));
}

TEST_F(FigureFiles, WhatCannotBeDrawnIsSaid) {
  for (const auto& [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"--plot=y=x", "--x-scale=log", "--bounds=0,1,0,1"}, "only values above 0"},
           {{"--mandelbrot", "--y-scale=log"}, "logarithmic"},
           {{"--plot=y=x", "--line-style=solid,dashed"}, "2 styles"},
           {{"--plot=y=x", "--x-title=t", "--no-axes"}, "conflicts"},
           {{"--plot=y=x", "--x-title=" + std::string(1001, 'x')}, "1000 bytes"},
           {{"--plot=y=x", "--size=8000x8000"}, "at most"}}) {
    const Outcome outcome = render(arguments, "f.svg");
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.output, HasSubstr(cause));
  }
  EXPECT_TRUE(fs::is_empty("."));
  EXPECT_THAT(render({"--plot=y=x", "--frame", "--rotate=10", "--size=300x200"}, "f.svg").output, HasSubstr("upright"));
  EXPECT_THAT(render({"--plot=y=x", "--legend", "--size=40x30"}, "f.svg").output, HasSubstr("no room"));
  EXPECT_THAT(render({"--plot=sin(1e9 x y)^2+cos(1e9 y x+1e-30)^2=1", "--size=16x16"}, "f.svg").output,
              HasSubstr("as an image"));
}

using FigureWindow = WindowTest;
INSTANTIATE_TEST_SUITE_P(, FigureWindow, testing::Values("cpu", "cuda"), [](const auto& test) { return test.param; });

TEST_P(FigureWindow, TheTabDressesAFigureAndItIsExportedAsSvg) {
  open_wide({"--plot=y=x^2", "--samples=1"});
  click("985 193");  // Dashed.
  click("955 52");   // The Figure tab.
  click("825 86");   // Frame.
  click("1020 86");  // Legend.
  click("996 114");  // White.
  enter("1000 194", "time (s)");
  click("1064 302");  // Log.
  enter("1000 382", "a parabola");
  const Scene scene = saved_scene();
  EXPECT_EQ(scene.figure, (Figure{.x = {"time (s)"},
                                  .y = {.scale = AxisScale::logarithmic},
                                  .frame = true,
                                  .legend = true,
                                  .background = Ground::white}));
  EXPECT_EQ(scene.layers[0].as<PlotLayer>()->line_style, LineStyle::dashed);

  click("900 52");  // View.
  enter("920 382", "1");
  enter("1060 382", "1000");
  expect("span", 3, 1e-4);

  input_and_rest("key ctrl+e");
  enter("1000 135", "500x400");
  enter("1000 331", "figure.svg");
  click("950 364");
  ASSERT_TRUE(eventually([] { return fs::exists("figure.svg"); }));
  for (const char* text : {">time (s)<", ">a parabola<", ">100<"})
    EXPECT_THAT(read_file("figure.svg"), HasSubstr(text));

  click("50 52");  // A Julia set needs linear axes.
  EXPECT_FALSE(saved_scene().figure.logarithmic().any());
}

}  // namespace
}  // namespace fieldscope::figure_test
