// The window's frame: menus, the list of layers, typing, sliders, the view and the export dialog.
#include <gmock/gmock.h>

#include "app/common/curve_fit.h"
#include "app/common/typed_formula.h"
#include "app/common/view_shape.h"
#include "app/window.h"
#include "core/layers/kinds.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(TypedFormulas, AreTakenForWhatTheyMostLikelyMean) {
  for (const char* text : {"sin(x)", "3", "a x^2", "x {0<x<1}", "\\frac{1}{x}", "f(t) = t^2; f(x) + c"})
    EXPECT_EQ(meaning_of(text), Meaning::graph) << text;
  for (const char* text : {"x^2+y^2", "y", "z^3", "1/z", "cos(theta)", "z + c x", "f(x, y) = x y"})
    EXPECT_EQ(meaning_of(text), Meaning::field) << text;
  for (const char* text : {"z^3+c", "z = c sin z", "z^2 + a zprev"}) EXPECT_EQ(meaning_of(text), Meaning::map) << text;
  for (const char* text : {"y = c x", "x < 1", "f(x) = x^2"}) EXPECT_EQ(meaning_of(text), Meaning::relation) << text;
  EXPECT_EQ(as_graph("a = 2\nsin(a x)"), "a = 2\ny = sin(a x)");
  EXPECT_THROW(meaning_of("sin("), FormulaError);
}

struct Edges {
  double left, right, bottom, top;
};

Edges edges_in(const View& view) {
  const ViewEdges edges = edges_of(view, picture_size, 3);
  return {edges.left.to_double(), edges.right.to_double(), edges.bottom.to_double(), edges.top.to_double()};
}

// From a view of -5 < x < 5 and -6 < y < 6.
View fitted(const char* formula) {
  return view_fitted_to({formula}, {.view = {.span = Decimal::parse("12")}}, picture_size, {});
}

void expect_snug(double low, double high, double curve_low, double curve_high) {
  EXPECT_LE(low, curve_low);
  EXPECT_GE(high, curve_high);
  EXPECT_LT(high - low, 1.7 * (curve_high - curve_low));
}

TEST(CurveFit, AGraphKeepsItsXAndGetsItsY) {
  for (const auto& [formula, low, high] :
       {std::tuple("y = 1000 sin x", -1e3, 1e3), std::tuple("y = x^2 + 500", 500.0, 525.0),
        std::tuple("y < sin(x)/1e4", -1e-4, 1e-4), std::tuple("y = e^x", 0.0, 148.0)}) {
    SCOPED_TRACE(formula);
    const Edges edges = edges_in(fitted(formula));
    EXPECT_NEAR(edges.left, -5, 1e-4);
    EXPECT_NEAR(edges.right, 5, 1e-4);
    expect_snug(edges.bottom, edges.top, low, high);
  }
  const Edges sideways = edges_in(fitted("x = 300 cos y"));
  expect_snug(sideways.left, sideways.right, -300, 300);
  EXPECT_NEAR(sideways.top, 6, 1e-4);
}

TEST(CurveFit, AClosedCurveIsFoundFarAwayAndKeepsItsShape) {
  const View view = fitted("(x - 4000)^2 + (y + 70)^2 = 4");
  EXPECT_FALSE(view.width);
  const Edges edges = edges_in(view);
  expect_snug(edges.left, edges.right, 3998, 4002);
  EXPECT_NEAR((edges.bottom + edges.top) / 2, -70, 0.3);
}

TEST(CurveFit, PolesLevelLinesAndEmptyPlotsGiveSenseOrAReason) {
  EXPECT_LT(edges_in(fitted("y = tan x")).top, 200);
  const Edges level = edges_in(fitted("y = 900"));
  expect_snug(level.bottom, level.top, 894.1, 905.9);
  EXPECT_THROW(fitted("x^2 + y^2 = -1"), BadInput);
}

class Frame : public WindowTest {
 protected:
  // As "plot y=x", from the top of the list.
  std::vector<std::string> layers() const {
    std::vector<std::string> listed;
    for (const Layer& layer : saved_scene().layers) {
      listed.push_back(std::string(layer_kind_names()[layer.content.index()]) + " " + std::string(formula_of(layer)));
    }
    return listed;
  }
  Picture screenshot(Arguments arguments, const char* size = "--size=800x656") const {
    arguments.emplace_back("--screenshot=window.png");
    EXPECT_EQ(fieldscope(with_test_options(arguments, size)).status, 0);
    return read_png("window.png");
  }

  // Places in the window. Rows of layers are 30 apart, from y = 116; under one row, the first slider is at y = 173.
  const std::string edit_menu = "80 15", view_menu = "140 15", add_button = "258 84", view_tab = "920 52",
                    slider_options = "277 173";
};

INSTANTIATE_TEST_SUITE_P(, Frame, testing::Values("cpu"), [](const auto& test) { return test.param; });

