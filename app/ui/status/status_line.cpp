#include "app/ui/status/status_line.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "app/common/scene_formulas.h"
#include "app/ui/layers/controls.h"
#include "app/ui/view/view_actions.h"
#include "app/ui/widgets.h"
#include "core/scene/axis_scale.h"
#include "core/scene/placement.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

// With pixels smaller than this, coordinates have too many digits to read.
constexpr double log2_readable_pixel = -56;

struct StatusItem {
  std::string text;
  std::string help;
  ImU32 colour = look().dim;
};

// With as many digits as tell it from the next pixel's.
std::string value_text_on(const FigureAxis& axis, const Scene& scene, Size size, const Decimal& coordinate) {
  const auto digits = int(std::clamp(-log2_pixel_size(scene.view, size) * std::log10(2.0), 0.0, 30.0));
  return value_on(axis, coordinate, digits + 1).text();
}

StatusItem pointer_item(const Scene& scene, Size size, PixelPoint pointer) {
  View view = scene.view;
  if (scene.figure.logarithmic().any()) {
    const auto [x, y] = point_at(view, size, pointer);
    return {std::format("({}, {})", value_text_on(scene.figure.x, scene, size, x),
                        value_text_on(scene.figure.y, scene, size, y)),
            {},
            look().text};
  }
  const bool is_relative = log2_pixel_size(view, size) < log2_readable_pixel;
  if (is_relative) view.center = {};
  const DecimalComplex point = point_at(view, size, pointer, 0);
  return {std::format("{}({}, {})", is_relative ? "centre + " : "", point.re.text(), point.im.text()), {}, look().text};
}

const char* in_plain_words(std::string_view activity) {
  if (activity == "reference orbit") return "Preparing the deep zoom";
  if (activity == "undecided points") return "Most points are undecided; following a few further";
  if (activity == "mending glitches") return "Correcting pixels";
  return activity == "anti-aliasing" || activity == "refining" ? "Smoothing" : "Drawing";
}

std::string percent(double share) { return std::format("{:.0f}%", std::floor(100 * share)); }

void add_progress(std::vector<StatusItem>& items, const Workspace& workspace, const Readout& readout) {
  const auto add = [&](const std::string& text) { items.push_back({text, {}, look().accent}); };
  if (workspace.export_progress) add("Exporting " + percent(*workspace.export_progress));
  if (workspace.search) add(workspace.search->activity() + " (Esc stops)");
  if (workspace.fit) add("Looking for the curve (Esc stops)");
  if (readout.finished) return;
  std::string_view activity;
  for (const LayerStatus& layer : readout.render.layers) {
    if (!layer.activity.empty()) activity = layer.activity;
  }
  const bool can_go_back = !workspace.motion.is_moving() && workspace.finished_view != workspace.scene.view;
  const std::string share = activity == "undecided points" ? "" : " " + percent(readout.render.progress);
  const size_t time_left = std::min(activity.find(','), activity.size());
  add(std::format("{}{}{}{}", in_plain_words(activity.substr(0, time_left)), share, activity.substr(time_left),
                  can_go_back ? " (Esc goes back)" : ""));
}

void add_warnings(std::vector<StatusItem>& items, const RenderStatus& status) {
  // Fewer cannot make a striped patch, and lie on a curve that is drawn all the same.
  constexpr std::uint64_t hazy_pixels_seen = 25;
  const auto add = [&](const std::string& text) {
    if (!text.empty() && std::ranges::count(items, text, &StatusItem::text) == 0)
      items.push_back({text, text, look().warning});
  };
  // Beside a layer that shows something, only its row can tell which plot is meant.
  const bool is_all_flat = std::ranges::all_of(
      status.layers, [](const LayerStatus& layer) { return layer.number_type.empty() || !layer.flat_reason.empty(); });
  for (const LayerStatus& layer : status.layers) {
    add(layer.warning);
    if (is_all_flat || layer.iterations) add(layer.flat_reason);
    if (layer.hazy_pixels >= hazy_pixels_seen) add("Some detail is too fine to be sure of; zoom in to see it.");
  }
}

std::vector<StatusItem> news(const Workspace& workspace, const Readout& readout) {
  std::vector<StatusItem> items;
  for (const std::string& trouble : {workspace.notice, readout.problem}) {
    if (!trouble.empty()) items.push_back({trouble, trouble, look().error});
  }
  add_progress(items, workspace, readout);
  if (const Landmark* landmark = landmark_in_sight(workspace)) items.push_back({describe(*landmark), {}, look().text});
  add_warnings(items, readout.render);
  if (items.empty()) items.push_back({"Ready"});
  return items;
}

