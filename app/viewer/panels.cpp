#include "app/viewer/panels.h"

#include <algorithm>
#include <array>

#include "app/explore/explore_panel.h"
#include "app/explore/handles.h"
#include "app/explore/steady_motion.h"
#include "app/teach/timeline.h"
#include "app/ui/image_panel.h"
#include "app/ui/picture_input.h"
#include "app/ui/profile_plot.h"
#include "app/ui/view_panel.h"
#include "app/ui/widgets.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float side_panel_width = 344, presented_lesson_width = 300, status_height = 26;

bool is_fractal(const Layer& layer) { return layer.as<FractalLayer>() != nullptr; }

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
  identify_layers(workspace.scene);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || io.MouseWheel != 0) workspace.notice.clear();
  const bool keys_were_taken = are_keys_taken();
  const Teaching& teaching = workspace.teaching;
  is_status_hidden_ = teaching.presenting;
  const float height = io.DisplaySize.y - (is_status_hidden_ ? 0 : px(status_height));
  const bool has_panel = side_panel_shown_ && (teaching.place.lesson || !teaching.presenting);
  const float left = has_panel ? px(teaching.presenting ? presented_lesson_width : side_panel_width) : 0;
  const float bottom = height - timeline_height(teaching);
  const ImVec2 canvas(io.DisplaySize.x - left, bottom - profile_plot_height(workspace.scene));
  handle_pointer(workspace, readout.orbit, {left, 0}, canvas);
  analysis_input_.handle(workspace, readout.render.analysis, {left, 0}, canvas);
  if (canvas.y < bottom) draw_profile_plot(readout.render.analysis, {left, canvas.y}, {canvas.x, bottom - canvas.y});
  if (bottom < height) draw_timeline(readout.launches, readout.backend, {left, bottom}, {canvas.x, height - bottom});
  const bool had_white_ground = has_white_ground(workspace.scene);
  is_lesson_aside_ = is_lesson_aside_ && teaching.place.lesson && !teaching.presenting;
  if (has_panel && teaching.place.lesson && !is_lesson_aside_) {
    navigator_.draw_lesson(workspace, readout, {left, height});
  } else if (has_panel) {
    draw_side_panel(workspace, readout, {left, height});
    drag_handles(workspace);
  }
  handle_keys(workspace, readout, keys_were_taken || are_keys_taken());
  if (!had_white_ground && has_white_ground(workspace.scene)) recolour_white_plots(workspace.scene);
  if (const std::optional<Scene> opened = files_.update(workspace, readout)) replace_scene(workspace, *opened);
  follow_navigator(workspace);
  follow_search(workspace);
  export_.update(workspace);
  parameters_.update(workspace.scene, seconds);
  workspace.playing = parameters_.is_playing() || is_in_steady_motion(workspace);
}

void Panels::report(const Workspace& workspace, const Readout& readout) {
  navigator_.watch(workspace);
  presentation_.draw(workspace);
  if (is_status_hidden_) return;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  status_line_.draw(workspace, readout, {0, whole.y - px(status_height)}, {whole.x, px(status_height)});
}

void Panels::replace_scene(Workspace& workspace, const Scene& scene) {
  workspace.scene = scene;
  workspace.finished_view = scene.view;
  workspace.motion.stop();
  workspace.search.reset();
  if (workspace.teaching.place.lesson) workspace.aids = {};
  workspace.teaching.leave_lesson();
  layers_.forget_drafts();
  parameters_ = {};
}

void Panels::follow_navigator(Workspace& workspace) {
  const std::optional<Snapshot> next = navigator_.update(workspace);
  if (!next) return;
  if (next->place.lesson != workspace.teaching.place.lesson) side_panel_shown_ = true;
  if (next->place != workspace.teaching.place) is_lesson_aside_ = false;
  const Scene left = workspace.scene;
  replace_scene(workspace, next->scene);
  SceneNavigator::arrive(workspace, *next, left);
}

