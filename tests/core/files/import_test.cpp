// Reading other programs' files: their views, defaults, palettes and mistakes.
// Expected points come from each program's own pixel formula, written out here in complex numbers.
#include <gmock/gmock.h>

#include <random>

#include "core/files/scene_file.h"
#include "support/imports.h"

namespace fieldscope::import_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

Point skewed(Point offset, double degrees, double factor) {
  const Point along = offset * turn(-degrees);
  return Point(along.real() * factor, along.imag() / factor) * turn(degrees);
}

// `exact` takes a pixel's offset from the centre, with v upward.
void expect_view(const std::string& text, const std::function<Point(Point)>& exact) {
  const View view = scene_of(text).view;
  for (const Point offset : {Point(0, 0), Point(7, 0), Point(0, 5)}) {
    const DecimalComplex point = point_at(view, size, {20 + offset.real(), 10 - offset.imag()}, 12);
    EXPECT_LT(std::abs(Point(point.re.to_double(), point.im.to_double()) - exact(offset)), 1e-12) << text;
  }
}

TEST(Import, ViewsAreThoseThatTheOtherProgramsShow) {
  const Point center(-0.5, 0.25);
  const std::string kalles =
      "Re: -0.5\r\nIm: 0.25\r\nZoom: 1.00e001\r\nRotateAngle: 25\r\nStretchAngle: 70\r\nStretchAmount: 1\r\n";
  const auto kalles_offset = [](Point pixel) { return 0.02 * skewed(turn(25) * conj(pixel), 70, 2); };
  expect_view(kalles, [&](Point pixel) { return center + kalles_offset(pixel); });
  expect_view(kalles + "ImagPointsUp: 1\r\n", [&](Point pixel) { return center + conj(kalles_offset(pixel)); });

  const std::string fraktaler =
      "location.real = \"\"\"\n-0.\\\n5\"\"\"\nlocation.imag = '0.25'\nlocation.zoom = '1e1'\n"
      "[transform]\nrotate = 25\nstretch_angle = 70\nstretch_amount = 100\n";
  expect_view(fraktaler, [&](Point pixel) { return center + 0.02 * turn(25) * skewed(pixel, 70, 2); });
  expect_view(fraktaler + "reflect = true",
              [&](Point pixel) { return center + 0.02 * turn(-25) * skewed(conj(pixel), 70, 2); });

  expect_view(";a comment (\n(initstate)\n(angle 385)\n(view -0.5 0.25 0.4 0.4)",
              [&](Point pixel) { return center + 0.02 * turn(-25) * conj(pixel); });
  EXPECT_EQ(scene_of("(view 0 0 1 1)", {100, 200}).view.span.text(), "2");
  EXPECT_EQ(scene_of("Zoom: 1E1086").view.span.text(), "4e-1086");
}

TEST(Import, MissingKeysTakeTheirProgramsDefaults) {
  using Limits = std::pair<std::optional<u64>, std::optional<double>>;
  const auto limits = [](const char* text) { return Limits(fractal_of(text).iterations, fractal_of(text).bailout); };
  EXPECT_EQ(limits("Re: 0\nIterations: 4036"), Limits(4036, 10000));
  EXPECT_EQ(limits("Re: 0\nSmoothMethod: 1"), Limits(std::nullopt, 2));
  EXPECT_EQ(limits("FractalType: 44\nBailoutRadiusPreset: 2"), Limits(std::nullopt, std::exp2(0.5)));
  EXPECT_EQ(limits("program = 'fraktaler-3'"), Limits(1024, 625));
  EXPECT_EQ(limits("(initstate)"), Limits(170, 2));
  EXPECT_EQ(fractal_of("(juliaseed 1 2)").plane, Plane::mandelbrot);
  EXPECT_EQ(fractal_of("(juliaseed 1 2)(julia #t)").c.text(), "1+2i");
}

TEST(Import, AnXaosFormulaBringsItsOwnModeSeedAndView) {
  EXPECT_EQ(fractal_of("(formula 'phoenix)").plane, Plane::julia);
  EXPECT_EQ(fractal_of("(formula 'phoenix)").c.text(), "0.56667-0.5i");
  EXPECT_EQ(fractal_of("(julia #t)(formula 'mandel3)").plane, Plane::mandelbrot);
  expect_view("(angle 30)(formula 'magnet)", [](Point pixel) { return 1.5 + 0.22 * conj(pixel); });
}

