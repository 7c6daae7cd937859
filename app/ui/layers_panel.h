// The list of layers: a card for each, with its formula and its settings.
#pragma once

#include <vector>

#include "app/common/workspace.h"
#include "app/ui/exact_boxes.h"
#include "app/ui/formula_box.h"

namespace fieldscope {

class LayersPanel {
 public:
  void draw(Scene& scene, const RenderStatus& status);

  // These keep each layer with what is being typed for it.
  void insert(Scene& scene, size_t index, const Layer& layer);
  void add_formula(Scene& scene);
  void forget_drafts() { cards_.clear(); }

 private:
  struct Card {
    int id;
    FormulaBox formula, start;
    // A formula passes between plot and field as it is typed, and the settings of each wait here meanwhile.
    PlotLayer plot;
    FieldLayer field;
  };

  Card new_card(const Scene& scene, const Layer& layer);
  void match_cards(const Scene& scene);
  void draw_formula_body(Card& card, Layer& layer, const LayerStatus& status);

  std::vector<Card> cards_;  // One for each layer.
  int next_id_ = 0;
  ExactBoxes boxes_;
};

}  // namespace fieldscope
