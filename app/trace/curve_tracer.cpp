#include "app/trace/curve_tracer.h"

#include <algorithm>

#include "app/ui/layers/controls.h"
#include "app/ui/widgets.h"
#include "core/base/text.h"
#include "core/scene/layers.h"

namespace fieldscope {
namespace {

// In pixels at a display scale of 1.
constexpr float click_reach = 7, snap_reach = 10, trace_reach = 40, pin_reach = 60;
constexpr float mark_radius = 3.5F, point_radius = 5;
constexpr double most_marking_ms = 2000, most_tracing_ms = 1000;

double in_pixels(float length) { return px(length) * pixel_density().x; }

// With a true minus sign.
std::string label_of(const std::string& name, const std::string& coordinates) {
  return replaced(coordinates, "-", "−") + (name.empty() ? "" : "\n" + name);
}

const Mark* nearest_mark(const std::vector<Mark>& marks, const Chart& chart, PixelPoint place, double reach) {
  const Mark* nearest = nullptr;
  for (const Mark& mark : marks) {
    const double distance = glm::distance(chart.pixel_of(middle_of(mark.place)), place);
    if (!(distance <= reach)) continue;
    nearest = &mark;
    reach = distance;
  }
  return nearest;
}

// A minimum's label goes under it, so as to leave the curve in sight.
void draw_labelled_dot(const Pane& pane, PixelPoint place, ImU32 colour, const std::string& text, bool goes_under) {
  if (!pane.holds(place)) return;
  pane.dot(place, point_radius, colour);
  const ImVec2 at = pane.on_screen(place), size = ImGui::CalcTextSize(text.c_str());
  const float gap = px(12), plate = size.y + px(8);
  const bool is_under = goes_under ? at.y + gap + plate < pane.end().y : at.y - gap - plate < pane.corner.y;
  pane.label({at.x - size.x / 2 - px(8), is_under ? at.y + gap : at.y - gap - plate}, text);
}

}  // namespace

std::optional<TracedPoint> CurveTracer::nearest_point(const Request& request, const std::stop_token& stop) {
  return trace(request.scene, request.picture, {request.pointer, request.reach, request.layer},
               Effort(stop, most_tracing_ms));
}

void CurveTracer::let_go() {
  traced_.reset();
  click_.reset();
  pick_.forget();
  point_.forget();
  marks_.forget();
  pinned_.clear();
}

const Layer* CurveTracer::update(Workspace& workspace) {
  const Scene& scene = workspace.scene;
  if (workspace.is_picture_clicked && workspace.pointer) handle_click(workspace, *workspace.pointer);
  const Layer* picked = take_pick(scene);
  const Layer* layer = traced_ ? layer_with_id(scene, traced_) : nullptr;
  if (traced_ && (layer == nullptr || !layer->visible)) let_go();
  if (traced_) {
    Request request{scene, workspace.picture, size_t(layer - scene.layers.data())};
    marks_.follow(request, [](const Request& asked, const std::stop_token& stop) {
      return marks_of(asked.scene, asked.layer.value_or(0), asked.picture, Effort(stop, most_marking_ms));
    });
    follow_pins(workspace);
    request.pointer = workspace.pointer.value_or(PixelPoint());
    request.reach = in_pixels(trace_reach);
    workspace.pointer ? point_.follow(request, nearest_point) : point_.forget();
  }
  describe(workspace);
  return picked;
}

void CurveTracer::handle_click(const Workspace& workspace, PixelPoint pointer) {
  if (const Mark* mark = mark_under_pointer(workspace)) {
    const auto is_it = [&](const Mark& pin) { return pin.coordinates == mark->coordinates; };
    if (std::erase_if(pinned_, is_it) == 0) pinned_.push_back(*mark);
    return;
  }
  pick_.forget();
  click_ = {workspace.scene, workspace.picture, std::nullopt, pointer, in_pixels(click_reach)};
}

const Layer* CurveTracer::take_pick(const Scene& scene) {
  if (!click_) return nullptr;
  pick_.follow(*click_, nearest_point);
  if (pick_.is_working()) return nullptr;
  const std::optional<TracedPoint>& hit = pick_.answer();
  const std::optional<LayerId> id = hit ? click_->scene.layers[hit->layer].id : std::nullopt;
  click_.reset();
  if (id != traced_) let_go();
  traced_ = id;
  return id ? layer_with_id(scene, id) : nullptr;
}

// As a slider moves the curve, each label goes with the nearest mark of its kind. One that is out of sight waits.
void CurveTracer::follow_pins(const Workspace& workspace) {
  const Chart chart(workspace.scene, workspace.picture);
  for (Mark& pin : pinned_) {
    std::vector<Mark> alike = marks_.answer().points;
    std::erase_if(
        alike, [&](const Mark& mark) { return std::ranges::find_first_of(mark.kinds, pin.kinds) == mark.kinds.end(); });
    const PixelPoint place = chart.pixel_of(middle_of(pin.place));
    const double reach = chart.shows(middle_of(pin.place)) ? in_pixels(pin_reach) : 0;
    if (const Mark* mark = nearest_mark(alike, chart, place, reach)) pin = *mark;
  }
}

const Mark* CurveTracer::mark_under_pointer(const Workspace& workspace) const {
  if (!traced_ || !workspace.pointer) return nullptr;
  return nearest_mark(marks_.answer().points, Chart(workspace.scene, workspace.picture), *workspace.pointer,
                      in_pixels(snap_reach));
}

void CurveTracer::describe(Workspace& workspace) const {
  Readings& readings = workspace.readings;
  readings.is_working = readings.is_working || click_ || marks_.is_working() || point_.is_working();
  readings.marks = readings.traced = "";
  for (const Mark& mark : marks_.answer().points)
    readings.marks += (readings.marks.empty() ? "" : "; ") + mark.name() + " " + mark.coordinates;
  if (const Mark* mark = mark_under_pointer(workspace)) {
    readings.traced = mark->name() + " " + mark->coordinates;
  } else if (const std::optional<TracedPoint>& point = point_.answer()) {
    readings.traced = point->coordinates;
  }
}

void CurveTracer::draw(const Workspace& workspace) const {
  const Layer* traced = traced_ ? layer_with_id(workspace.scene, traced_) : nullptr;
  if (traced == nullptr) return;
  Layer layer = *traced;
  const ImU32 ink = ink_of(layer) != nullptr ? packed(*ink_of(layer)) : look().accent;
  const Pane pane = picture_pane(workspace);
  const Chart chart(workspace.scene, workspace.picture);
  const auto place_of = [&](const PlaneBox& box) { return chart.pixel_of(middle_of(box)); };
  const ScopedFont font(look().medium, Look::text_size);
  const Marks& marks = marks_.answer();
  for (const Mark& mark : marks.points) pane.dot(place_of(mark.place), mark_radius, IM_COL32_WHITE);
  if (!marks.is_complete)
    pane.label({pane.corner.x + px(12), pane.end().y - px(40)}, "Not all points are marked. Zoom in for more.");

  const Mark* snapped = mark_under_pointer(workspace);
  const auto draw_mark = [&](const Mark& mark) {
    draw_labelled_dot(pane, place_of(mark.place), ink, label_of(mark.name(), mark.coordinates),
                      std::ranges::count(mark.kinds, MarkKind::minimum) > 0);
  };
  for (const Mark& mark : marks.points) {
    if (&mark != snapped && std::ranges::count(pinned_, mark.coordinates, &Mark::coordinates) > 0) draw_mark(mark);
  }
  if (snapped != nullptr) {
    draw_mark(*snapped);
  } else if (const std::optional<TracedPoint>& point = point_.answer()) {
    draw_labelled_dot(pane, place_of(point->place), ink,
                      label_of(replaced(point->parameter, "-", "−"), point->coordinates), false);
  }
}

}  // namespace fieldscope
