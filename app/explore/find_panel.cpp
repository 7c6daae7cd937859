#include "app/explore/find_panel.h"

#include <algorithm>
#include <array>

#include "app/ui/key_rows.h"
#include "app/ui/view/view_actions.h"

namespace fieldscope {
namespace {

void draw_search_buttons(Workspace& workspace) {
  if (workspace.search) {
    if (ImGui::Button("Stop searching", {full_width(), 0})) stop_searches(workspace);
    return;
  }
  ImGui::BeginDisabled(mandelbrot_layer(workspace.scene) == nullptr);
  if (ImGui::Button("Minibrot", {shared_width(2), 0})) start_search(workspace, Sought::minibrot);
  tooltip("Fly to a small copy of the set near the centre. M looks at the pointer.");
  ImGui::SameLine();
  if (ImGui::Button("Misiurewicz point", {full_width(), 0})) start_search(workspace, Sought::misiurewicz);
  tooltip("Centre on a tip, a fork or the middle of a spiral near the centre. U looks at the pointer.");
  ImGui::EndDisabled();
}

void draw_share_rows(Workspace& workspace, ExactBoxes& boxes) {
  constexpr std::array shares{0.5, 0.75, 0.875, 1.0};
  double share = workspace.finding.share;
  row("Stop at", "How far to zoom toward a minibrot");
  const auto current = static_cast<int>(std::ranges::find(shares, share) - shares.begin());
  const auto chosen = segments(std::array{"1/2", "3/4", "7/8", "All"}, current,
                               std::array{"Half way, where the shape that you leave is doubled", "There it is fourfold",
                                          "There it is eightfold", "The minibrot itself"});
  if (chosen) share = shares.at(*chosen);
  ImGui::PushID("share");
  row("Share", "Any share of the way");
  share = slider_and_box(share, {0, 1, linear_slider(0, 1)}, boxes);
  ImGui::PopID();
  if (share != workspace.finding.share) set_share_of_the_way(workspace, share);
}

}  // namespace

void draw_find_panel(Workspace& workspace, ExactBoxes& boxes) {
  heading("FIND");
  draw_search_buttons(workspace);
  draw_share_rows(workspace, boxes);
  if (const Landmark* landmark = landmark_in_sight(workspace)) {
    note(describe(*landmark), look().text);
  } else {
    note(mandelbrot_layer(workspace.scene) != nullptr
             ? "Or point at a place in the picture, and press M for a minibrot or U for a Misiurewicz point."
             : "These lie in the Mandelbrot plane.",
         look().dim);
  }
}

}  // namespace fieldscope
