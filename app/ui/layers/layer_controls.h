// What the window needs of each kind of layer. core/layers/layer_kind.h has the other half of its descriptor.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/common/typed_formula.h"
#include "app/ui/colouring_panel.h"
#include "app/ui/exact_boxes.h"
#include "app/ui/formula_box.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

// What better_start gives for a map, kept since finding it takes milliseconds.
struct FoundStart {
  std::string map;
  std::optional<std::string> start;
};

// A formula's row, where a layer passes between plot, curve, flow, field and map as it is typed.
struct TypedRow {
  FormulaBox box{Dialect::any_plot, FormulaBox::Place::list};
  std::string text;                   // In the box. A graph's lacks the "y =" that its layer has.
  std::string formula;                // What the layer was given for that text.
  LayerContent before = PlotLayer();  // The layer as it was when the typing began.
  std::optional<Meaning> waiting;     // For Enter, since it would change the whole picture.
  // The settings of each kind wait here while the layer is of another. A curve has a plot's.
  PlotLayer plot;
  FieldLayer field;
  FlowLayer flow;
};

// What a layer's row and inspector hold that the layer does not.
struct LayerDrafts {
  FormulaBox map{Dialect::map, FormulaBox::Place::list};
  FormulaBox long_map{Dialect::map}, start{Dialect::start}, until{Dialect::condition};
  std::vector<FormulaBox> turns;
  FoundStart found_start;
  ColouringPanel colouring;
  TypedRow row;
};

struct Inspection {
  Scene& scene;
  const LayerStatus& status;
  LayerDrafts& drafts;
  ExactBoxes& boxes;
  std::optional<LayerContent> replacement;  // For a row or an inspector to set, if its layer is to change kind.
};

// A point of the picture that can be dragged.
struct LayerHandle {
  PixelPoint place;
  std::function<void(PixelPoint)> move;
  bool is_drawn = false;         // The layer itself shows it.
  bool is_for_audience = false;  // It also moves in lessons and presentations.
};

inline constexpr int swatch_colours = 5;

// Each alternative of LayerContent has a specialisation.
template <class Content>
struct LayerControls;

template <class Content, class Controls = LayerControls<Content>>
concept WholeLayerControls = requires(Content& layer, Inspection& inspection) {
  // Of its inspector.
  { Controls::title(layer) } -> std::convertible_to<const char*>;
  // The colour that its row shows and picks, or null.
  { Controls::ink(layer) } -> std::same_as<Rgba*>;
  // The colours that its row shows if it has no ink.
  { Controls::swatch(layer) } -> std::same_as<std::vector<Light>>;
  // The text that a lesson's box edits, or null.
  { Controls::typed_formula(layer) } -> std::same_as<std::string*>;
  // The option that takes its main formula, by which --stats names that.
  { Controls::option } -> std::convertible_to<const char*>;
  // Whether its main formula, read as a field, has a value to show at this place in the picture.
  { Controls::has_value_at(inspection.scene, Size(), PixelPoint()) } -> std::same_as<bool>;
  // Draws its formula in its row, and what must be said under that.
  Controls::draw_formula(layer, inspection);
  Controls::draw_remarks(layer, inspection);
  // Draws the body of its inspector.
  Controls::inspect(layer, inspection);
  { Controls::handles(layer, inspection.scene, Size()) } -> std::same_as<std::vector<LayerHandle>>;
};

}  // namespace fieldscope