TEST_P(Frame, MenusActAndEscClosesThem) {
  open({"--plot=y=x", "--samples=1"});
  input("key plus plus");
  expect("span", 6);
  choose(edit_menu, "100 47");  // Undo.
  expect("span", 12);
  for (const std::string& opener : {view_menu, add_button, std::string("37 116")}) {
    click(opener);
    input_and_rest("key Escape");
    input("key e");  // A pop-up would hold the keys.
    expect("width", picture_size.width - inspector_width);
    input("key e");
    expect("width", picture_size.width);
  }
  choose("26 15", "100 47");  // New.
  type("x^3");
  input("key Return");
  expect("plot", "y = x^3");
  EXPECT_THAT(layers(), ElementsAre("plot y = x^3"));
}

TEST_P(Frame, RowsAreReorderedAddedHiddenAndDeleted) {
  open_wide({"--plot=y=1", "--plot=y=2", "--plot=y=3", "--samples=1"});
  drag("17 116", "17 185");
  EXPECT_THAT(layers(), ElementsAre("plot y=2", "plot y=3", "plot y=1"));
  click("278 176");
  expect("plot", "y=3");
  click("200 116");
  click("1070 86");  // The inspector's Delete.
  choose(add_button, "150 165");
  expect("julia", "-0.8+0.156i");
  choose(add_button, "150 189");
  expect("span", 2.6);
  EXPECT_THAT(layers(), ElementsAre("fractal z^2+c", "fractal z^2+c", "plot y=3", "plot y=1"));
}

TEST_P(Frame, AStartThatWouldBreakTheMapIsNotTaken) {
  open_wide({"--start=w = 0", "--iterate=w = w/2 + z; z = z^2 + c + w/9", "--samples=1", "--iterations=20"});
  click("1000 300");
  input_and_rest("key End BackSpace");
  type("1");
  input_and_rest("key Home Delete");
  type("v");
  input_and_rest("key Return");
  EXPECT_EQ(saved_scene().layers.at(0).as<FractalLayer>()->start, "w = 1");
}

TEST_P(Frame, ASumTypedAfterASlidersValueGetsTheKeysAndAWholeBound) {
  open({"--plot=y=ax", "--samples=1"});
  enter("240 173", "2");
  input_and_rest("key n");
  type("y=sum(k,1,n,x)");
  input_and_rest("key Return");
  const Scene scene = saved_scene();
  ASSERT_EQ(scene.parameters.size(), 2U);
  EXPECT_EQ(scene.parameters[0].value, Decimal::parse("2"));
  EXPECT_EQ(scene.parameters[1].step, 1);
}

TEST_P(Frame, NothingHalfTypedFillsThePicture) {
  open({"--plot=y=x", "--samples=1"});
  input_and_rest("key n");
  type("sin(x)");
  expect("plot", "y = sin(x)");
  input("key Return n");
  type("x^2");
  expect("plot", "y = x^2");
  type("+y^2");
  expect("plot", "y = sin(x)");
  EXPECT_EQ(stat("field"), "");
  type("=4");
  expect("plot", "x^2+y^2=4");
  input("key Return n");
  type("x y");
  input("key Return");
  expect("field", "x y");
  input_and_rest("key n");
  type("z^3+c");
  input("key Return");
  expect("iterate", "z^3+c");
  expect("span", 3.2);
  EXPECT_THAT(layers(), ElementsAre("field x y", "fractal z^3+c", "plot y=x", "plot y = sin(x)", "plot x^2+y^2=4"));
}

TEST_P(Frame, ACurveTypedOverAMapWaitsForEnterAndTakesItsPlace) {
  open({"--julia=0.3", "--samples=1", "--iterations=20"});
  click("200 116");
  input("key ctrl+a");
  type("z^3+c");
  expect("iterate", "z^3+c");
  input_and_rest("key Return");
  click("200 116");
  input("key ctrl+a");
  type("y");
  expect("iterate", "y");
  type("=sin(x)");
  expect("iterate", "z^3+c");
  input("key Return");
  expect("plot", "y=sin(x)");
  expect("span", 12);
  input_and_rest("key ctrl+z");
  expect("iterate", "z^3+c");
}

TEST_P(Frame, ABareExpressionFromAFileKeepsItsMeaning) {
  open({"--plot=x^2+y^2-1", "--samples=1"});
  click("200 116");
  input("key End 6 Return");
  expect("plot", "x^2+y^2-16");
  EXPECT_EQ(stat("field"), "");
}

TEST_P(Frame, ASliderStepsAndPlays) {
  open({"--plot=y=a x", "--samples=1"});
  click(slider_options);
  click("500 211");  // Whole numbers.
  click("520 239");  // Loop.
  enter("530 267", "4");
  input_and_rest("key Escape");
  click("178 173");
  expect("set a", "4");
  input("mousemove 22 173 click 1 sleep 0.7 click 1");
  expect_that("set a", [](const std::string& value) { return value != "4"; });
  const Parameter played = saved_scene().parameters.at(0);
  EXPECT_THAT(played.value.text(), testing::MatchesRegex("-?[0-5]"));
  EXPECT_EQ(played.playback, Playback::loop);
  EXPECT_EQ(played.speed, 4);
}

