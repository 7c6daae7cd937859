// What the list of layers and the inspector share: which layer is selected, and what is half typed in each.
#pragma once

#include <map>
#include <utility>

#include "app/common/workspace.h"
#include "app/ui/layers/controls.h"
#include "core/layers/shared_definitions.h"

namespace fieldscope {

// The scene's layers must have ids.
class LayerEditor {
 public:
  using Part = void (*)(Layer&, Inspection);

  // The top one that shows, unless another has been chosen. Null only in a scene with no layers.
  Layer* selected(Scene& scene);
  void select(const Layer& layer);
  void forget_selection() { selected_.reset(); }
  // Whether the user has chosen a layer since this was last asked.
  bool take_choice() { return std::exchange(has_chosen_, false); }

  // The layer is selected. It gets an id that no earlier one has had, so that it is not taken for a deleted one between
  // keyframes.
  void insert(Scene& scene, size_t index, Layer layer);
  // A plot goes on top, and what fills the picture goes under the curves. A blank formula takes the keyboard.
  void add(Workspace& workspace, const LayerContent& content);
  void add_formula(Workspace& workspace);
  void duplicate_selected(Scene& scene);
  void remove_selected(Scene& scene);

  // Around a layer's controls; end it with ImGui::PopID.
  void push_id(const Layer& layer) const;
  // Draws one of the parts in controls.h.
  void draw(Part part, Layer& layer, Scene& scene, const RenderStatus& status);
  // Once the panels are drawn. A layer that has come to fill the picture goes under the curves.
  void settle(Workspace& workspace);
  void forget_drafts();
  // Whether its row holds text that could not be read, so that the layer is as it was before.
  bool has_mistake(const Layer& layer) const;

 private:
  LayerDrafts& drafts_for(const Layer& layer, const Scene& scene);

  std::map<std::optional<LayerId>, LayerDrafts> drafts_;
  std::optional<LayerId> selected_, newly_filling_;
  bool has_chosen_ = false;
  LayerId next_id_ = 0;
  int generation_ = 0;  // Another scene's layers have the same ids, and must not inherit an open text box.
  ExactBoxes boxes_;
  DefinitionsCache definitions_;
};

// Why the layer is not seen as it should be.
std::vector<std::string> warnings_about(Layer& layer, const Scene& scene, const RenderStatus& status);

// The scene must hold the layer.
void move_layer(Scene& scene, const Layer& layer, size_t index);
// Just above all that fills the picture: the lowest place where a new layer is seen.
size_t place_under_curves(const Scene& scene);

}  // namespace fieldscope
