#include "app/ui/status_line.h"

#include <imgui_internal.h>

#include <cmath>
#include <format>
#include <numbers>

#include "app/common/scene_formulas.h"
#include "app/ui/layers/controls.h"
#include "app/ui/widgets.h"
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

std::string zoom_text(const Scene& scene) {
  const double decades = (log2_span(home_view(scene)) - log2_span(scene.view)) * std::numbers::ln2 / std::numbers::ln10;
  if (std::abs(decades) < 4) return number_text(std::pow(10, decades), 3) + "×";
  const double exponent = std::floor(decades + 0.0002);  // Or a mantissa of 9.999 would be printed as 10.00.
  return std::format("{:.2f}e{:.0f}×", std::pow(10, decades - exponent), exponent);
}

StatusItem pointer_item(View view, Size size, PixelPoint pointer) {
  const bool is_relative = log2_pixel_size(view, size) < log2_readable_pixel;
  if (is_relative) view.center = {};
  const DecimalComplex point = point_at(view, size, pointer, 0);
  return {std::format("{}({}, {})", is_relative ? "centre + " : "", point.re.text(), point.im.text()), {}, look().text};
}

std::vector<StatusItem> picture_items(const Workspace& workspace, const Readout& readout, const std::string& value) {
  std::vector<StatusItem> items{
      {"zoom " + zoom_text(workspace.scene), "Magnification from the home view", look().text}};
  for (const std::string& trouble : {workspace.notice, readout.problem}) {
    if (!trouble.empty()) items.push_back({trouble, trouble, look().error});
  }
  if (workspace.pointer) items.push_back(pointer_item(workspace.scene.view, workspace.picture, *workspace.pointer));
  if (!value.empty()) items.push_back({value, {}, look().text});
  std::uint64_t undecided = 0;
  std::string activity;
  for (const LayerStatus& layer : readout.render.layers) {
    undecided += layer.undecided_pixels.value_or(0);
    if (!layer.activity.empty()) activity = layer.activity;
  }
  if (!readout.finished) {
    const bool can_go_back = !workspace.motion.is_moving() && workspace.finished_view != workspace.scene.view;
    items.push_back({std::format("{} {:.0f}%{}", activity, std::floor(100 * readout.render.progress),
                                 can_go_back ? " (Esc goes back)" : ""),
                     {},
                     look().accent});
  }
  if (workspace.search) items.push_back({"looking for a minibrot (Esc stops)", {}, look().accent});
  if (undecided > 0) {
    items.push_back({grouped(undecided) + " undecided", "Pixels not proved to be either on or off the graph"});
  }
  // Beside a layer that shows something, only the card can tell which one is meant.
  const bool is_all_flat = std::ranges::all_of(readout.render.layers, [](const LayerStatus& layer) {
    return layer.number_type.empty() || !layer.flat_reason.empty();
  });
  for (const LayerStatus& layer : readout.render.layers) {
    for (const std::string& line : {layer.warning, is_all_flat ? layer.flat_reason : ""}) {
      if (!line.empty()) items.push_back({line, line, look().warning});
    }
  }
  return items;
}

std::vector<StatusItem> machine_items(const Readout& readout) {
  constexpr size_t short_reason = 24;
  std::vector<StatusItem> items{{readout.backend.device, "What computes the picture"}};
  if (!readout.cpu_reason.empty()) {
    const std::string why = "CPU, because " + readout.cpu_reason;
    items = {{why, readout.backend.device + " draws, because " + readout.cpu_reason, look().warning}};
  }
  std::string type;
  for (const LayerStatus& layer : readout.render.layers) {
    if (!layer.number_type.empty()) type = layer.number_type;
  }
  if (!type.empty()) items.push_back({type, "The number type, which follows the zoom"});
  const std::string& reason = readout.copy_reason;
  if (reason.empty()) {
    items.push_back({"present: " + readout.present, "The GPU paints straight into OpenGL's memory"});
  } else {
    const bool is_short = reason.size() <= short_reason;
    items.push_back(
        {std::format("present: {} ({})", readout.present, is_short ? reason : "CUDA refused OpenGL's buffer"),
         "Each frame is copied through host memory: " + reason, is_short ? look().dim : look().warning});
  }
  items.push_back({std::format("frame {:.1f} ms", readout.frame_ms), "The last frame's time, up to the swap"});
  items.push_back({std::format("longest launch {:.1f} ms", readout.launches.longest_ms), "Since the window opened"});
  return items;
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
    ImGui::PushStyleColor(ImGuiCol_Text, item.colour);
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), {left, top}, {left + size.x, top + size.y}, left + size.x,
                              item.text.c_str(), nullptr, nullptr);
    ImGui::PopStyleColor();
    left += size.x + gap();
  }
}

}  // namespace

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
  const FieldValue value = field_->value_at(scene, point_at(scene.view, workspace.picture, *workspace.pointer, 0));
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
    const std::vector<StatusItem> left = picture_items(workspace, readout, value_text(workspace));
    std::vector<StatusItem> right = machine_items(readout);
    const float room = size.x - std::min(width_of(left), size.x / 2) - gap();
    while (width_of(right) > room && right.size() > 1) right.pop_back();
    const float top = corner.y + std::round((size.y - ImGui::GetFontSize()) / 2);
    const float border = size.x - std::min(width_of(right), room);
    draw_items(left, px(12), border - gap(), top);
    draw_items(right, border, size.x - px(4), top);
  }
  ImGui::End();
}

}  // namespace fieldscope