TEST(Import, ProgramsAreShortAndKeepEveryBitOfTheirConstants) {
  const FractalLayer hybrid = fractal_of(kalles_hybrid("0/2" + alone("0,0,0,0,2,1,0") + "/1" + alone("1,1,0,0,3,1,0")));
  EXPECT_EQ(hybrid.formula, "z^2+c");
  EXPECT_THAT(hybrid.turns, ElementsAre("z^2+c", "(abs(re(z))+i*abs(im(z)))^3+c"));
  EXPECT_THAT(fractal_of("[[formula]]\n[[formula]]\nopcodes = 'sqr add'").turns, IsEmpty());
  EXPECT_EQ(fractal_of("[[formula]]\nopcodes = 'sqr absx store sqr mul add'").formula,
            "u = z^2; w = (abs(re(u))+i*im(u)); w^2*w+c");
  // The floats nearest to the cosine and sine of 45 degrees are both 11863283 / 2^24.
  EXPECT_EQ(fractal_of("[[formula]]\nopcodes = 'sqr rot{45} add'").formula,
            "z^2*(0.707106769084930419921875+0.707106769084930419921875i)+c");
  EXPECT_EQ(fractal_of(kalles_hybrid("0/1" + alone("0,0,0,0,2,0.1,0"))).formula,
            "(0.1000000000000000055511151231257827021181583404541015625)*z^2+c");
}

TEST(Import, TextPastedFromAPageReadsAsTheFileWould) {
  for (const char* text :
       {"```toml\nview.span\u00A0=\u00A00.5\n```", "# old\r[view]\rspan = 0.5\r", "```\nRe: 0\nZoom:\u00A08\n```"}) {
    EXPECT_EQ(scene_of(text).view.span.text(), "0.5") << text;
  }
}

TEST(Import, WhatIsLeftBehindIsNamed) {
  const auto warnings = [](const char* text) { return open_text(text, size).warnings; };
  EXPECT_THAT(warnings("Re: 0\nIterDiv: 1.000000\nRatio: 360"), IsEmpty());
  EXPECT_THAT(warnings("Re: 0\nIterDiv: 8\nExponentialMap: 1"),
              ElementsAre("not carried over: IterDiv, ExponentialMap"));
  EXPECT_THAT(warnings("transform.exponential_map = true\ncolour.shader = '''\n[x\n'''"),
              ElementsAre("not carried over: exponential_map, colour"));
  EXPECT_THAT(warnings("location.zom = '4'"), Contains(HasSubstr("did you mean 'zoom'")));
  EXPECT_THAT(warnings("(incoloring 7)"), ElementsAre(HasSubstr("incoloring 7 is not carried over")));
  EXPECT_THAT(warnings("(palette 1 7 0)(outcoloring 2)"), ElementsAre("not carried over: palette, outcoloring"));
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Import, RefusalsNameTheFormulaOrTheLine) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
           {"Re: 0\nFractalType: 103", "line 2, FractalType: type 103 cannot be imported"},
           {"FractalType: 1\nUseHybridFormula: 1", "no HybridFormula"},
           {kalles_hybrid("0"), "line 2, HybridFormula: it should have the start of its loop"},
           {kalles_hybrid("1/1" + alone("0,0,0,0,2,1,0")), "the start of its loop: '1' is not"},
           {kalles_hybrid("0/0" + alone("0,0,0,0,2,1,0")), "group 1: '0' is not"},
           {kalles_hybrid("0/1" + alone("0,0,0,0,2,1")), "should have 7 numbers"},
           {kalles_hybrid("0/1|0,0,0,0,2,1,0"), "two terms and a sign"},
           {kalles_hybrid("0" + repeated("/1" + alone("0,0,0,0,2,1,0"), 17)), "from 1 to 16 groups"},
           {kalles_hybrid("0/1" + repeated(alone("0,0,0,0,2,1,0"), 17)), "from 1 to 16 lines"},
           {"Re: 0\nZoom: 1,5", "line 2, Zoom: '1,5' is not a number"},
           {"Re: 0.123\n456", "line 2 has no key"},
           {"Zoom: 0", "above zero"},
           {"Zoom: 1e200000", "span must be from"},
           {repeated("[[formula]]\n[[formula]]\npower = 3\n", 129), "at most 256 formulas"},
           {"[[formula]]\nopcodes = '" + repeated("sqr ", 500) + "add'", "at most 500 opcodes"},
           {"[[formula]]\nopcodes = '" + repeated("absx sqr ", 240) + "add'", "operations"},
           {"[[formula]]\nopcodes = 'sqr warp add'", "opcode 'warp'"},
           {"[[formula]]\nopcodes = 'sqr rot{} add'", "line 2"},
           {"(initstate)\n(formula 'nonesuch)", "line 2, formula: 'nonesuch' cannot be imported; these can: mandel"},
           {"(plane 7)", "line 1, plane: '7' is not a whole number from 0 to 6"},
           {"(formula 'user)\n(usrform \"Z^2+RND\")", "line 2, usrform: 'Z^2+RND': 'rnd' cannot be imported"},
           {"(formula 'user)(julia #t)\n(usrformInit \"1\")", "line 2, usrforminit: in Julia mode"},
           {"(palettecolors \"ff00\")", "line 1, palettecolors: 'ff00' is not a colour"},
           {"GIMP Palette\nName: a\n1 2 300", "line 3: '300' is not"},
           {"GIMP Palette\n#\n", "no colours"},
           {"a {\nfractal:\n title=\"a\"\ngradient:\n index=0 color=0\n}", "an Ultra Fractal file"},
           {"a { ; by me\n::eJzLSM3JyQcABiwCFQ==\n}", "Ultra Fractal parameter file"},
           {"Plain(XAXIS) {\n; a note\ninit:\n z = 0\nloop:\n z = z^2 + #pixel\n}",
            "line 3: it is an Ultra Fractal formula file"},
           {"(initstate)\n(view 0 0 1", "line 2: the bracket is not closed"},
           {"(view 0 0 1)", "line 1, view: expected 4"},
           {"0 0 0\n1 2 256", "line 2: '256' is not a whole number from 0 to 255"},
           {"0 0 0\n1 2", "line 2: expected three numbers"},
           {"a {\ngradient:\nindex=0 color=0", "no closing brace"},
           {"Dear Sir", "not a scene"}}) {
    EXPECT_THAT([&] { open_text(text, size); }, ThrowsMessage<BadInput>(HasSubstr(message))) << text;
  }
}

