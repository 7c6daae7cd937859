#include "app/ui/layers/layer_list.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/ui/icons.h"
#include "app/ui/layers/blend_controls.h"
#include "app/ui/layers/cloud_controls.h"
#include "app/ui/widgets.h"
#include "core/layers/kinds.h"

namespace fieldscope {
namespace {

constexpr float grip_width = 14, row_padding = 3, menu_spacing = 9;

// Returns whether an image must be asked for.
bool draw_add_menu(LayerEditor& editor, Workspace& workspace) {
  const float width = px(64);
  align_right(width);
  if (ImGui::Button("    Add", {width, 0})) ImGui::OpenPopup("add");
  draw_icon(Icon::add, {ImGui::GetItemRectMin().x + px(14), ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2},
            look().text);
  if (!ImGui::IsPopupOpen("add")) return false;
  ImGui::SetNextWindowPos({ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y + px(2)}, ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("add")) return false;
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(menu_spacing));
  if (ImGui::MenuItem("Graph or equation", "N")) editor.add_formula(workspace);
  const auto offer = [&](const char* name, const char* example) {
    if (ImGui::MenuItem(name))
      editor.add(workspace, line_layer_for(example, LayerKind<PlotLayer>::fresh(workspace.scene)));
  };
  if (ImGui::MenuItem("Field: a function as colours")) editor.add(workspace, FieldLayer());
  if (ImGui::MenuItem("Julia set")) editor.add(workspace, FractalLayer());
  if (ImGui::MenuItem("Mandelbrot set")) editor.add(workspace, FractalLayer{.plane = Plane::mandelbrot});
  const auto offer_cloud = [&](const char* name, CloudKind kind) {
    if (ImGui::MenuItem(name)) editor.add(workspace, example_cloud(kind, workspace.scene));
  };
  const bool wants_image = ImGui::MenuItem("Image…");
  ImGui::Separator();
  offer("Point", "(1, 1)");
  offer("Parametric curve", "(3cos(3t), 2sin(2t))");
  offer("Slope field", "dy/dx = x - y; y(0) = 1");
  offer("Flow", "x' = y; y' = -sin(x) - y/5; (2, 1)");
  offer("Cobweb", "cobweb(0.8x (4 - x), 0.5)");
  offer("Image of a grid", "grid(z^2 + 2z)");
  ImGui::Separator();
  offer_cloud("Buddhabrot", CloudKind::escaping);
  offer_cloud("Strange attractor", CloudKind::attractor);
  offer_cloud("Bifurcation diagram", CloudKind::diagram);
  ImGui::PopStyleVar();
  ImGui::EndPopup();
  return wants_image;
}

// Returns whether it was clicked.
bool draw_palette_swatch(const Layer& layer) {
  const float side = ImGui::GetFrameHeight(), inset = px(3);
  const bool is_clicked = ImGui::InvisibleButton("swatch", {side, side});
  const ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
  if (ImGui::IsItemVisible())
    draw_gradient(swatch_of(layer), {from.x + inset, from.y + inset}, {to.x - inset, to.y - inset});
  ImGui::GetWindowDrawList()->AddRect(
      {from.x + inset - px(1), from.y + inset - px(1)}, {to.x - inset + px(1), to.y - inset + px(1)},
      ImGui::IsItemHovered() ? look().dim : look().line, px(3), ImDrawFlags_None, px(1));
  tooltip(std::string(title_of(layer)) + ": show its settings");
  return is_clicked;
}

// Returns whether it is being dragged. It turns into a warning sign if there is anything to warn of.
bool draw_grip(const std::vector<std::string>& warnings) {
  ImGui::InvisibleButton("grip", {px(grip_width), ImGui::GetFrameHeight()});
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  const ImVec2 middle(ImGui::GetItemRectMin().x + px(grip_width) / 2 + px(1),
                      ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2);
  draw_icon(warnings.empty() ? Icon::grip : Icon::warning, middle,
            !warnings.empty() ? look().warning
            : is_lit          ? look().text
                              : ImGui::GetColorU32(look().dim, 0.6F));
  const bool is_held = is_dragged();
  tooltip(warnings.empty() ? "Drag to reorder. A layer lower in the list is drawn over those above it."
                           : warnings.front());
  return is_held;
}

void draw_value(const std::string& text) {
  if (!text.starts_with('=')) return note("It " + text + ".", look().dim);
  const ScopedFont font(look().mono, Look::formula_size);
  ImGui::TextWrapped("%s", text.c_str());
  tooltip("Every digit shown is right. Click to copy.");
  if (ImGui::IsItemClicked()) ImGui::SetClipboardText(text.substr(2).c_str());
}

class Rows {
 public:
  Rows(LayerEditor& editor, Workspace& workspace, const RenderStatus& status)
      : editor_(editor), scene_(workspace.scene), readings_(workspace.readings), status_(status) {}

  // Returns whether the inspector is asked for.
  bool draw() {
    // A row's height is known only once it is drawn, and its ground goes under it.
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.ChannelsSplit(2);
    for (Layer& layer : scene_.layers) draw_row(layer);
    draw.ChannelsMerge();
    follow_drag();
    draw_menu();
    return wants_inspector_;
  }

