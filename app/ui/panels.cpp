#include "app/ui/panels.h"

#include <algorithm>
#include <array>

#include "app/ui/image_panel.h"
#include "app/ui/picture_input.h"
#include "app/ui/profile_plot.h"
#include "app/ui/view_panel.h"
#include "app/ui/widgets.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float side_panel_width = 344, status_height = 26;

bool is_fractal(const Layer& layer) { return std::holds_alternative<FractalLayer>(layer.content); }

const Preset* draw_preset_list() {
  const Preset* chosen = nullptr;
  std::string_view group;
  for (const Preset& preset : presets()) {
    if (preset.group != group) {  // Each group is a column.
      if (!group.empty()) {
        ImGui::EndGroup();
        ImGui::SameLine(0, px(16));
      }
      ImGui::BeginGroup();
      group = preset.group;
      const ScopedFont font(look().medium, Look::small_size);
      ImGui::TextDisabled("%s", std::string(group).c_str());
    }
    if (ImGui::Selectable(std::string(preset.title).c_str(), false, 0, {px(116), px(18)})) chosen = &preset;
  }
  ImGui::EndGroup();
  return chosen;
}

void draw_shortcuts() {
  constexpr std::array<std::array<const char*, 2>, 14> shortcuts{{{"Drag, arrows", "Pan"},
                                                                  {"Wheel, + and -", "Zoom"},
                                                                  {"Right drag", "Zoom to a box"},
                                                                  {"[ and ]", "Rotate"},
                                                                  {"Home, 0", "Reset the view"},
                                                                  {"Esc", "Back to the last finished view"},
                                                                  {"M", "Find a minibrot"},
                                                                  {"N", "Add a formula"},
                                                                  {"Shift+Enter", "New line in a formula"},
                                                                  {"Shift+drag", "Move a slider finely"},
                                                                  {"A, G, T", "Axes, grid, theme"},
                                                                  {"H", "Hide this panel"},
                                                                  {"F, F11", "Full screen"},
                                                                  {"Ctrl+Q", "Quit"}}};
  for (const auto& [keys, action] : shortcuts) {
    ImGui::TextDisabled("%s", keys);
    ImGui::SameLine(px(130));
    ImGui::TextUnformatted(action);
  }
}

// By a text box or a menu. Either may take or release them in the middle of a frame.
bool are_keys_taken() { return ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

// Returns whether the popup is open; end it with ImGui::EndPopup if so.
bool begin_menu(const char* label, float width) {
  if (ImGui::Button(label, {width, 0})) ImGui::OpenPopup(label);
  if (!ImGui::IsPopupOpen(label)) return false;
  ImGui::SetNextWindowPos({px(12), ImGui::GetItemRectMax().y + px(6)});
  if (!ImGui::BeginPopup(label)) return false;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  return true;
}

}  // namespace

void Panels::edit(Workspace& workspace, const Readout& readout, double seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || io.MouseWheel != 0) workspace.notice.clear();
  const bool keys_were_taken = are_keys_taken();
  const float height = io.DisplaySize.y - px(status_height);
  const float left = side_panel_shown_ ? px(side_panel_width) : 0;
  const ImVec2 canvas(io.DisplaySize.x - left, height - profile_plot_height(workspace.scene));
  handle_pointer(workspace, {left, 0}, canvas);
  analysis_input_.handle(workspace, readout.render.analysis, {left, 0}, canvas);
  if (canvas.y < height) draw_profile_plot(readout.render.analysis, {left, canvas.y}, {canvas.x, height - canvas.y});
  if (side_panel_shown_) draw_side_panel(workspace, readout, {left, height});
  handle_keys(workspace, keys_were_taken || are_keys_taken());
  if (const std::optional<Scene> opened = files_.update(workspace, readout)) replace_scene(workspace, *opened);
  follow_search(workspace);
  export_.update(workspace);
  parameters_.update(workspace.scene, seconds);
  workspace.playing = parameters_.is_playing();
}

void Panels::report(const Workspace& workspace, const Readout& readout) {
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  status_line_.draw(workspace, readout, {0, whole.y - px(status_height)}, {whole.x, px(status_height)});
}