TEST_P(Frame, AMapsParameterBecomesComplexAndIsDraggedInASquare) {
  open({"--iterate=z^2+a c", "--samples=1", "--iterations=20"});
  click(slider_options);
  click("400 295");
  input_and_rest("key Escape");
  drag("30 250", "120 150");  // Past the top right corner.
  expect("set a", "5+5i");
  enter("150 173", "1 - 2i");
  expect("set a", "1-2i");
}

TEST_P(Frame, TheSlidersOfCFollowTheZoom) {
  open({"--julia=-0.8+0.156i", "--span=2.4e-30", "--samples=1", "--iterations=20"});
  drag("205 228", "299 228");
  expect("julia", "-0.8+0.156000000000000000000000000002i");
  drag("205 228", "299 228");  // The knob has gone back to the middle.
  expect("julia", "-0.8+0.156000000000000000000000000004i");
}

TEST_P(Frame, SlidersShowWhilePresenting) {
  start_window(with_test_options({"--plot=y=a x", "--samples=1", "--presentation"}));
  expect("width", 800);
  drag("150 614", "400 614");
  expect("set a", "5");
  expect("center", "0,0");
}

TEST_P(Frame, ManyLayersLeaveTheSlidersInSightAndUndoKeepsTheScroll) {
  Arguments arguments{"--samples=1", "--plot=y=a"};
  for (int line = 1; line <= 30; ++line) arguments.push_back("--plot=y=" + std::to_string(line));
  open(arguments);
  enter("230 606", "2");
  expect("set a", "2");
  input_and_rest("mousemove 17 300 click --repeat 30 --delay 1 5");
  const std::string last_switch = "268 550";
  click(last_switch);
  expect("plot", "y=29");
  input("key ctrl+z");
  expect("plot", "y=30");
  click(last_switch);
  expect("plot", "y=29");
}

TEST_P(Frame, TheViewTakesRangesAndAnAxisIsDragged) {
  open_wide({"--plot=y=1000 sin x", "--samples=1"});
  drag("550 230", "550 130");
  expect("span", 6);
  drag("650 330", "600 330");
  const Edges dragged = edges_in(saved_scene().view);
  EXPECT_NEAR(dragged.right, 10, 1e-6);
  EXPECT_NEAR(dragged.top, 3, 1e-6);

  click(view_tab);
  enter("920 382", "100");  // Past the top, which goes along.
  enter("1060 382", "300");
  expect("span", 200);
  expect_center(0, 200);
  click("880 86");  // Fit.
  expect("span", 2300, 300);
  click("1030 86");  // Make square.
  expect("span", 24);
  EXPECT_FALSE(saved_scene().view.width);
}

TEST_P(Frame, AnExportHoldsItsCropFrameAndGoesToItsFolder) {
  fs::create_directory("out");
  open_wide({"--plot=y=x", "--samples=1"});
  input_and_rest("key ctrl+e");
  enter("1000 135", "60x60");
  drag("793 580", "550 330");  // The frame was -5 < x, y < 5.
  click("1090 303");
  type("out");
  input_and_rest("key Return");
  input_and_rest("key Return");
  click("950 364");
  ASSERT_TRUE(eventually([] { return fs::exists("out/fieldscope.png"); }));
  EXPECT_EQ(read_png("out/fieldscope.png").size, (Size{60, 60}));
  const View view = open_file("out/fieldscope.png", {60, 60}).scene.value().view;
  EXPECT_NEAR(view.span.to_double(), 5, 1e-6);
  EXPECT_NEAR(view.center.re.to_double(), -2.5, 1e-6);
  EXPECT_NEAR(view.center.im.to_double(), 2.5, 1e-6);

  choose("1000 107", "950 176");  // HD.
  enter("1000 331", "wide.png");
  click("950 364");
  ASSERT_TRUE(eventually([] { return fs::exists("out/wide.png"); }));
  EXPECT_EQ(read_png("out/wide.png").size, (Size{1920, 1080}));
}

TEST_P(Frame, ANoticeLeavesByItself) {
  open({"--plot=y=x", "--samples=1"});
  input_and_rest("key ctrl+c");
  // Until it has left, it takes any drag that starts on it. Only its own clock wakes the window meanwhile.
  EXPECT_TRUE(eventually([&] {
    const std::string frames = stat("frames");
    expect_that("frames", [&](const std::string& now) { return now != frames; });
    drag("600 64", "650 164");
    return stat("center") != "0,0";
  }));
}

TEST_P(Frame, TheStatusLineWarnsOnlyOfWhatCanBeSeen) {
  const auto amber_in_status = [&](const char* plot) {
    const Picture window = screenshot({plot, "--samples=1"}, "--size=640x320");
    int amber = 0;
    for (int y = window.size.height - 24; y < window.size.height; ++y) {
      for (int x = 0; x < window.size.width; ++x) amber += window.at(x, y).r > window.at(x, y).b + 60 ? 1 : 0;
    }
    return amber;
  };
  EXPECT_EQ(amber_in_status("--plot=y=x/3"), 0);
  EXPECT_NE(stat("undecided_pixels"), "0");
  EXPECT_GT(amber_in_status("--plot=sin(x)^2+cos(x)^2=1+0y {|x|<0.3} {|y|<0.3}"), 100);
}

}  // namespace
}  // namespace fieldscope