TEST(Import, PalettesKeepTheirColoursAndPlaces) {
  const std::vector<GradientStop> expected{{0, {1, 2, 3, 255}}, {0.5, {255, 128, 0, 255}}};
  EXPECT_EQ(fractal_of("Colors: 3,2,1,0,128,255,").colouring.gradient, expected);
  const std::string colours = "(palettecolors \"010203\" \"FF8000\")";
  EXPECT_EQ(fractal_of("(palette 1 7 0)" + colours).colouring.gradient, expected);
  EXPECT_THAT(open_text("(palette 1 7 0)" + colours, size).warnings, IsEmpty());
  EXPECT_THAT(fractal_of(colours + "(defaultpalette 0)").colouring.gradient, IsEmpty());
  for (const char* text :
       {"\uFEFFGIMP Palette\r\nName: 2 by 1\r\nColumns: 2\r\n#\r\n  1   2   3\tAlmost black\r\n\r\n255 128 0 #ff8000",
        "  1   2   3\tby A. Painter, 1991\r\n255 128 0\r\n\x1A", "\uFEFF; note\n1,2,3\n\n255;128;0"}) {
    EXPECT_EQ(open_text(text, size).gradients.at(0).stops, expected) << text;
  }
  const Opened gradients = open_text(
      "; a comment\nfirst {\ngradient:\n title=\"a } color=9\" smooth=yes index=400\n color=197121 index=-200 "
      "color=33023\nopacity:\n index=7 opacity=128\n}\n\nsecond one { gradient: index=100 color=0 }",
      size);
  ASSERT_EQ(gradients.gradients.size(), 2U);
  EXPECT_EQ(gradients.gradients[0].stops, expected);
  EXPECT_EQ(gradients.gradients[1].name, "second one");
  EXPECT_THAT(gradients.warnings, ElementsAre("not carried over: opacity"));
}

// Whatever a damaged file gives is a refusal, or a scene that can be saved and opened again.
TEST(Import, DamagedFilesAreRefusedOrOpenWhole) {
  const std::vector<std::string> files{
      kalles_hybrid(
          "1/2|1,1,0,0,2,1,0.5;0,0,1,0,1,1,0;1/1|0,0,0,0,3,1,0;0,1,0,0,1,2,0;3|1,0,0,0,1,1,0;0,0,0,0,0,0,0;0"),
      "FractalType: 74\nPower: 3\nFactorAR: -1.5\nSeedI: 0.25\nBailoutRadiusPreset: 2\nZoom: 2E3\nColors: 1,2,3,",
      "[[formula]]\nopcodes = 'store absx sqr rot{-1.5} mul add'\n[[formula]]\npower = 3\nneg_y = true",
      "(formula 'octo)(plane 6)(perturbation 0 0.5)(bailout 9)(palettecolors \"102030\" \"ffeedd\")",
      "(formula 'user)(usrform \"LOGN(5;Z^2)+{1;2}P/N+C\")(usrformInit \"SIN(C)\")(plane 2)",
      "(formula 'sier)(juliaseed 0.5 1)(incoloring 1)(maxiter 30)(view 0 0 1 1)",
      "GIMP Palette\nName: a\n#\n1 2 3 one\n40 50 60"};
  constexpr std::string_view marks = "0123456789-+.,;:|/(){}'\" \nezc";
  std::mt19937 random(14);
  int opened_count = 0;
  for (size_t trial = 0; trial < 1400; ++trial) {
    std::string text = files[trial % files.size()];
    for (size_t edits = 1 + random() % 2; edits > 0; --edits) {
      const size_t at = random() % text.size(), removed = random() % 3, kind = random() % 3;
      const std::string piece = text.substr(random() % text.size(), 12), mark(1, marks[random() % marks.size()]);
      text.replace(at, removed, kind == 0 ? piece : kind == 1 ? mark : "");
    }
    std::optional<Scene> scene;
    try {
      scene = open_text(text, size).scene;
    } catch (const BadInput&) {
      continue;
    }
    if (!scene) continue;
    ++opened_count;
    SCOPED_TRACE(text);
    ASSERT_EQ(scene_of(scene_to_toml(*scene)), *scene);
  }
  EXPECT_GT(opened_count, 100);
}

}  // namespace
}  // namespace fieldscope::import_test
