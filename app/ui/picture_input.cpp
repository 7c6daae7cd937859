#include "app/ui/picture_input.h"

#include <algorithm>
#include <cmath>

#include "app/ui/view/view_actions.h"
#include "app/ui/widgets.h"
#include "core/scene/placement.h"

namespace fieldscope {
namespace {

constexpr double octaves_a_notch = 0.5;
constexpr double degrees_a_key = 5;
constexpr double heights_a_key = 0.08;
constexpr float longest_click = 4;
constexpr float smallest_box = 6;  // Less is a slip of the hand.

// Dear ImGui's own measure of a drag leaves out the move that comes in one frame with the release.
bool ends_a_click() {
  const ImGuiIO& io = ImGui::GetIO();
  constexpr ImGuiMouseButton left = ImGuiMouseButton_Left;
  const double at_release = glm::distance(from_gui(io.MouseClickedPos[left]), from_gui(io.MousePos));
  return io.MouseReleased[left] &&
         std::max<double>(std::sqrt(io.MouseDragMaxDistanceSqr[left]), at_release) < px(longest_click);
}

void draw_box(ImVec2 one, ImVec2 other) {
  const ImVec2 from(std::min(one.x, other.x), std::min(one.y, other.y));
  const ImVec2 to(std::max(one.x, other.x), std::max(one.y, other.y));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(from, to, ImGui::GetColorU32(look().accent, 0.15F));
  draw.AddRect(from, to, IM_COL32(0, 0, 0, 120), 0.0F, ImDrawFlags_None, px(3));
  draw.AddRect(from, to, IM_COL32_WHITE, 0.0F, ImDrawFlags_None, px(1));
}

}  // namespace

int times_typed(std::string_view characters) {
  return static_cast<int>(std::ranges::count_if(ImGui::GetIO().InputQueueCharacters, [&](ImWchar typed) {
    return typed < 128 && characters.find(static_cast<char>(typed)) != std::string_view::npos;
  }));
}

bool was_typed(std::string_view characters) { return times_typed(characters) > 0; }

void handle_pointer(Workspace& workspace, const OrbitStatus& orbit, AxisDrag& axes, ImVec2 corner, ImVec2 size) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 density = pixel_density();
  const auto in_pixels = [&](ImVec2 at) { return (from_gui(at) - from_gui(corner)) * density; };
  size = {std::max(size.x, 1.0F), std::max(size.y, 1.0F)};
  workspace.canvas = {int(std::lround(size.x * density.x)), int(std::lround(size.y * density.y))};
  const Size picture = workspace.picture = layer_size(workspace.scene, workspace.canvas);
  size.x *= float(picture.width) / float(workspace.canvas.width);
  workspace.corner = from_gui(corner);
  View& view = workspace.scene.view;

  begin_pane("picture", corner, size, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::InvisibleButton("picture", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  const PixelPoint pointer = in_pixels(io.MousePos);
  const bool is_hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  workspace.pointer = is_hovered ? std::optional(pointer) : std::nullopt;
  if (is_hovered && io.MouseWheel != 0) workspace.motion.zoom(io.MouseWheel * octaves_a_notch, pointer);

  const bool is_taken = orbit.holds_pointer || axes.handle(workspace, pointer);
  if (ImGui::IsItemActivated()) {
    workspace.motion.stop();
  } else if (is_dragged() && has_pointer_moved() && !is_taken) {
    view = panned(view, picture, pointer_move());
  }

  workspace.is_picture_clicked = ImGui::IsItemDeactivated() && !orbit.holds_pointer && ends_a_click();

  const ImVec2 start = io.MouseClickedPos[ImGuiMouseButton_Right];
  if (ImGui::IsItemActive() && io.MouseDown[ImGuiMouseButton_Right]) draw_box(start, io.MousePos);
  if (ImGui::IsItemDeactivated() && io.MouseReleased[ImGuiMouseButton_Right] && ImGui::IsMousePosValid() &&
      glm::distance(from_gui(start), from_gui(io.MousePos)) > px(smallest_box)) {
    workspace.motion.fly(view, zoomed_to_box(view, picture, in_pixels(start), pointer));
  }
  ImGui::End();
}

void handle_view_keys(Workspace& workspace) {
  Motion& motion = workspace.motion;
  const Size picture = workspace.picture;
  const auto axis = [](ImGuiKey less, ImGuiKey more) {
    return int(ImGui::IsKeyPressed(more)) - int(ImGui::IsKeyPressed(less));
  };
  const int right = axis(ImGuiKey_LeftArrow, ImGuiKey_RightArrow);
  const int down = axis(ImGuiKey_UpArrow, ImGuiKey_DownArrow);
  const double step = std::round(heights_a_key * picture.height);
  if (right != 0 || down != 0) motion.pan(-right * step, -down * step);

  const int closer = times_typed("+=") - times_typed("-_") + axis(ImGuiKey_PageDown, ImGuiKey_PageUp);
  if (closer != 0) motion.zoom(closer * octaves_a_notch, middle_of(picture));
  const int turns = times_typed("]") - times_typed("[");
  if (turns != 0) motion.rotate(turns * degrees_a_key);
  if (was_typed("0") || ImGui::IsKeyPressed(ImGuiKey_Home, false)) reset_view(workspace);
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    motion.stop();
    stop_searches(workspace);
    workspace.scene.view = workspace.finished_view;
  }
}

}  // namespace fieldscope
