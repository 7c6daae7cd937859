#include "app/explore/inset.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/explore/aided_scene.h"
#include "app/explore/steady_motion.h"
#include "app/ui/icons.h"
#include "app/ui/widgets.h"
#include "core/escape/julia_close_up.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float share_of_height = 0.34F, most_of_width = 0.46F, aspect = 4.0F / 3;
constexpr float corner_gap = 12, border = 3, header_height = 29;
// In a narrower view, the whole Julia set no longer changes visibly with the pointer.
constexpr double log2_span_for_close_up = -9;
constexpr double octaves_a_notch = 0.5;

Plane other_plane(Plane plane) { return plane == Plane::julia ? Plane::mandelbrot : Plane::julia; }

Size inset_size(Size picture) {
  const float width = std::min(float(picture.height) * share_of_height * aspect, float(picture.width) * most_of_width);
  return {std::max(int(width), 1), std::max(int(width / aspect), 1)};
}

// All the digits of a deep c would fill the inset.
std::string short_text(const DecimalComplex& c) {
  constexpr int digits = 6;
  constexpr size_t long_text = 24;
  const double im = c.im.to_double();
  return (c.text().size() > long_text ? "c ≈ " : "c = ") + number_text(c.re.to_double(), digits) +
         (im < 0 ? " - " : " + ") + number_text(std::abs(im), digits) + "i";
}

void draw_path_of_c(const Pane& pane, PathOfC path, const DecimalComplex& c) {
  constexpr int segments = 180;
  constexpr double log2_span_of_smooth_line = -2;
  if (path == PathOfC::none || log2_span(pane.view) < log2_span_of_smooth_line) return;
  std::vector<PixelPoint> points;
  for (int step = 0; step <= segments; ++step) points.push_back(pane.place_of(along(path, c, double(step) / segments)));
  pane.line(points, IM_COL32(255, 255, 255, 170), 1);
}

}  // namespace

// In the Mandelbrot plane c is not written to the scene: merely pointing must not fill the undo history.
void Inset::follow_c(Workspace& workspace, double seconds) {
  FractalLayer& fractal = *drawn_fractal(workspace.scene);
  const Aids& aids = workspace.aids;
  const Pane picture = picture_pane(workspace);
  if (fractal.plane != previous_.plane || fractal.formula != previous_.formula || fractal.turns != previous_.turns) {
    view_.reset();
    close_up_.reset();
  }
  if (fractal.plane == Plane::julia || fractal.c != previous_.c) c_ = fractal.c;
  if (aids.path != PathOfC::none) {
    constexpr double seconds_a_turn = 45;
    c_ = along(aids.path, c_, seconds / seconds_a_turn);
    if (fractal.plane == Plane::julia) fractal.c = c_;
  } else if (fractal.plane == Plane::mandelbrot && aids.inset) {
    const auto hovered =
        workspace.pointer ? std::optional(point_at(picture.view, picture.size, *workspace.pointer)) : std::nullopt;
    if (hovered && hovered != hovered_) c_ = *hovered;
    hovered_ = hovered;
    if (!picture.holds(picture.place_of(c_))) c_ = picture.view.center;
    const bool is_probing = workspace.explore.is_orbit_key_held && hovered;
    if (aids.pinned_orbit && !is_probing) c_ = *aids.pinned_orbit;
  }
  // A c that has been set from elsewhere must not be lost from sight.
  if (view_ && fractal.plane == Plane::julia && fractal.c != previous_.c) {
    const Pane inset{corner_, inset_size(workspace.picture), *view_};
    if (!inset.holds(inset.place_of(c_))) view_.reset();
  }
  previous_ = fractal;
}

bool Inset::is_close_up(const Workspace& workspace) const {
  const Pane picture = picture_pane(workspace);
  return close_up_.value_or(log2_span(picture.view) < log2_span_for_close_up && picture.holds(picture.place_of(c_)));
}

PictureOrder Inset::order(const Workspace& workspace, const IteratedMap* map, Size size) const {
  const Scene whole = aided_scene(workspace, map);
  FractalLayer fractal = *drawn_fractal(whole);
  fractal.plane = other_plane(fractal.plane);
  const bool is_julia = fractal.plane == Plane::julia;
  fractal.c = is_julia ? c_ : DecimalComplex();  // So that moving c costs the map of all c no work.
  fractal.colouring.fit.reset();
  Scene scene{.layers = {{fractal}}, .parameters = whole.parameters, .theme = whole.theme, .image = whole.image};
  std::optional<View> view = view_;
  if (!view && is_julia && map != nullptr && is_close_up(workspace))
    view = julia_close_up(*map, whole, workspace.picture, c_);
  scene.view = view.value_or(home_view(scene));
  return {scene, size};
}

void Inset::swap_planes(Workspace& workspace, const IteratedMap* map) {
  Scene& scene = workspace.scene;
  FractalLayer& fractal = *drawn_fractal(scene);
  const bool was_shown = std::exchange(workspace.aids.inset, true);
  if (!was_shown) follow_c(workspace, 0);
  const View other = order(workspace, map, {}).scene.view;
  const bool keeps_inset_view = was_shown && (view_ || fractal.plane == Plane::julia);
  view_ = fractal.plane == Plane::mandelbrot ? std::optional(scene.view) : std::nullopt;
  if (view_) view_->width.reset();
  fractal.plane = other_plane(fractal.plane);
  fractal.c = c_;
  scene.view = keeps_inset_view ? other : workspace.last_views.recall(scene).value_or(other);
  previous_ = fractal;
  // The Julia set stays as it was until the pointer moves.
  if (workspace.pointer) hovered_ = point_at(scene.view, workspace.picture, *workspace.pointer);
  workspace.aids.pinned_orbit.reset();
  workspace.motion.stop();
  workspace.finished_view = scene.view;
}

