#include "app/explore/explore_panel.h"

#include <algorithm>
#include <cmath>

#include "app/ui/icons.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

constexpr double steps_on_slider = 60;

void toggle_stepping(Aids& aids) { aids.stepped_limit = aids.stepped_limit ? std::nullopt : std::optional(0U); }

void step_limit(Aids& aids, std::int64_t steps) {
  if (!aids.stepped_limit) return;
  aids.stepped_limit = u32(std::clamp<std::int64_t>(*aids.stepped_limit + steps, 0, FractalLayer::max_iterations));
}

void choose_path(Workspace& workspace, PathOfC path) {
  workspace.aids.path = path;
  // In the Mandelbrot plane, only the inset shows what c does.
  if (path != PathOfC::none && drawn_fractal(workspace.scene)->plane == Plane::mandelbrot) workspace.aids.inset = true;
}

void draw_aids_row(Workspace& workspace) {
  Aids& aids = workspace.aids;
  row("Show");
  const float third = shared_width(3);
  if (toggle("Inset", aids.inset, third)) aids.inset = !aids.inset;
  tooltip("The other plane, in a corner (I). X swaps the two.");
  ImGui::SameLine();
  if (toggle("Orbit", aids.pinned_orbit.has_value(), third)) {
    const PixelPoint off_centre{0.55 * workspace.picture.width, 0.4 * workspace.picture.height};
    const DecimalComplex point = point_at(workspace.scene.view, workspace.picture, off_centre);
    aids.pinned_orbit = aids.pinned_orbit ? std::nullopt : std::optional(point);
  }
  tooltip("Pin an orbit, which you can drag. Or hold O to see the orbit under the pointer, and click to pin it.");
  ImGui::SameLine();
  if (toggle("Steps", aids.stepped_limit.has_value(), full_width())) toggle_stepping(aids);
  tooltip("Raise the iteration limit from 0, and watch the set take shape (S)");
}

void draw_steps_row(Aids& aids) {
  row("Steps", "The iteration limit");
  const double limit = *aids.stepped_limit;
  const float width = width_before(2 * ImGui::GetFrameHeight());
  if (const auto dragged = slider("steps", limit, 0, steps_on_slider, width))
    aids.stepped_limit = u32(std::lround(*dragged));
  ImGui::SameLine();
  if (icon_button(Icon::down, "One step fewer (,)", limit > 0)) step_limit(aids, -1);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::up, "One step more (.)")) step_limit(aids, 1);
}

void draw_path_row(Workspace& workspace) {
  const auto button = [&](const char* label, PathOfC path, float width, const char* help) {
    const bool is_on = workspace.aids.path == path;
    if (toggle(label, is_on, width)) choose_path(workspace, is_on ? PathOfC::none : path);
    tooltip(help);
  };
  row("Move c");
  button("Circle", PathOfC::circle, shared_width(2), "Round the origin, from where c is (C)");
  ImGui::SameLine();
  button("Cardioid", PathOfC::cardioid, full_width(), "Along the edge of the Mandelbrot set's main body (C)");
}

void draw_zoom_row(ExploreControls& controls) {
  row("Zoom");
  const float third = shared_width(3);
  for (const int direction : {1, -1}) {
    toggle(direction > 0 ? "In" : "Out", false, third);
    if (ImGui::IsItemActive()) controls.zoom_button = direction;
    tooltip(direction > 0 ? "Hold this, or hold Z or the middle button to zoom in on the pointer"
                          : "Hold this, or Shift+Z");
    ImGui::SameLine();
  }
  if (toggle("Autopilot", controls.autopilot, full_width())) controls.autopilot = !controls.autopilot;
  tooltip("Dive toward detail until you take over (Space)");
}

}  // namespace

void draw_explore_panel(Workspace& workspace) {
  workspace.explore.zoom_button = 0;
  if (drawn_fractal(workspace.scene) == nullptr || !folding_heading("EXPLORE", true)) return;
  begin_card("explore");
  draw_aids_row(workspace);
  if (workspace.aids.stepped_limit) draw_steps_row(workspace.aids);
  draw_path_row(workspace);
  draw_zoom_row(workspace.explore);
  end_card();
}

void handle_explore_keys(Workspace& workspace, bool are_taken) {
  ExploreControls& controls = workspace.explore;
  Aids& aids = workspace.aids;
  const auto follow = [&](bool& is_held, ImGuiKey key) {
    const bool goes_down = !are_taken && ImGui::IsKeyPressed(key, false) && !was_pressed_with_ctrl(key);
    is_held = (is_held || goes_down) && ImGui::IsKeyDown(key);
  };
  follow(controls.is_orbit_key_held, ImGuiKey_O);
  follow(controls.is_zoom_key_held, ImGuiKey_Z);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) controls.zoom_button = 0;
  if (are_taken) return;

  if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) controls.autopilot = !controls.autopilot;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    controls.autopilot = false;
    aids.path = PathOfC::none;
  }
  if (drawn_fractal(workspace.scene) == nullptr) return;
  if (was_typed("iI")) aids.inset = !aids.inset;
  if (was_typed("xX")) controls.swap_planes = true;
  if (was_typed("sS")) toggle_stepping(aids);
  step_limit(aids, times_typed(".") - times_typed(","));
  if (ImGui::IsKeyPressed(ImGuiKey_Delete, false)) aids.pinned_orbit.reset();
  if (was_typed("cC")) {
    choose_path(workspace, aids.path == PathOfC::none     ? PathOfC::circle
                           : aids.path == PathOfC::circle ? PathOfC::cardioid
                                                          : PathOfC::none);
  }
}

}  // namespace fieldscope
