#include "app/explore/explore_panel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/explore/find_panel.h"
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
  aids.stepped_limit = u32(std::clamp<std::int64_t>(*aids.stepped_limit + steps, 0, std::numeric_limits<u32>::max()));
}

void choose_path(Workspace& workspace, PathOfC path) {
  workspace.aids.path = path;
  // In the Mandelbrot plane, only the inset shows what c does.
  if (path != PathOfC::none && drawn_fractal(workspace.scene)->plane == Plane::mandelbrot) workspace.aids.inset = true;
}

void draw_aids(Workspace& workspace) {
  Aids& aids = workspace.aids;
  if (toggle("The other plane, in an inset", aids.inset, full_width())) aids.inset = !aids.inset;
  tooltip("I shows it, and X swaps the two");
  if (toggle("An orbit that you can drag", aids.pinned_orbit.has_value(), full_width())) {
    const PixelPoint off_centre{0.55 * workspace.picture.width, 0.4 * workspace.picture.height};
    const DecimalComplex point = point_at(workspace.scene.view, workspace.picture, off_centre);
    aids.pinned_orbit = aids.pinned_orbit ? std::nullopt : std::optional(point);
  }
  tooltip("Or hold O to see the orbit under the pointer, and click to pin it");
  if (toggle("One iteration at a time", aids.stepped_limit.has_value(), full_width())) toggle_stepping(aids);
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
  row("Move c");
  const auto chosen = segments(std::array{"Still", "Circle", "Cardioid"}, int(workspace.aids.path),
                               std::array{"C goes to the next", "Round the origin, from where c is",
                                          "Along the edge of the Mandelbrot set's main body"});
  if (chosen) choose_path(workspace, PathOfC(*chosen));
}

void draw_zoom_row(ExploreControls& controls) {
  row("Zoom");
  const float half = shared_width(2);
  for (const int direction : {1, -1}) {
    if (direction < 0) ImGui::SameLine();
    ImGui::Button(direction > 0 ? "In" : "Out", {half, 0});
    if (ImGui::IsItemActive()) controls.zoom_button = direction;
    tooltip(direction > 0 ? "Hold this, or hold Z or the middle button to zoom in on the pointer"
                          : "Hold this, or Shift+Z");
  }
  if (toggle("Autopilot", controls.autopilot, full_width())) controls.autopilot = !controls.autopilot;
  tooltip("Dive toward detail until you take over (Space)");
}

}  // namespace

void draw_explore_panel(Workspace& workspace, ExactBoxes& boxes) {
  workspace.explore.zoom_button = 0;
  if (drawn_fractal(workspace.scene) == nullptr) {
    return note("These aids are for fractals. Choose Julia or Mandelbrot on the left.", look().dim);
  }
  heading("SHOW");
  draw_aids(workspace);
  if (workspace.aids.stepped_limit) draw_steps_row(workspace.aids);
  heading("MOTION");
  draw_path_row(workspace);
  draw_zoom_row(workspace.explore);
  draw_find_panel(workspace, boxes);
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

  // In a scene with a timeline, it plays that.
  if (ImGui::IsKeyPressed(ImGuiKey_Space, false))
    controls.autopilot = !controls.autopilot && workspace.scene.timeline.tracks.empty();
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