 private:
  void draw_row(Layer& layer) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const float right = from.x + full_width();
    draw.ChannelsSetCurrent(1);
    ImGui::SetCursorScreenPos({from.x, from.y + px(row_padding)});
    editor_.push_id(layer);
    draw_controls(layer);
    ImGui::PopID();
    const ImVec2 to(right, ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y + px(row_padding));
    ImGui::SetCursorScreenPos({from.x, to.y});
    ImGui::Dummy({});
    ImGui::SetCursorScreenPos({from.x, to.y});
    middles_.push_back((from.y + to.y) / 2);

    const bool is_pointed_at =
        ImGui::IsMouseHoveringRect(from, to) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_NoPopupHierarchy |
                               ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    const bool opens_menu = is_pointed_at && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
    if (opens_menu || (is_pointed_at && ImGui::IsMouseClicked(ImGuiMouseButton_Left))) editor_.select(layer);
    if (opens_menu) ImGui::OpenPopup("layer");
    if (editor_.selected(scene_) != &layer) return;
    draw.ChannelsSetCurrent(0);
    draw.AddRectFilled(from, to, ImGui::GetColorU32(look().accent, dragged_ == &layer ? 0.35F : 0.16F), px(5));
  }

  void draw_controls(Layer& layer) {
    // A row that shows a value need not draw anything.
    const auto value = readings_.values.find(layer.id);
    const bool has_value = value != readings_.values.end();
    if (draw_grip(has_value ? std::vector<std::string>() : warnings_about(layer, scene_, status_))) dragged_ = &layer;
    ImGui::SameLine(0, px(2));
    if (Rgba* ink = ink_of(layer)) {
      colour_picker(*ink);
    } else if (draw_palette_swatch(layer)) {
      wants_inspector_ = true;
    }
    ImGui::SameLine(0, px(3));
    const float indent = ImGui::GetCursorPosX();
    ImGui::PushStyleColor(ImGuiCol_Text, layer.visible ? look().text : ImGui::GetColorU32(look().dim, 0.7F));
    editor_.draw(draw_formula, layer, scene_, status_);
    ImGui::PopStyleColor();
    if (ImGui::IsItemActivated()) editor_.select(layer);
    align_right(ImGui::GetFrameHeight());
    if (icon_button(layer.visible ? Icon::shown : Icon::hidden, layer.visible ? "Hide" : "Show"))
      layer.visible = !layer.visible;
    ImGui::Indent(indent);
    editor_.draw(draw_remarks, layer, scene_, status_);
    if (has_value && !editor_.has_mistake(layer)) draw_value(value->second);
    if (const std::string summary = blending_summary(layer); !summary.empty()) note(summary, look().dim);
    ImGui::Unindent(indent);
  }

  void follow_drag() {
    if (dragged_ == nullptr || !ImGui::IsMousePosValid()) return;
    const float y = ImGui::GetIO().MousePos.y;
    middles_.erase(middles_.begin() + (dragged_ - scene_.layers.data()));
    move_layer(scene_, *dragged_, size_t(std::ranges::count_if(middles_, [&](float middle) { return middle < y; })));
    const float top = ImGui::GetWindowPos().y;
    const float beyond = y - std::clamp(y, top, top + ImGui::GetWindowHeight());
    if (beyond != 0) ImGui::SetScrollY(ImGui::GetScrollY() + std::copysign(px(4), beyond));
  }

  void draw_menu() {
    if (!ImGui::BeginPopup("layer")) return;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(menu_spacing));
    if (ImGui::MenuItem("Settings")) wants_inspector_ = true;
    if (ImGui::MenuItem("Duplicate")) editor_.duplicate_selected(scene_);
    if (ImGui::MenuItem("Delete")) editor_.remove_selected(scene_);
    ImGui::PopStyleVar();
    ImGui::EndPopup();
  }

  LayerEditor& editor_;
  Scene& scene_;
  const Readings& readings_;
  const RenderStatus& status_;
  std::vector<float> middles_;
  const Layer* dragged_ = nullptr;
  bool wants_inspector_ = false;
};

}  // namespace

ListRequests draw_layer_list(LayerEditor& editor, Workspace& workspace, const RenderStatus& status, float most_height) {
  {
    const ScopedFont font(look().medium, Look::small_size);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("LAYERS");
  }
  ListRequests requests{.image = draw_add_menu(editor, workspace)};
  const float room = std::max(most_height - ImGui::GetFrameHeightWithSpacing(), ImGui::GetFrameHeight());
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, room});
  ImGui::BeginChild("rows", {0, 0},
                    ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysAutoResize | ImGuiChildFlags_NavFlattened);
  if (workspace.scene.layers.empty()) note("There is nothing to draw yet. Press N, and type a formula.", look().dim);
  requests.inspector = Rows(editor, workspace, status).draw();
  ImGui::EndChild();
  return requests;
}

}  // namespace fieldscope
