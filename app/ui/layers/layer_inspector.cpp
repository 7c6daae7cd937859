#include "app/ui/layers/layer_inspector.h"

#include "app/ui/layers/blend_controls.h"
#include "app/ui/widgets.h"
#include "core/layers/kinds.h"

namespace fieldscope {

void LayerInspector::draw(LayerEditor& editor, Scene& scene, const RenderStatus& status) {
  Layer* layer = editor.selected(scene);
  if (layer == nullptr) return note("A layer's settings appear here. Add one on the left.", look().dim);
  {
    const ScopedFont font(look().medium, Look::text_size);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title_of(*layer));
  }
  const float width = px(62), wider = px(78);
  align_right(wider + ImGui::GetStyle().ItemSpacing.x + width);
  if (ImGui::Button("Duplicate", {wider, 0})) return editor.duplicate_selected(scene);
  tooltip("Put a copy over this layer, to colour in another way and blend with it");
  align_right(width);
  if (ImGui::Button("Delete", {width, 0})) return editor.remove_selected(scene);
  tooltip("Remove this layer. Undo brings it back.");

  editor.push_id(*layer);
  const LayerFormula formula = formulas_of(*layer).front();
  if (typed_formula_of(*layer) != nullptr && !formula.text.empty())
    reading_.draw(formula.text, formula.dialect, formula.start);
  for (const std::string& warning : warnings_about(*layer, scene, status)) note(warning, look().warning);
  if (!layer->visible) note("This layer is hidden.", look().dim);
  ImGui::Spacing();
  // A fractal's settings run off the screen, and blending is what one over another layer needs first.
  const bool blends_first = layer->as<FractalLayer>() != nullptr && layer != scene.layers.data();
  if (blends_first) draw_blending(*layer, boxes_);
  editor.draw(inspect, *layer, scene, status);
  if (!blends_first) {
    ImGui::Spacing();
    draw_blending(*layer, boxes_);
  }
  ImGui::PopID();
}

}  // namespace fieldscope
