#include "app/viewer/panels.h"

#include <algorithm>

#include "app/explore/explore_panel.h"
#include "app/explore/handles.h"
#include "app/explore/steady_motion.h"
#include "app/teach/launch_strip.h"
#include "app/ui/layers/layer_list.h"
#include "app/ui/picture_input.h"
#include "app/ui/profile_plot.h"
#include "app/ui/status/performance_overlay.h"
#include "app/ui/view/figure_panel.h"
#include "app/ui/view/view_actions.h"
#include "app/ui/widgets.h"
#include "app/viewer/mode_switch.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

constexpr float side_panel_width = 300, presented_lesson_width = 300, inspector_width = 312, status_height = 26;
constexpr float roomy_picture = 480, narrowest_picture = 160, margin = 12;

// By a text box or a menu. Either may take or release them in the middle of a frame.
bool are_keys_taken() { return ImGui::IsAnyItemActive() || open_popup_count() > 0; }

}  // namespace

bool Panels::wants_inspector() const {
  return is_inspector_wanted_.value_or(ImGui::GetIO().DisplaySize.x >=
                                       px(side_panel_width + roomy_picture + inspector_width));
}

Panels::Layout Panels::lay_out(const Workspace& workspace) const {
  const Teaching& teaching = workspace.teaching;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  if (teaching.presenting) {
    return {.left = are_side_panels_shown_ && teaching.place.lesson ? px(presented_lesson_width) : 0,
            .right = whole.x,
            .bottom = whole.y};
  }
  Layout layout{.right = whole.x, .top = menu_bar_height(), .bottom = whole.y - px(status_height), .has_bars = true};
  if (!are_side_panels_shown_) return layout;
  layout.maker = LessonMaker::height(teaching);
  layout.bottom -= layout.maker;
  if (const float strip = timeline_.height(workspace.scene);
      layout.bottom - strip - layout.top >= px(narrowest_picture))
    layout.timeline = strip;
  layout.bottom -= layout.timeline;
  layout.left = px(side_panel_width);
  if (export_.is_open() || (wants_inspector() && !shows_lesson(teaching))) {
    layout.right = std::max(whole.x - px(inspector_width), 1.0F);
    if (layout.right - layout.left < px(narrowest_picture)) layout.left = 0;
  }
  return layout;
}

void Panels::edit(Workspace& workspace, const Readout& readout, double seconds) {
  identify_layers(workspace.scene);
  workspace.wake_in_ms.reset();
  workspace.teaching.thumbnails.wanted.clear();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::GetIO().MouseWheel != 0) workspace.notice.clear();
  const bool keys_were_taken = are_keys_taken();
  const int popups = open_popup_count();
  const bool had_white_ground = has_white_ground(workspace.scene);
  is_lesson_aside_ = is_lesson_aside_ && workspace.teaching.place.lesson && !workspace.teaching.presenting;
  layout_ = lay_out(workspace);
  draw_picture(workspace, readout);
  draw_panes(workspace, readout);
  handle_keys(workspace, readout, keys_were_taken || are_keys_taken());
  if (!had_white_ground && has_white_ground(workspace.scene)) recolour_white_plots(workspace.scene);
  give_backdrop_its_axes(workspace);
  if (const std::optional<Notice> outcome = export_.update(workspace)) files_.notify(*outcome);
  if (const std::optional<Scene> opened = files_.update(workspace, readout)) {
    replace_scene(workspace, *opened);
    layers_.forget_selection();
  }
  follow_navigator(workspace);
  // Unless the pop-up has closed itself.
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && open_popup_count() == popups) close_top_popup();
  follow_searches(workspace);
  sliders_.update(workspace.scene, seconds);
  if (timeline_.update(workspace, seconds)) sliders_.stop();
  workspace.playing = sliders_.is_playing() || workspace.plays_timeline || is_in_steady_motion(workspace);
  read_off(workspace);
}

void Panels::read_off(Workspace& workspace) {
  workspace.readings.is_working = false;
  row_values_.update(workspace);
  if (const Layer* picked = tracer_.update(workspace)) layers_.select(*picked);
}

void Panels::report(const Workspace& workspace, const Readout& readout) {
  navigator_.watch(workspace);
  tracer_.draw(workspace);
  presentation_.draw(workspace);
  if (!layout_.has_bars) return;
  status_line_.draw(workspace, readout, {0, layout_.bottom + layout_.timeline + layout_.maker},
                    {ImGui::GetIO().DisplaySize.x, px(status_height)});
  if (!shows_performance_) return;
  const float height = float(workspace.canvas.height / pixel_density().y);
  draw_performance_overlay(readout, {layout_.left + px(margin), layout_.top + height - px(margin)},
                           height - 2 * px(margin));
}

void Panels::draw_picture(Workspace& workspace, const Readout& readout) {
  const float left = layout_.left, width = layout_.right - left;
  const float launches_top = layout_.bottom - launch_strip_height(workspace.teaching);
  const float profile_top = launches_top - profile_plot_height(workspace.scene);
  const ImVec2 corner(left, layout_.top), size(width, profile_top - layout_.top);
  handle_pointer(workspace, readout.orbit, axis_drag_, corner, size);
  analysis_input_.handle(workspace, readout.render.analysis, corner, size);
  if (profile_top < launches_top)
    draw_profile_plot(readout.render.analysis, {left, profile_top}, {width, launches_top - profile_top});
  if (launches_top < layout_.bottom)
    draw_launch_strip(readout.launches, readout.backend, {left, launches_top}, {width, layout_.bottom - launches_top});
}

