// What every kind of layer must do, and what follows a layer's id.
#include <gmock/gmock.h>

#include <set>

#include "core/base/text.h"
#include "core/export/storyboard.h"
#include "core/files/open_file.h"
#include "core/files/scene_file.h"
#include "core/files/scene_numbers.h"
#include "core/formula/shared_formula.h"
#include "core/layers/kinds.h"
#include "core/picture/renderer.h"
#include "core/scene/layers.h"
#include "cpu/cpu_backend.h"

namespace fieldscope {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Scene reopened(const Scene& scene) { return open_text(scene_to_toml(scene), {64, 48}).scene.value_or(Scene()); }

Scene one_of_each_kind() {
  Scene scene{.parameters = {{"a"}}};
  for (size_t kind = 0; kind < layer_kind_names().size(); ++kind) scene.layers.push_back(fresh_layer(kind, scene));
  return scene;
}

Scene two_curves() {
  Scene scene{
      .layers = {{PlotLayer{.formula = "y=x", .line_width = 2}}, {PlotLayer{.formula = "y=1", .line_width = 8}}}};
  identify_layers(scene);
  return scene;
}

SceneNumber number_at(Scene& scene, const char* path) {
  const std::optional<SceneNumber> number = find_number(scene, path);
  if (!number) throw std::runtime_error(std::string("no number at ") + path);
  return *number;
}

TEST(LayerKinds, EachIsSavedUnderItsNameAndOpensAgain) {
  const Scene scene = one_of_each_kind();
  for (const std::string_view name : layer_kind_names()) {
    EXPECT_THAT(scene_to_toml(scene), HasSubstr("kind = \"" + std::string(name) + "\""));
  }
  EXPECT_TRUE(reopened(scene) == scene);
}

TEST(LayerIds, AreDistinctAndShowNeitherInFilesNorInComparisons) {
  const Scene bare = one_of_each_kind();
  Scene scene = bare;
  scene.layers[1].id = scene.layers[3].id = 7;
  identify_layers(scene);
  std::set<std::optional<LayerId>> ids;
  for (const Layer& layer : scene.layers) ids.insert(layer.id);
  EXPECT_EQ(ids.size(), scene.layers.size());
  EXPECT_FALSE(ids.contains(std::nullopt));
  EXPECT_EQ(layer_with_id(scene, 7), &scene.layers[1]);
  EXPECT_TRUE(scene == bare);
  EXPECT_EQ(scene_to_toml(scene), scene_to_toml(bare));
}

TEST(LayerIds, AMovedLayerKeepsItsRendererAndItsPixels) {
  const std::unique_ptr<Backend> backend = make_cpu_backend(1);
  int made = 0;
  Renderer renderer(*backend, [&](const Layer& layer, Backend& device) {
    ++made;
    return make_layer_renderer(layer, device);
  });
  Scene scene{.layers = {{FractalLayer{.iterations = 30}}}};
  identify_layers(scene);
  renderer.show(scene, {32, 24}, {});
  renderer.finish();

  scene.layers.insert(scene.layers.begin(), {PlotLayer{.formula = "y=x"}});
  renderer.show(scene, {32, 24}, {});
  EXPECT_EQ(made, 1);
  EXPECT_TRUE(renderer.status().layers[1].sharp);
}

TEST(LayerIds, KeyframesPairLayersThatHaveChangedPlaces) {
  const Scene first = two_curves();
  Scene last = first;
  last.layers[0].as<PlotLayer>()->line_width = 4;
  std::swap(last.layers[0], last.layers[1]);
  const Scene middle = Storyboard({.kind = Video::Kind::flight, .scenes = {first, last}}).scene_at(0.5);
  for (const PlotLayer* plot : layers_of<PlotLayer>(middle))
    EXPECT_EQ(plot->line_width, plot->formula == "y=x" ? 3 : 8);
}

TEST(LayerIds, KeyframesFromFilesPairLayersInOrder) {
  const Scene first = two_curves();
  Scene last = first;
  std::swap(last.layers[0], last.layers[1]);
  const Scene middle =
      Storyboard({.kind = Video::Kind::flight, .scenes = {reopened(first), reopened(last)}}).scene_at(0.5);
  for (const PlotLayer* plot : layers_of<PlotLayer>(middle)) EXPECT_EQ(plot->line_width, 5);
}

// Setting each through its path must change the file's key of that path, and nothing else.
TEST(SceneNumbers, EachPathIsThatOfItsKeyInAFile) {
  Scene model = one_of_each_kind();
  model.layers[0].as<FractalLayer>()->colouring.gradient = {{0.5, {1, 2, 3, 255}}};
  model.layers[2].as<FieldLayer>()->range = {-5, 5};
  model.profile.smoothing = 3;
  model.spectrum.zoom = 3;
  std::vector<std::string> paths;
  for (const SceneNumber& number : numbers_of(model)) paths.push_back(number.path);
  EXPECT_THAT(paths, testing::IsSupersetOf({"view.span", "view.transform.xy", "parameters.a.value", "layer.1.c",
                                            "layer.1.iterations", "layer.1.colouring.gradient.1.position",
                                            "layer.2.line_width", "layer.3.range.high", "spectrum.decades"}));
  for (const std::string& path : paths) {
    Scene scene = model;
    const SceneNumber number = number_at(scene, path.c_str());
    const char* value = number.limits.highest < 2 ? "0.25" : "2";
    number.set(DecimalComplex::parse(value));
    EXPECT_FALSE(scene == model) << path;

    TomlNode table = scene_table(scene);
    TomlNode* node = &table;
    for (const std::string_view part : split(path, '.')) {
      node = std::isdigit(part[0]) != 0 ? &node->items().at(part[0] - '1') : node->find(std::string(part));
      ASSERT_NE(node, nullptr) << path;
    }
    EXPECT_TRUE(DecimalComplex::parse(node->text()) == DecimalComplex::parse(value)) << path;
  }
}

TEST(SceneNumbers, KeepToTheLimitsOfFiles) {
  Scene scene = two_curves();
  const SceneNumber width = number_at(scene, "Layer.2.Line_Width");
  EXPECT_THAT([&] { width.set(DecimalComplex::parse("99")); },
              ThrowsMessage<BadInput>(HasSubstr("layer.2.line_width")));
  EXPECT_THAT([&] { width.set(DecimalComplex::parse("2i")); }, ThrowsMessage<BadInput>(HasSubstr("not a real")));
  EXPECT_TRUE(scene == two_curves());
}

TEST(SharedFormula, IsParsedOnceForEachDialect) {
  const std::shared_ptr<const Formula> field = shared_formula("x^2 - y", Dialect::field);
  EXPECT_EQ(shared_formula("x^2 - y", Dialect::relation)->kind, FormulaKind::relation);
  EXPECT_EQ(shared_formula("x^2 - y", Dialect::field), field);
  EXPECT_EQ(field->kind, FormulaKind::real);
  for (int attempt = 0; attempt < 2; ++attempt) EXPECT_THROW(shared_formula("x +", Dialect::field), FormulaError);
}

}  // namespace
}  // namespace fieldscope
