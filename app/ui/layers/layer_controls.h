// What the window needs of each kind of layer. core/layers/layer_kind.h has the other half of its descriptor.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/ui/exact_boxes.h"
#include "app/ui/formula_box.h"
#include "core/render/layer_renderer.h"

namespace fieldscope {

// What better_start gives for a map, kept since finding it takes milliseconds.
struct FoundStart {
  std::string map;
  std::optional<std::string> start;
};

// What a card holds that its layer does not.
struct CardDrafts {
  FormulaBox map{Dialect::map}, start{Dialect::start}, until{Dialect::condition}, formula{Dialect::any_plot};
  std::vector<FormulaBox> turns;
  FoundStart found_start;
  // A formula passes between plot and field as it is typed, and the settings of each wait here meanwhile.
  PlotLayer plot;
  FieldLayer field;
};

struct Inspection {
  Scene& scene;
  const LayerStatus& status;
  CardDrafts& drafts;
  ExactBoxes& boxes;
  std::optional<LayerContent> replacement;  // For an inspector to set, if its layer is to change kind.
};

// A point of the picture that can be dragged.
struct LayerHandle {
  const char* name;
  DecimalComplex place;
  std::function<void(const DecimalComplex&)> move;
};

// Each alternative of LayerContent has a specialisation.
template <class Content>
struct LayerControls;

template <class Content, class Controls = LayerControls<Content>>
concept WholeLayerControls = requires(Content& layer, Inspection& inspection) {
  // Of its card.
  { Controls::title(layer) } -> std::convertible_to<const char*>;
  // The colour that the card's header shows and picks, or null.
  { Controls::ink(layer) } -> std::same_as<Rgba*>;
  // The text that a lesson's box edits, or null.
  { Controls::typed_formula(layer) } -> std::same_as<std::string*>;
  // The option that takes its main formula, by which --stats names that.
  { Controls::option } -> std::convertible_to<const char*>;
  // Whether its main formula, read as a field, has a value to show at this place in the picture.
  { Controls::has_value_at(inspection.scene, Size(), PixelPoint()) } -> std::same_as<bool>;
  // Draws the body of its card.
  Controls::inspect(layer, inspection);
  { Controls::handles(layer) } -> std::same_as<std::vector<LayerHandle>>;
};

}  // namespace fieldscope