void Panels::replace_scene(Workspace& workspace, const Scene& scene) {
  workspace.scene = scene;
  workspace.motion.stop();
  workspace.search.reset();
  layers_.forget_drafts();
  parameters_ = {};
}

void Panels::handle_keys(Workspace& workspace, bool are_taken) {
  workspace.quit = was_pressed_with_ctrl(ImGuiKey_Q);
  workspace.toggle_fullscreen = ImGui::IsKeyPressed(ImGuiKey_F11, false);
  if (are_taken) return;

  Scene& scene = workspace.scene;
  handle_view_keys(workspace);
  if (was_typed("fF")) workspace.toggle_fullscreen = true;
  if (was_typed("hH")) side_panel_shown_ = !side_panel_shown_;
  if (was_typed("aA")) scene.axes = !scene.axes;
  if (was_typed("gG")) scene.grid = !scene.grid;
  if (was_typed("tT")) scene.theme = other_theme(scene.theme);
  if (was_typed("mM")) start_search(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_E)) {
    side_panel_shown_ = true;
    export_.open();
  }
  if (was_typed("nN")) {
    side_panel_shown_ = true;
    layers_.add_formula(scene);
  }
}

void Panels::draw_side_panel(Workspace& workspace, const Readout& readout, ImVec2 size) {
  begin_pane("side", {0, 0}, size, {px(12), px(10)});
  draw_title_and_menus(workspace);
  draw_modes(workspace);
  heading("LAYERS");
  layers_.draw(workspace.scene, readout.render);
  parameters_.draw(workspace.scene);
  draw_view_panel(workspace, view_boxes_);
  export_.draw(workspace, readout);
  draw_analysis_panel(workspace.scene, readout.render.analysis, view_boxes_);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.PushClipRectFullScreen();
  draw.AddRectFilled({size.x - px(1), 0}, size, look().line);
  draw.PopClipRect();
  ImGui::End();
}

void Panels::draw_title_and_menus(Workspace& workspace) {
  {
    const ScopedFont font(look().medium, Look::title_size);
    ImGui::TextUnformatted("Fieldscope");
  }
  const float width = px(66);
  const float narrow = px(50);
  align_right(width + 2 * (narrow + ImGui::GetStyle().ItemSpacing.x));
  if (begin_menu("File", narrow)) {
    files_.draw_items(workspace);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (begin_menu("Presets", width)) {
    if (const Preset* preset = draw_preset_list()) {
      const Theme theme = workspace.scene.theme;
      replace_scene(workspace, preset->scene);
      workspace.scene.theme = theme;
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (begin_menu("Keys", narrow)) {
    draw_shortcuts();
    ImGui::EndPopup();
  }
  ImGui::Spacing();
}

void Panels::draw_modes(Workspace& workspace) {
  enum Mode { julia, mandelbrot, plot };
  Scene& scene = workspace.scene;
  Mode mode = plot;
  for (const Layer& layer : scene.layers) {
    const auto* fractal = std::get_if<FractalLayer>(&layer.content);
    if (fractal != nullptr && layer.visible) mode = fractal->plane == Plane::julia ? julia : mandelbrot;
  }
  const auto chosen = segments(std::array{"Julia", "Mandelbrot", "Plot"}, mode);
  if (!chosen) return;

  // Layers are hidden and never deleted, so that nothing typed is lost.
  if (mode == plot || chosen == plot) {
    for (Layer& layer : scene.layers) layer.visible = is_fractal(layer) != (chosen == plot);
    scene.axes = scene.grid = chosen == plot;
  }
  chosen == plot ? show_formulas(scene) : show_fractal(scene, chosen == julia ? Plane::julia : Plane::mandelbrot);
  workspace.motion.stop();
  scene.view = home_view(scene);
}

void Panels::show_fractal(Scene& scene, Plane plane) {
  if (std::ranges::none_of(scene.layers, is_fractal)) layers_.insert(scene, 0, {FractalLayer()});
  std::get<FractalLayer>(std::ranges::find_if(scene.layers, is_fractal)->content).plane = plane;
}

void Panels::show_formulas(Scene& scene) {
  if (std::ranges::all_of(scene.layers, is_fractal)) {
    layers_.insert(scene, scene.layers.size(), find_preset("heart").scene.layers.front());
  }
}

}  // namespace fieldscope