void Panels::handle_keys(Workspace& workspace, const Readout& readout, bool are_taken) {
  workspace.toggle_fullscreen = ImGui::IsKeyPressed(ImGuiKey_F11, false);
  if (!are_taken) presentation_.handle_keys(workspace, readout);
  handle_explore_keys(workspace, are_taken);
  workspace.quit = was_pressed_with_ctrl(ImGuiKey_Q);
  if (are_taken) return;

  Scene& scene = workspace.scene;
  navigator_.handle_keys(workspace);
  if (!is_lesson_key_down(workspace.teaching.place)) handle_view_keys(workspace);
  if (was_typed("fF")) workspace.toggle_fullscreen = true;
  if (was_typed("hH")) side_panel_shown_ = !side_panel_shown_;
  if (was_typed("aA")) scene.axes = !scene.axes;
  if (was_typed("gG")) scene.grid = !scene.grid;
  if (was_typed("tT")) scene.theme = other_theme(scene.theme);
  if (was_typed("mM")) start_search(workspace);
  if (was_pressed_with_ctrl(ImGuiKey_E)) {
    show_side_panel(workspace);
    export_.open();
  }
  if (was_typed("nN")) {
    show_side_panel(workspace);
    layers_.add_formula(scene);
  }
}

void Panels::show_side_panel(Workspace& workspace) {
  side_panel_shown_ = true;
  workspace.teaching.presenting = false;
  is_lesson_aside_ = true;
}

void Panels::draw_side_panel(Workspace& workspace, const Readout& readout, ImVec2 size) {
  begin_pane("side", {0, 0}, size, {px(12), px(10)});
  draw_title_and_menus(workspace);
  if (navigator_.draw_way_back(workspace)) is_lesson_aside_ = false;
  draw_modes(workspace);
  heading("LAYERS");
  layers_.draw(workspace.scene, readout.render);
  parameters_.draw(workspace.scene);
  draw_explore_panel(workspace);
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
  const float width = px(50);
  align_right(width + ImGui::GetStyle().ItemSpacing.x + SceneNavigator::buttons_width());
  if (begin_menu("File", width)) {
    files_.draw_items(workspace);
    ImGui::EndPopup();
  } else {
    tooltip("Open, save, copy and bookmark scenes");
  }
  ImGui::SameLine();
  navigator_.draw_buttons(workspace);
  ImGui::Spacing();
}

void Panels::draw_modes(Workspace& workspace) {
  Scene& scene = workspace.scene;
  const Mode mode = mode_of(scene);
  const auto clicked = segments(std::array{"Julia", "Mandelbrot", "Plot"}, int(mode),
                                std::array{"Each pixel is a first z, and c is fixed", "Each pixel is a value of c",
                                           "Equations, inequalities and fields"});
  if (!clicked) return;

  // Layers are hidden and never deleted, so that nothing typed is lost.
  const auto chosen = Mode(*clicked);
  const bool shows_plots = chosen == Mode::plot;
  if (mode == Mode::plot || shows_plots) {
    for (Layer& layer : scene.layers) layer.visible = is_fractal(layer) != shows_plots;
    scene.axes = scene.grid = shows_plots;
  }
  shows_plots ? show_formulas(scene) : show_fractal(scene, chosen == Mode::julia ? Plane::julia : Plane::mandelbrot);
  workspace.motion.stop();
  workspace.finished_view = scene.view = workspace.last_views.recall(scene).value_or(home_view(scene));
}

void Panels::show_fractal(Scene& scene, Plane plane) {
  if (std::ranges::none_of(scene.layers, is_fractal)) layers_.insert(scene, 0, {FractalLayer()});
  if (FractalLayer* fractal = drawn_fractal(scene)) fractal->plane = plane;
}

void Panels::show_formulas(Scene& scene) {
  if (std::ranges::all_of(scene.layers, is_fractal)) {
    layers_.insert(scene, scene.layers.size(), find_preset("heart").scene.layers.front());
  }
}

}  // namespace fieldscope