void Panels::draw_panes(Workspace& workspace, const Readout& readout) {
  const float height = layout_.bottom - layout_.top, right_width = ImGui::GetIO().DisplaySize.x - layout_.right;
  if (layout_.left > 0 && shows_lesson(workspace.teaching)) {
    navigator_.draw_lesson(workspace, readout, {0, layout_.top}, {layout_.left, height});
  } else if (layout_.left > 0) {
    draw_side_panel(workspace, readout, {0, layout_.top}, {layout_.left, height});
  } else if (!layout_.has_bars && are_side_panels_shown_) {
    draw_presented_sliders(workspace);
  }
  const bool is_editing = layout_.left > 0 && !shows_lesson(workspace.teaching);
  start_clicked_solution(workspace, is_editing ? layers_.selected(workspace.scene) : nullptr);
  drag_handles(workspace, is_editing);
  if (layers_.take_choice()) inspector_.turn_to_layer();
  if (right_width > 0 && export_.is_open()) {
    export_.draw(workspace, readout, {layout_.right, layout_.top}, {right_width, height});
  } else if (right_width > 0) {
    inspector_.draw(workspace, readout, layers_, {layout_.right, layout_.top}, {right_width, height});
  }
  layers_.settle(workspace);
  layout_.timeline > 0
      ? timeline_.draw(workspace, {0, layout_.bottom}, {ImGui::GetIO().DisplaySize.x, layout_.timeline})
      : timeline_.hide(workspace);
  if (layout_.maker > 0)
    navigator_.draw_maker(workspace, {0, layout_.bottom + layout_.timeline},
                          {ImGui::GetIO().DisplaySize.x, layout_.maker});
  if (!layout_.has_bars) return;
  const std::optional<WindowAction> chosen = draw_menu_bar(
      [&](WindowAction action) { return state_of(action, workspace, readout); }, [&] { files_.draw_lists(workspace); });
  if (chosen) perform(*chosen, workspace);
}

void Panels::draw_side_panel(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size) {
  begin_side_pane("side", corner, size);
  if (navigator_.draw_way_back(workspace)) is_lesson_aside_ = false;
  draw_mode_switch(workspace, layers_);
  ImGui::Spacing();
  // However many layers there are, the sliders keep up to half of the panel.
  const float room = ImGui::GetContentRegionAvail().y, sliders = SlidersPanel::height(workspace.scene);
  const float kept = sliders > 0 ? std::min(sliders + ImGui::GetFrameHeightWithSpacing() + px(4), room / 2) : 0;
  const ListRequests requests = draw_layer_list(layers_, workspace, readout.render, room - kept);
  if (sliders > 0) {
    heading("SLIDERS");
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(1), px(1)});
    ImGui::BeginChild("sliders", {0, 0}, ImGuiChildFlags_NavFlattened | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    sliders_.draw(workspace);
    ImGui::EndChild();
  }
  ImGui::End();
  if (requests.image) files_.ask_for_image_layer(workspace);
  if (requests.inspector) show_inspector(workspace);
}

void Panels::draw_presented_sliders(Workspace& workspace) {
  if (SlidersPanel::height(workspace.scene) == 0) return;
  const float height = float(workspace.canvas.height / pixel_density().y);
  begin_floating_pane("presented sliders", {px(margin), height - px(margin)}, {0, 1}, px(side_panel_width - 2 * margin),
                      height / 2);
  sliders_.draw(workspace);
  ImGui::End();
}

void Panels::replace_scene(Workspace& workspace, const Scene& scene) {
  workspace.scene = scene;
  workspace.finished_view = scene.view;
  workspace.motion.stop();
  stop_searches(workspace);
  if (workspace.teaching.place.lesson) workspace.aids = {};
  workspace.teaching.leave_lesson();
  layers_.forget_drafts();
  sliders_ = {};
  timeline_.forget(workspace);
  tracer_.let_go();
}

void Panels::follow_navigator(Workspace& workspace) {
  const std::optional<Snapshot> next = navigator_.update(workspace);
  if (!next) return;
  if (next->place.lesson != workspace.teaching.place.lesson) are_side_panels_shown_ = true;
  if (next->place != workspace.teaching.place) is_lesson_aside_ = false;
  if (next->place != workspace.teaching.place && next->place.lesson) workspace.start_timeline = true;
  const Scene left = workspace.scene;
  replace_scene(workspace, next->scene);
  SceneNavigator::arrive(workspace, *next, left);
}

void Panels::handle_keys(Workspace& workspace, const Readout& readout, bool are_taken) {
  if (ImGui::IsKeyPressed(ImGuiKey_F11, false)) perform(WindowAction::fullscreen, workspace);
  if (was_pressed_with_ctrl(ImGuiKey_Q)) perform(WindowAction::quit, workspace);
  if (!are_taken) presentation_.handle_keys(workspace, readout);
  if (!are_taken) timeline_.handle_keys(workspace);
  handle_explore_keys(workspace, are_taken);
  if (are_taken) return;

  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    export_.close();
    tracer_.let_go();
  }
  navigator_.handle_keys(workspace);
  if (!is_lesson_key_down(workspace.teaching.place)) handle_view_keys(workspace);
  for (const WindowAction action : typed_actions()) perform(action, workspace);
}

}  // namespace fieldscope