void Inset::update(Workspace& workspace, const IteratedMap* map, double seconds) {
  ordered_.reset();
  if (drawn_fractal(workspace.scene) == nullptr) return;
  follow_c(workspace, seconds);
  if (!workspace.aids.inset) return;

  ordered_ = order(workspace, map, inset_size(workspace.picture));
  const ImVec2 size = Pane{{}, ordered_->size}.end();
  const ImVec2 end = picture_pane(workspace).end();
  corner_ = {end.x - px(corner_gap) - size.x, end.y - px(corner_gap) - size.y};
  ImGui::SetNextWindowPos({corner_.x, corner_.y - px(header_height)});
  ImGui::SetNextWindowSize({size.x, size.y + px(header_height)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::Begin("inset", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  draw_header(workspace);
  ImGui::SetCursorScreenPos(corner_);
  ImGui::InvisibleButton("plane", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  handle_pointer(workspace, {corner_, ordered_->size, ordered_->scene.view});
  ImGui::End();
}

void Inset::draw_header(Workspace& workspace) {
  const bool is_julia = previous_.plane == Plane::mandelbrot;
  const ScopedFont font(nullptr, Look::small_size);
  const float swap_width = px(44);
  const float view_width = toggle_width("Close up");
  const float buttons = view_width + swap_width + ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetCursorPos({px(6), px(3)});
  ImGui::AlignTextToFramePadding();
  const char* title = is_julia ? "Julia set" : "Mandelbrot";
  ImGui::TextUnformatted(ImGui::CalcTextSize(title).x < width_before(buttons) ? title : "");
  tooltip(is_julia ? "The Julia set of the c under the pointer. Pin an orbit (O and a click) to hold c still."
                   : "Drag to set c. The wheel zooms, and the right button pans.");
  align_right(buttons);
  if (view_ || !is_julia) {
    if (ImGui::Button("Reset", {view_width, 0})) view_.reset();
    tooltip("Back to the whole set");
  } else {
    if (toggle("Close up", is_close_up(workspace), view_width)) close_up_ = !is_close_up(workspace);
    tooltip("Magnify the part of the Julia set that changes across this view");
  }
  ImGui::SameLine();
  if (ImGui::Button("Swap", {swap_width, 0})) workspace.explore.swap_planes = true;
  tooltip("Exchange the picture and the inset (X)");
  ImGui::SameLine();
  if (icon_button(Icon::remove, "Close the inset (I)")) workspace.aids.inset = false;
}

void Inset::handle_pointer(Workspace& workspace, const Pane& pane) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMousePosValid()) return;
  const PixelPoint pointer = pane.in_pixels(io.MousePos);
  const bool sets_c = previous_.plane == Plane::julia;
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    view_ = zoomed(pane.view, pane.size, pointer, std::exp2(io.MouseWheel * octaves_a_notch));
  const bool has_moved = !ImGui::IsItemActivated() && has_pointer_moved();
  if (sets_c && is_dragged() && (has_moved || ImGui::IsItemActivated())) {
    previous_.c = c_ = drawn_fractal(workspace.scene)->c = point_at(pane.view, pane.size, pane.nearest_inside(pointer));
    workspace.aids.path = PathOfC::none;
  } else if (ImGui::IsItemActive() && has_moved) {
    view_ = panned(pane.view, pane.size, pointer_move());
  }
}

std::optional<Pane> Inset::julia_pane() const {
  if (!ordered_ || previous_.plane == Plane::julia) return std::nullopt;
  return Pane{corner_, ordered_->size, ordered_->scene.view};
}

void Inset::draw(const Workspace& workspace, const SidePictureStatus& status) const {
  const PathOfC path = workspace.aids.path;
  const auto mark_c = [&](const Pane& pane) {
    draw_path_of_c(pane, path, c_);
    pane.ring(pane.place_of(c_), 5);
  };
  const bool is_marked_already = c_ == hovered_ || c_ == workspace.aids.pinned_orbit;
  if (previous_.plane == Plane::mandelbrot && (path != PathOfC::none || (ordered_ && !is_marked_already)))
    mark_c(picture_pane(workspace));
  if (!ordered_) return;

  const Pane pane{corner_, ordered_->size, ordered_->scene.view};
  const ImVec2 end = pane.end();
  ImDrawList& draw = *ImGui::GetBackgroundDrawList();
  draw.AddRectFilled({corner_.x - px(border), corner_.y - px(header_height)}, {end.x + px(border), end.y + px(border)},
                     look().card, px(6));
  const bool is_drawn = status.inset_problem.empty();
  if (is_drawn) draw.AddImage(ImTextureID{status.inset_texture}, corner_, end);
  if (is_drawn && previous_.plane == Plane::julia) mark_c(pane);
  const ScopedFont font(nullptr, Look::small_size);
  pane.label({corner_.x, end.y}, is_drawn ? short_text(c_) : status.inset_problem);
}

}  // namespace fieldscope
