#include "app/explore/orbit_overlay.h"

#include <algorithm>
#include <cmath>

#include "app/explore/aided_scene.h"
#include "app/ui/widgets.h"
#include "core/escape/iterated_map.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

constexpr double work_ms = 4;
constexpr float pin_radius = 8, pin_reach = 13;
constexpr ImU32 cycle_colour = IM_COL32(255, 214, 74, 255);

// Returns whether the pointer holds the pin.
bool handle_pin(Workspace& workspace, bool is_held) {
  const Pane pane = picture_pane(workspace);
  const ImVec2 pointer = ImGui::GetIO().MousePos;
  std::optional<DecimalComplex>& pin = workspace.aids.pinned_orbit;
  bool is_on_pin = false;
  if (pin && workspace.pointer && pane.holds(pane.place_of(*pin))) {
    is_on_pin = glm::distance(from_gui(pane.on_screen(pane.place_of(*pin))), from_gui(pointer)) <= px(pin_reach);
  }
  const bool is_clicked = workspace.pointer && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool is_placed = is_clicked && workspace.explore.is_orbit_key_held;
  const bool is_moved = is_held && has_pointer_moved();
  if ((is_placed || is_moved) && ImGui::IsMousePosValid()) {
    pin = point_at(pane.view, pane.size, pane.nearest_inside(pane.in_pixels(pointer), 1));
  }
  is_held = (is_held || is_placed || (is_clicked && is_on_pin)) && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (is_on_pin && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) pin.reset();
  if (is_on_pin || is_held) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return is_held;
}

// Settling to the last digits takes longer than escaping does, so an orbit is followed well past the picture's limit.
u32 steps_to_follow(const Readout& readout) {
  constexpr u64 least = 100'000, most = 20'000'000, times_the_limit = 16;
  u64 limit = 0;
  for (const LayerStatus& layer : readout.render.layers) limit = std::max<u64>(limit, layer.iterations.value_or(0));
  return static_cast<u32>(std::clamp(times_the_limit * limit, least, most));
}

// In coarse steps, so that zooming seldom starts the orbit again.
int log2_pixel_of(const Workspace& workspace) {
  constexpr int octaves = 4;
  return octaves * static_cast<int>(std::floor(log2_pixel_size(workspace.scene.view, workspace.picture) / octaves));
}

std::string words_for(OrbitFate fate, bool has_stop_test) {
  const std::string steps = grouped(fate.count) + (fate.count == 1 ? " step" : " steps");
  switch (fate.kind) {
    case OrbitFate::Kind::escapes:
      if (has_stop_test) return "Stops after " + steps;
      return fate.count == 0 ? "Starts outside the bailout" : "Escapes after " + steps;
    case OrbitFate::Kind::cycles:
      return fate.count == 1 ? "Settles on a fixed point" : "Settles on a cycle of period " + grouped(fate.count);
    case OrbitFate::Kind::undecided: break;
  }
  return "Still going after " + steps;
}

std::vector<PixelPoint> places_in(const Pane& pane, PixelPoint origin, const std::vector<Wide<double>>& offsets) {
  constexpr int far_octaves = 100;  // Beyond this only the direction shows.
  const PixelAxes axes = pixel_axes(pane.view, pane.size);
  const glm::dmat2 to_pixels = glm::inverse(axes.to_plane());
  std::vector<PixelPoint> places;
  for (const Wide<double>& offset : offsets) {
    const double scale = std::ldexp(1.0, std::min(offset.exponent - axes.exponent, far_octaves));
    places.push_back(origin + scale * (to_pixels * glm::dvec2(offset.re, offset.im)));
  }
  return places;
}

}  // namespace

void OrbitOverlay::update(Workspace& workspace, const Readout& readout, const std::shared_ptr<const IteratedMap>& map) {
  status_ = {.holds_pointer = map && handle_pin(workspace, status_.holds_pointer)};
  const bool is_hovering = workspace.explore.is_orbit_key_held && workspace.pointer && !status_.holds_pointer;
  is_pinned_ = !is_hovering && workspace.aids.pinned_orbit;
  if (!map || (!is_hovering && !is_pinned_)) {
    orbit_.reset();
    return;
  }

  const Scene scene = aided_scene(workspace, map.get());
  const FractalLayer& fractal = *drawn_fractal(scene);
  const OrbitJob job{
      .map = map,
      .parameters = scene.parameters,
      .point = is_pinned_ ? *workspace.aids.pinned_orbit : point_at(scene.view, workspace.picture, *workspace.pointer),
      .julia_c = fractal.plane == Plane::julia ? std::optional(fractal.c) : std::nullopt,
      .bailout = map->bailout(fractal, map->parameter_values(scene.parameters)),
      .limit = workspace.aids.stepped_limit.value_or(steps_to_follow(readout)),
      .tests_start = !fractal.skips_first_test,
      .log2_pixel = log2_pixel_of(workspace)};
  if (!orbit_ || orbit_->job() != job) orbit_.emplace(job);
  orbit_->advance(work_ms);
  status_.is_tracing = !orbit_->is_finished();
  status_.fate = words_for(orbit_->fate(), map->stops());
}

void OrbitOverlay::draw_path(const Pane& pane) const {
  if (!orbit_) return;
  // Offsets have a double's digits, so they place nothing in a picture that is further than this from their origin.
  constexpr double farthest_origin = 1e13;
  const PixelPoint origin = pane.place_of(orbit_->job().point);
  if (length_of(origin) > farthest_origin) return;
  const std::vector<PixelPoint> points = places_in(pane, origin, orbit_->points());
  pane.line(points, IM_COL32_WHITE, 1.5F, true);
  for (size_t index = points.size(); index-- > 0;) {
    pane.dot(points[index], 1.5F + 2 / (1 + float(index) / 12), IM_COL32_WHITE);
  }
  if (orbit_->fate().kind != OrbitFate::Kind::cycles) return;
  std::vector<PixelPoint> cycle = places_in(pane, origin, orbit_->cycle());
  if (cycle.size() == orbit_->fate().count) cycle.push_back(cycle.front());
  pane.line(cycle, cycle_colour, 2);
  for (const PixelPoint point : cycle) pane.dot(point, 4, cycle_colour);
}

void OrbitOverlay::draw_fate(const Pane& pane) const {
  if (!orbit_) return;
  const PixelPoint place = pane.place_of(orbit_->job().point);
  if (is_pinned_) pane.ring(place, pin_radius);
  if (!pane.holds(place)) return;
  const ImVec2 at = pane.on_screen(place);
  const ScopedFont font(look().medium, Look::text_size);
  pane.label({at.x + px(14), at.y - px(36)}, words_for(orbit_->fate(), orbit_->job().map->stops()));
}

}  // namespace fieldscope
