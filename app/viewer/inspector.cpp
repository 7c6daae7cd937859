#include "app/viewer/inspector.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/explore/explore_panel.h"
#include "app/ui/image_panel.h"
#include "app/ui/view/figure_panel.h"
#include "app/ui/view/view_panel.h"
#include "app/ui/widgets.h"

namespace fieldscope {

void Inspector::draw_tabs() {
  constexpr std::array titles{"Layer", "View", "Figure", "Explore", "Analysis"};
  const ScopedFont font(look().medium, Look::text_size);
  const ImVec2 size(std::max(std::floor(full_width() / float(titles.size())), 1.0F), ImGui::GetFrameHeight() + px(2));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (size_t index = 0; index < titles.size(); ++index) {
    if (index > 0) ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton(titles[index], size)) tab_ = Tab(index);
    const bool is_current = tab_ == Tab(index);
    const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    draw.AddText({std::round(from.x + (size.x - ImGui::CalcTextSize(titles[index]).x) / 2), from.y + px(2)},
                 is_current || ImGui::IsItemHovered() ? look().text : look().dim, titles[index]);
    draw.AddRectFilled({from.x, to.y - px(is_current ? 2 : 1)}, to, is_current ? look().accent : look().line);
  }
}

void Inspector::draw(Workspace& workspace, const Readout& readout, LayerEditor& layers, ImVec2 corner, ImVec2 size) {
  begin_side_pane("inspector", corner, size);
  draw_tabs();
  ImGui::PushID(static_cast<int>(tab_));  // Each scrolls for itself.
  // The padding leaves room for the outline of a box.
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(2), px(4)});
  ImGui::BeginChild("tab", {0, 0}, ImGuiChildFlags_NavFlattened | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  switch (tab_) {
    case Tab::layer: layer_.draw(layers, workspace.scene, readout.render); break;
    case Tab::view: draw_view_panel(workspace, layers.selected(workspace.scene), boxes_); break;
    case Tab::figure: draw_figure_panel(workspace, boxes_); break;
    case Tab::explore: draw_explore_panel(workspace, boxes_); break;
    case Tab::analysis: draw_analysis_panel(workspace.scene, readout.render.analysis, boxes_); break;
  }
  ImGui::EndChild();
  ImGui::PopID();
  ImGui::End();
}

}  // namespace fieldscope
