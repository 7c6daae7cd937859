#include "app/viewer/menu_bar.h"

#include <cmath>

#include "app/ui/icons.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"

namespace fieldscope {
namespace {

class Bar {
  using enum WindowAction;

 public:
  explicit Bar(const std::function<ActionState(WindowAction)>& state_of) : state_of_(state_of) {}

  void draw_menus(const std::function<void()>& draw_file_lists) {
    menu("File", [&] {
      item(new_scene, "New", "Ctrl+N");
      item(open, "Open…", "Ctrl+O");
      item(save, "Save scene…", "Ctrl+S");
      item(export_scene, "Export a picture or video…", "Ctrl+E");
      item(quit, "Quit", "Ctrl+Q");
      draw_file_lists();
    });
    menu("Edit", [&] {
      item(undo, "Undo", "Ctrl+Z");
      item(redo, "Redo", "Ctrl+Y");
      ImGui::Separator();
      item(copy, "Copy scene", "Ctrl+C");
      item(paste, "Paste scene or palette", "Ctrl+V");
      ImGui::Separator();
      item(add_formula, "Add a formula", "N");
      item(duplicate_layer, "Duplicate the layer");
      item(delete_layer, "Delete the layer");
      ImGui::Separator();
      item(set_key, "Set a key on the timeline", "K");
      item(append_key, "Append a key", "Shift+K");
    });
    menu("View", [&] { draw_view_items(); });
    menu("Gallery", [&] {
      item(gallery, "Scenes and lessons…", "L");
      item(present, "Present", "P");
      item(make_lesson, "Make a lesson");
    });
    menu("Help", [&] { item(keys, "Keys…", "F1"); });
  }

  void draw_buttons() {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float button = px(68), width = 2 * (button + style.ItemSpacing.x) + ImGui::GetFrameHeight();
    if (full_width() < width) return;
    const ImVec2 place(ImGui::GetWindowWidth() - px(8) - width,
                       std::floor((menu_bar_height() - ImGui::GetFrameHeight()) / 2));
    ImGui::SetCursorPos(place);
    if (ImGui::Button("Present", {button, 0})) chosen = present;
    tooltip("Hide the panels, and enlarge the rest (P)");
    ImGui::SetCursorPos({place.x + button + style.ItemSpacing.x, place.y});
    if (primary_button("Export", button)) chosen = export_scene;
    tooltip("Save a picture or a video (Ctrl+E)");
    ImGui::SetCursorPos({place.x + 2 * (button + style.ItemSpacing.x), place.y});
    if (icon_button(Icon::sidebar,
                    state_of_(inspector).is_on ? "Fold the inspector away (E)" : "Show the inspector (E)"))
      chosen = inspector;
  }

  std::optional<WindowAction> chosen;

 private:
  void draw_view_items() {
    item(reset_view, "Reset view", "Home");
    item(fit_view, "Fit to the curve");
    item(make_square, "Make square");
    item(find_minibrot, "Find minibrot", "M");
    item(find_misiurewicz, "Find Misiurewicz point", "U");
    ImGui::Separator();
    item(axes, "Axes", "A");
    item(grid, "Grid", "G");
    item(theme, "Light theme", "T");
    ImGui::Separator();
    item(side_panels, "Side panels", "H");
    item(inspector, "Inspector", "E");
    item(performance, "Performance", "F3");
    item(fullscreen, "Full screen", "F");
    item(timeline, "Timeline", "J");
  }

  static void menu(const char* title, const std::function<void()>& draw_items) {
    ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, px(16));
    const bool is_open = ImGui::BeginMenu(title);
    ImGui::PopStyleVar();
    if (!is_open) return;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(9));
    draw_items();
    ImGui::PopStyleVar();
    ImGui::EndMenu();
  }

  void item(WindowAction action, const char* label, const char* key = nullptr) {
    const ActionState state = state_of_(action);
    if (ImGui::MenuItem(label, key, state.is_on, state.is_enabled)) chosen = action;
  }

  const std::function<ActionState(WindowAction)>& state_of_;
};

}  // namespace

float menu_bar_height() { return px(30); }

std::optional<WindowAction> draw_menu_bar(const std::function<ActionState(WindowAction)>& state_of,
                                          const std::function<void()>& draw_file_lists) {
  const ImVec2 size(ImGui::GetIO().DisplaySize.x, menu_bar_height());
  // The padding sets the bar's height, and where its titles lie.
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (size.y - ImGui::GetFontSize()) / 2);
  begin_pane("menus", {0, 0}, size, {px(6), 0},
             ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const bool is_shown = ImGui::BeginMenuBar();
  ImGui::PopStyleVar();
  Bar bar(state_of);
  if (is_shown) {
    ImGui::GetWindowDrawList()->AddRectFilled({0, size.y - px(1)}, size, look().line);
    bar.draw_menus(draw_file_lists);
    bar.draw_buttons();
    ImGui::EndMenuBar();
  }
  ImGui::End();
  return bar.chosen;
}

std::vector<WindowAction> typed_actions() {
  using enum WindowAction;
  constexpr std::pair<const char*, WindowAction> letters[] = {
      {"fF", fullscreen},    {"hH", side_panels}, {"eE", inspector},
      {"aA", axes},          {"gG", grid},        {"tT", theme},
      {"mM", find_minibrot}, {"nN", add_formula}, {"uU", find_misiurewicz},
      {"jJ", timeline}};
  std::vector<WindowAction> actions;
  for (const auto& [characters, action] : letters) {
    if (was_typed(characters)) actions.push_back(action);
  }
  if (was_pressed_with_ctrl(ImGuiKey_N)) actions.push_back(new_scene);
  if (was_pressed_with_ctrl(ImGuiKey_E)) actions.push_back(export_scene);
  if (ImGui::IsKeyPressed(ImGuiKey_F3, false)) actions.push_back(performance);
  return actions;
}

}  // namespace fieldscope
