#include "core/files/scene_file.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "core/formula/formula.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"
#include "support/random_scene.h"

namespace fieldscope::scene_file_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Scene read(std::string_view text) {
  Warnings warnings;
  TomlNode root = parse_toml(text);
  const Scene scene = scene_from_root(root, warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  return scene;
}

const FractalLayer& fractal_of(const Scene& scene) { return std::get<FractalLayer>(scene.layers.at(0).content); }

TEST(SceneFile, RandomScenesAndPresetsComeBackUnchanged) {
  std::mt19937 random(6);
  for (int trial = 0; trial < 200; ++trial) {
    const Scene scene = random_scene(random);
    ASSERT_EQ(read(scene_to_toml(scene)), scene) << scene_to_toml(scene);
  }
  for (const Preset& preset : presets()) EXPECT_EQ(read(scene_to_toml(preset.scene)), preset.scene) << preset.name;
}

std::string kept_file(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(FIELDSCOPE_TEST_FILES "/" + name).rdbuf();
  return text.str();
}

TEST(SceneFile, Version1StillMeansWhatItMeant) {
  const auto number = Decimal::parse;
  const FractalColouring colouring{.palette = "lagoon",
                                   .gradient = {{0, {16, 32, 48, 255}}, {0.75, {255, 238, 221, 255}}},
                                   .density = 2,
                                   .offset = 0.125,
                                   .cycle_speed = -0.5,
                                   .shade = Shade::trap,
                                   .stripe_density = 7,
                                   .trap = {TrapShape::circle, 0.5, -0.25, 2},
                                   .filaments = true,
                                   .relief = true,
                                   .light_degrees = 45,
                                   .interior_by_period = true,
                                   .rainbow_basins = true,
                                   .adaptive = false};
  const Scene expected{
      .layers = {{FractalLayer{Plane::mandelbrot,
                               "z^2+c+p*zprev",
                               {number("0.25"), number("-1")},
                               "c/2",
                               4'000'000'000,
                               10000,
                               colouring}},
                 {FieldLayer{"x*y", "ocean", {{-1, 3}}, true}, false},
                 {PlotLayer{"y < \\frac{a}{x}", {52, 132, 228, 128}, 1.1F}},
                 {ImageLayer{"ember"}}},
      .parameters = {{"p", number("-0.5"), -1, 0}, {"a", number("1.00000000000000000000000001"), -5, 5}},
      .view = {{number("-0.743643887037158704752191506114774"), number("0.131825904205311970493132056385139")},
               number("3e-1000"),
               number("4e-1000"),
               30,
               {{2, 0}, {0.25, -0.5}}},
      .theme = Theme::light,
      .axes = true,
      .grid = true,
      .image = {"moon.png", nullptr, Interpolation::nearest},
      .spectrum = {2, Taper::hann, true, 4, 6, "ocean"},
      .profile = {true, {{0, 0.25, 1, 0.75}}, 1.5},
      .figure = {.colour_bar = ColourBarPlace::inside, .labels_on_top = true}};
  EXPECT_EQ(read(kept_file("version_1.toml")), expected);
}

TEST(SceneFile, Version1KeepsItsBailoutAndTheNamesInItsStart) {
  const Scene scene =
      read("version = 1\nlayer = { plane = 'mandelbrot', formula = 'z^2 + a c', start = 'a = 3; w = c/a' }");
  EXPECT_EQ(fractal_of(scene).bailout, 256);
  EXPECT_EQ(fractal_of(scene).start, "c/3");
  EXPECT_EQ(read(scene_to_toml(scene)), scene);
}

TEST(SceneFile, Version1KeepsTheFunctionsOfItsStartToItself) {
  const auto parameters_of = [](const std::string& keys) {
    const FractalLayer layer = fractal_of(read("version = 1\nlayer = { plane = 'mandelbrot', " + keys + " }"));
    return parse_formula(layer.formula, Dialect::map, layer.start).graph.parameters();
  };
  EXPECT_THAT(parameters_of("start = 'a(t) = t/2; a(c)', formula = 'z^2 + a(z + 1) + c'"), ElementsAre("a"));
  EXPECT_THAT(parameters_of("start = 'f(c) = c/2', formula = 'z^2 + f*c'"), ElementsAre("f"));
  EXPECT_EQ(describe(parse_formula("f(c) = c/2", Dialect::start)), "c/2");
}

TEST(SceneFile, Version2StillMeansWhatItMeant) {
  const IndexRules rules{
      .outside = OutsideRule::sum, .inside = InsideRule::least_step, .top_count = 99, .count_shift = -1};
  const FractalLayer program{
      .plane = Plane::mandelbrot,
      .formula = "t = z^2 + a w; w = z; z = t + c",
      .start = "z = 0; w = c",
      .iterations = 98,
      .colouring = {.shade = Shade::indexed, .indexing = {rules, {5, -2, 20, 99}}, .adaptive = false},
      .turns = {"conj(z)^2 + c"},
      .until = "|w| > 10",
      .skips_first_test = true};
  const Scene scene = read(kept_file("version_2.toml"));
  EXPECT_EQ(fractal_of(scene), program);
  EXPECT_THAT(scene.parameters, ElementsAre(Parameter{"a", Decimal::parse("0.25"), -1, 1, Decimal::parse("-0.5"), 0.125,
                                                      Playback::loop, 2}));
}

TEST(SceneFile, Version2KeepsItsLabelsAndColourBarsWhereTheyWere) {
  const auto figure_of = [](int version, const std::string& layer) {
    return read("version = " + std::to_string(version) + "\nlayer = { " + layer + " }").figure;
  };
  EXPECT_EQ(figure_of(2, "formula = 'y = x'"), Figure{.labels_on_top = true});
  EXPECT_EQ(figure_of(2, "kind = 'field', formula = '|z|'"), Figure{.colour_bar = ColourBarPlace::inside});
  EXPECT_EQ(figure_of(2, "kind = 'field', formula = 'z'"), Figure{.colour_bar = ColourBarPlace::none});
  EXPECT_EQ(figure_of(3, "kind = 'field', formula = 'z'"), Figure());
}

TEST(SceneFile, AnOlderSliderDoesNotBecomeAFunction) {
  const auto formula_in = [](const char* version) {
    const Scene scene =
        read(std::string("version = ") + version + "\n[[layer]]\nkind = 'plot'\nformula = 'y = zeta(1 - x)'");
    return layers_of<PlotLayer>(scene).at(0)->formula;
  };
  EXPECT_EQ(formula_in("2"), "y = zeta*(1 - x)");
  EXPECT_EQ(formula_in("3"), "y = zeta(1 - x)");
}

TEST(SceneFile, BareNumbersKeepEveryDigit) {
  const std::string digits = "-0." + std::string(300, '7');
  const Scene scene = read("\uFEFFView = { Centre = [" + digits + ", .5], span = 3e-1000, rotate = \"30\" }\r\n" +
                           "parameters = { 'α' = 1.00000000000000000000000001, n = 1_000 }\r\n");
  EXPECT_EQ(scene.view.center.text(), digits + "+0.5i");
  EXPECT_EQ(scene.view.span.text(), "3e-1000");
  EXPECT_EQ(scene.view.rotation_degrees, 30);
  EXPECT_THAT(scene.parameters, ElementsAre(Parameter{"α", Decimal::parse("1.00000000000000000000000001")},
                                            Parameter{"n", Decimal::parse("1000"), -5, 1000}));
}

TEST(SceneFile, OnlyValuesAreTakenForNumbers) {
  std::string text =
      "# caf\xE9 = '1.5\n1.5 = 2\n[3.5]\n4 = { 5.5 = [[6.5], # ]\n  -.5e400, { 7 = true }] }\nsaid = '''= "
      "1.5''''\nlong = [";
  for (int count = 0; count < 500; ++count) text += "1e-999,";
  TomlNode root = parse_toml(text + "]");
  EXPECT_EQ(root.find("1")->find("5")->text(), "2");
  TomlNode& table = *root.find("3")->find("5");
  std::vector<TomlNode>& list = table.find("4")->find("5")->find("5")->items();
  EXPECT_EQ(list.at(0).items().at(0).text(), "6.5");
  EXPECT_EQ(list.at(1).text(), "-.5e400");
  EXPECT_EQ(list.at(2).find("7")->text(), "true");
  EXPECT_EQ(table.find("said")->text(), "= 1.5'");
  EXPECT_EQ(table.find("long")->items().at(499).text(), "1e-999");
}

TEST(SceneFile, EveryCharacterOfAStringComesBack) {
  std::string text = "é\u00A0𝑥";
  for (int code = 0; code < 128; ++code) text += char(code);
  TomlNode table;
  table.add(text, TomlNode(TomlNode::Kind::string, text));
  const TomlNode entry = parse_toml(format_toml(table)).children().at(0);
  EXPECT_EQ(entry.key(), text);
  EXPECT_EQ(entry.text(), text);
}

TEST(SceneFile, NestingAndKeysHaveLimits) {
  const auto nested = [](size_t depth) { return "\na = " + std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_NO_THROW(parse_toml(nested(64) + "\nb.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b = 1.5"));
  EXPECT_THAT([&] { parse_toml(nested(100'000)); }, ThrowsMessage<BadInput>(HasSubstr("line 2 has brackets nested")));
  EXPECT_THAT([] { parse_toml("[b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b]"); },
              ThrowsMessage<BadInput>(HasSubstr("more than 16 parts")));
}

TEST(SceneFile, MangledTomlIsReadOrRefused) {
  constexpr std::string_view marks = "[]{}\"'#=,.\\\n\r _-:0e\xC3";
  std::mt19937 random(3);
  const std::string whole = scene_to_toml(random_scene(random));
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = whole.substr(0, 1 + random() % whole.size());
    for (int change = 0; change < 2; ++change) text[random() % text.size()] = marks[random() % marks.size()];
    try {
      parse_toml(text);
    } catch (const BadInput& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("line "));
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(SceneFile, AShortSceneGetsTheKindsAndLookThatSuitIt) {
  const Scene plots = read("[[layer]]\nformula = 'y = x^2'\n[[layer]]\nformula = 'y < x'");
  EXPECT_EQ(std::get<PlotLayer>(plots.layers.at(1).content).colour, plot_colours[1]);
  EXPECT_TRUE(plots.axes && plots.grid && plots.theme == Theme::light);
  EXPECT_TRUE(std::holds_alternative<FieldLayer>(read("layer.formula = 'x*y'").layers.at(0).content));
  EXPECT_EQ(read("[layer]\nplane = 'Mandelbrot'\nformula = 'z^2+c'"), find_preset("mandelbrot").scene);
}

TEST(SceneFile, AViewIsMirroredOnlyIfItsFileSaysSo) {
  Scene ship = find_preset("burning-ship").scene;
  ship.view.transform = {};
  EXPECT_EQ(read(scene_to_toml(ship)), ship);
}

TEST(SceneFile, AFormulaOfSpacesIsBlank) {
  EXPECT_EQ(std::get<FieldLayer>(read("[[layer]]\nkind = 'field'\nformula = '  '").layers.at(0).content).formula, "");
}

TEST(SceneFile, ATableIsLaidOverABaseScene) {
  Scene base = find_preset("phoenix").scene;
  std::get<FractalLayer>(base.layers[0].content).iterations = 5;
  TomlNode root = parse_toml(
      "[step]\nparameters.p = -0.25\nview.span = 1\nlayer = [{ iterations = 'auto' }, { formula = 'y = x' }]");
  const Scene step = read_scene(*root.find("step"), base);
  Scene expected = find_preset("phoenix").scene;
  expected.parameters[0].value = Decimal::parse("-0.25");
  expected.view.span = Decimal::parse("1");
  expected.layers.push_back({PlotLayer{"y = x", new_plot_colour(expected)}});
  EXPECT_EQ(step, expected);
  EXPECT_THAT(root.unknown_keys(), testing::IsEmpty());
}

TEST(SceneFile, AnUnknownKeyIsWarnedOfWithItsLikelyName) {
  Warnings warnings;
  TomlNode root = parse_toml("[[layer]]\nitertions = 9\nbailout = 4\n[view]\nzoom = 2");
  const Scene scene = scene_from_root(root, warnings);
  EXPECT_EQ(fractal_of(scene).bailout, 4);
  EXPECT_THAT(warnings,
              ElementsAre("line 2: ignored the unknown key 'itertions'; did you mean 'iterations'?",
                          HasSubstr("line 5: ignored the unknown key 'zoom'; the keys here are center, span")));
}

TEST(SceneFile, ARefusalNamesItsPlaceOnce) {
  EXPECT_THAT([] { read("theme = [1]"); },
              ThrowsMessage<BadInput>(testing::StartsWith("line 1, theme: expected one value")));
}

TEST(SceneFile, RefusalsNameTheCauseAndThePlace) {
  for (const auto& [text, message] : std::vector<std::pair<const char*, const char*>>{
           {"version = 4\nview = 'of the future'", "newer Fieldscope, in format version 4"},
           {"", "holds no scene"},
           {"[package]\nname = 'x'", "holds no scene"},
           {"axes = true\ngrid = = 1", "line 2 is not valid TOML"},
           {"axes = true\n\naxes = false\ngrid = true", "line 3 is not valid TOML"},
           {"# a\ntheme = dark # b\naxes = true", "in 'theme = dark # b'"},
           {"axes = true\nview.center = [1,\n2\n\n", "line 3 is not valid TOML"},
           {"axes = true\nnote = 'caf\xE9'", "line 2 is not valid TOML: the text must be UTF-8"},
           {"\n[view]\nspan = 0", "line 2, view: the view's span must be above zero"},
           {"view.transform = { xx = 0 }", "transform may stretch by at most"},
           {"view.rotate = nan", "line 1, view.rotate: 'nan' is not a number"},
           {"view = 3", "line 1, view: expected a table"},
           {"[[layer]]\n[[layer]]\niterations = 2.5", "line 3, layer[2].iterations: '2.5' is not a whole number"},
           {"layer.kind = 'spline'", "not one of fractal, plot, field, image"},
           {"layer.formula = 'y = sine(x)'", "did you mean sin"},
           {"layer = { kind = 'plot', colour = 'reddish' }", "layer.colour: 'reddish' is not a colour"},
           {"layer = { kind = 'field', range = [2, 1] }", "low end must be below"},
           {"layer.colouring.palette = 'nope'", "layer.colouring.palette"}}) {
    EXPECT_THAT([&] { read(text); }, ThrowsMessage<BadInput>(HasSubstr(message))) << text;
  }
}

}  // namespace
}  // namespace fieldscope::scene_file_test