StatusItem device_item(const Readout& readout) {
  const std::string more = ". F3 shows more.";
  if (readout.cpu_reason.empty())
    return {readout.backend.is_cpu() ? "CPU" : "GPU", readout.backend.device + " draws" + more};
  return {"No GPU, so the CPU draws", "The CPU draws, because " + readout.cpu_reason + more, look().warning};
}

float gap() { return px(14); }

// In steps, so that neighbours stay still while digits change.
float width_of(const StatusItem& item) { return std::ceil(ImGui::CalcTextSize(item.text.c_str()).x / px(8)) * px(8); }

float width_of(const std::vector<StatusItem>& items) {
  float width = 0;
  for (const StatusItem& item : items) width += width_of(item) + gap();
  return width;
}

// An item that would pass `right` is cut short, and its tooltip has the whole.
void draw_items(const std::vector<StatusItem>& items, float left, float right, float top) {
  for (const StatusItem& item : items) {
    if (right - left < gap()) return;
    const ImVec2 size(std::min(width_of(item), right - left), ImGui::GetFontSize());
    ImGui::SetCursorScreenPos({left, top});
    ImGui::Dummy(size);
    if (!item.help.empty()) tooltip(item.help);
    draw_cut_text({left, top}, {left + size.x, top + size.y}, item.text, item.colour);
    left += size.x + gap();
  }
}

}  // namespace

std::string zoom_text(const Scene& scene) {
  const double decades = (log2_span(home_view(scene)) - log2_span(scene.view)) * std::numbers::ln2 / std::numbers::ln10;
  if (std::abs(decades) < 4) return number_text(std::pow(10, decades), 3) + "×";
  const double exponent = std::floor(decades + 0.0002);  // Or a mantissa of 9.999 would be printed as 10.00.
  return std::format("{:.2f}e{:.0f}×", std::pow(10, decades - exponent), exponent);
}

std::string StatusLine::value_text(const Workspace& workspace) {
  const Scene& scene = workspace.scene;
  const Layer* top = nullptr;
  for (const Layer& layer : scene.layers) {
    if (layer.visible && !formula_of(layer).empty() && fills_picture(layer)) top = &layer;
  }
  if (top == nullptr || !workspace.pointer || !has_value_at(*top, scene, workspace.picture, *workspace.pointer))
    return {};
  if (formula_of(*top) != field_text_ || scene.image.pixels != field_image_) {
    field_.emplace(std::string(formula_of(*top)), scene.image.pixels.get());
    field_text_ = formula_of(*top);
    field_image_ = scene.image.pixels;
  }
  const auto [x, y] = point_at(scene.view, workspace.picture, *workspace.pointer, 0);
  const FieldValue value = field_->value_at(scene, {value_on(scene.figure.x, x), value_on(scene.figure.y, y)});
  if (std::isnan(value.re)) return "undefined";
  const std::string imaginary = (value.im < 0 ? " - " : " + ") + number_text(std::abs(value.im), 6) + "i";
  return "value " + number_text(value.re, 6) + (field_->is_complex_valued() ? imaginary : "");
}

void StatusLine::draw(const Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size) {
  begin_pane("status", corner, size, {0, 0}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(corner, {size.x, corner.y + px(1)}, look().line);
  if (!readout.finished) {
    draw.AddRectFilled(corner, {size.x * static_cast<float>(readout.render.progress), corner.y + px(2)}, look().accent);
  }
  {
    const ScopedFont font(nullptr, Look::small_size);
    const std::vector<StatusItem> left = news(workspace, readout);
    std::vector<StatusItem> right;
    if (workspace.pointer) right.push_back(pointer_item(workspace.scene, workspace.picture, *workspace.pointer));
    if (const std::string value = value_text(workspace); !value.empty()) right.push_back({value, {}, look().text});
    right.push_back({"zoom " + zoom_text(workspace.scene), "Magnification from the home view", look().text});
    right.push_back(device_item(readout));
    const float end = size.x - px(12);
    while (px(12) + width_of(left) + width_of(right) > end && right.size() > 1) right.erase(right.begin());
    const float top = corner.y + std::round((size.y - ImGui::GetFontSize()) / 2);
    const float border = std::max(end - width_of(right), size.x / 4);
    draw_items(left, px(12), border - gap(), top);
    draw_items(right, border, end, top);
    const bool is_gpu = !readout.backend.is_cpu();
    draw.AddCircleFilled({end - px(3), corner.y + size.y / 2}, px(4), is_gpu ? look().accent : right.back().colour);
  }
  ImGui::End();
}

}  // namespace fieldscope
