#include "core/files/migration.h"

#include <algorithm>

#include "core/field/field_formula.h"
#include "core/formula/shared_formula.h"
#include "core/layers/shared_definitions.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// The names in a start were its own, and its last line gave the first z.
void keep_names_in_start(FractalLayer& layer) {
  if (!names_state(layer.start) || !layer.turns.empty() || !layer.until.empty()) return;
  try {
    parse_formula(layer.formula, Dialect::map);
    layer.start = describe(parse_formula(layer.start, Dialect::map), Formula::max_text_bytes);
  } catch (const FormulaError&) {  // NOLINT(bugprone-empty-catch): then state was typed into the file since.
  }
}

// Labels cut curves, colour bars lay inside exports, and domain colouring had no key.
void keep_figure_plain(Scene& scene) {
  scene.figure.labels_on_top = scene.axes && !std::ranges::all_of(scene.layers, fills_picture);
  const Layer* ground = backdrop(scene);
  if (ground == nullptr || !scene.axes || ground->as<FractalLayer>() != nullptr) return;
  scene.figure.colour_bar = ColourBarPlace::inside;
  const auto* field = ground->as<FieldLayer>();
  if (field != nullptr && !field->formula.empty() && FieldFormula(field->formula).is_complex_valued())
    scene.figure.colour_bar = ColourBarPlace::none;
}

}  // namespace

void migrate(Scene& scene, u32 version) {
  if (version >= 3) return;
  keep_sliders_apart_from_functions(scene);
  keep_definitions_apart(scene);
  keep_figure_plain(scene);
  for (FractalLayer* layer : layers_of<FractalLayer>(scene)) {
    layer->colouring.adaptive = false;
    for (GradientStop& stop : layer->colouring.gradient) stop.colour.a = 255;  // It was read, and ignored.
  }
  if (version == 2) return;
  for (FractalLayer* layer : layers_of<FractalLayer>(scene)) {
    keep_names_in_start(*layer);
    layer->bailout = layer->bailout.value_or(FractalLayer::usual_bailout);
    layer->colouring.rainbow_basins = true;
  }
}

}  // namespace fieldscope
