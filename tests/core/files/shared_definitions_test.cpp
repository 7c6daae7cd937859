// Definitions that one layer gives and another uses, and scenes from before that was so.
#include "core/layers/shared_definitions.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "core/field/field_formula.h"
#include "core/files/scene_file.h"
#include "core/formula/formula.h"

namespace fieldscope::shared_definitions_test {
namespace {

Scene opened(std::string_view text) {
  Warnings warnings;
  TomlNode root = parse_toml(text);
  return scene_from_root(root, warnings);
}

// Of the last layer, at (3, 5). A slider that is not set is 1.
double value_of(const Scene& scene) {
  return FieldFormula(std::get<FieldLayer>(scene.layers.back().content).formula)
      .value_at(scene, DecimalComplex::parse("3,5"))
      .re;
}

Scene sharing(std::initializer_list<const char*> plots, const char* field) {
  Scene scene;
  for (const char* text : plots) scene.layers.push_back({PlotLayer{text}});
  scene.layers.push_back({FieldLayer{field}});
  share_definitions(scene);
  return scene;
}

TEST(SharedDefinitions, ServeAnyLayerInAnyOrder) {
  EXPECT_EQ(value_of(sharing({"g(t) = f(t) + b", "b = 10", "f(x) = x^2"}, "g(y) + f'(x)")), 41);
  EXPECT_EQ(value_of(sharing({"f(x) = x^2", "b = 10"}, "f(x) = 2x; b = 1; f(y) + b")), 11);
  EXPECT_EQ(value_of(sharing({"k = 10", "f(x) = k x"}, "sum(k, 1, 2, f(k)) + k")), 40);
  EXPECT_EQ(value_of(sharing({"a = x^2 + y^2"}, "a x")), 3);
}

TEST(SharedDefinitions, FollowAnEditAndOutliveTheirLayer) {
  Scene scene = sharing({"f(x, y, u) = x y + u"}, "f(x, y, 1)");
  std::get<PlotLayer>(scene.layers[0].content).formula = "f(x, y, u) = x - y + u";
  share_definitions(scene);
  EXPECT_EQ(value_of(scene), -1);
  EXPECT_THAT(scene_to_toml(scene), testing::HasSubstr("formula = \"f(x, y, 1)\""));
  scene.layers.erase(scene.layers.begin());
  share_definitions(scene);
  EXPECT_EQ(value_of(opened(scene_to_toml(scene))), -1);
}

TEST(SharedDefinitions, ACircleOfThemEnds) {
  EXPECT_NO_THROW(sharing({"f(x) = g(x)", "g(x) = f(x)", "a = b", "b = a"}, "f(x) + a"));
}

TEST(SharedDefinitions, OlderScenesKeepTheirLayersApart) {
  std::ostringstream file;
  file << std::ifstream(FIELDSCOPE_TEST_FILES "/version_3.toml").rdbuf();
  std::string text = file.str();
  EXPECT_EQ(value_of(opened(text)), 34);
  const Scene older = opened(text.replace(text.find("version = 3"), 11, "version = 2"));
  EXPECT_EQ(value_of(older), 5);
  EXPECT_EQ(opened(scene_to_toml(older)), older);
}

}  // namespace
}  // namespace fieldscope::shared_definitions_test
