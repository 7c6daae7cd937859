// The list of layers: a card for each, with its formula and its settings.
#pragma once

#include <map>

#include "app/common/workspace.h"
#include "app/ui/layers/controls.h"

namespace fieldscope {

class LayersPanel {
 public:
  // The scene's layers must have ids.
  void draw(Scene& scene, const RenderStatus& status);

  // The layer gets an id that no earlier one has had, so that it is not taken for a deleted one between keyframes.
  void insert(Scene& scene, size_t index, Layer layer);
  void add_formula(Scene& scene);
  void forget_drafts() {
    drafts_.clear();
    ++generation_;
  }

 private:
  CardDrafts& drafts_for(const Layer& layer, const Scene& scene);

  std::map<std::optional<LayerId>, CardDrafts> drafts_;
  LayerId next_id_ = 0;
  int generation_ = 0;  // Another scene's layers have the same ids, and must not inherit an open text box.
  ExactBoxes boxes_;
};

}  // namespace fieldscope
