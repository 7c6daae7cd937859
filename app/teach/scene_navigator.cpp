#include "app/teach/scene_navigator.h"

#include <cmath>

#include "app/teach/gallery.h"
#include "app/teach/shortcuts.h"
#include "app/ui/picture_input.h"
#include "app/ui/widgets.h"
#include "core/files/lesson_file.h"
#include "core/scene/layers.h"
#include "core/scene/presets.h"

namespace fieldscope {
namespace {

bool show_one_fractal(const Scene& one, const Scene& other) {
  const FractalLayer* a = drawn_fractal(one);
  const FractalLayer* b = drawn_fractal(other);
  return a != nullptr && b != nullptr && a->plane == b->plane && a->formula == b->formula &&
         (a->plane == Plane::julia ? a->c == b->c : a->start == b->start);
}

// The old view, unless that place means nothing in the new scene: a flight from there would cross blank pictures.
View departure(const Scene& from, const Scene& to) {
  constexpr double near_octaves = 3;
  if (show_one_fractal(from, to)) return from.view;
  const View overview = drawn_fractal(to) != nullptr ? home_view(to) : to.view;
  View view = std::abs(log2_span(from.view) - log2_span(overview)) < near_octaves ? from.view : overview;
  view.transform = to.view.transform;  // Or a mirrored picture would turn over on the way.
  return view;
}

// A flight counts as already over, so that undo need not wait for it. Undo never sets c travelling.
Snapshot snapshot_of(const Workspace& workspace) {
  Snapshot snapshot{workspace.scene, workspace.aids, workspace.teaching.place, workspace.teaching.draft.lesson,
                    workspace.last_keyed};
  snapshot.scene.view = workspace.motion.destination().value_or(workspace.scene.view);
  snapshot.aids.path = PathOfC::none;
  return snapshot;
}

bool is_in_gesture(const Workspace& workspace) {
  if (workspace.motion.is_moving() && !workspace.motion.destination()) return true;
  if (ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive()) return true;
  if (ImGui::GetIO().KeyCtrl || was_pressed_with_ctrl(ImGuiKey_Z) || was_pressed_with_ctrl(ImGuiKey_Y)) return false;
  for (int key = ImGuiKey_Tab; key <= ImGuiKey_KeypadEqual; ++key) {
    const bool is_modifier = key >= ImGuiKey_LeftCtrl && key <= ImGuiKey_RightSuper;
    if (!is_modifier && ImGui::IsKeyDown(ImGuiKey(key))) return true;
  }
  return false;
}

void enter(Teaching& teaching, const LessonPlace& place) {
  teaching.place = place;
  if (place.lesson) teaching.interrupted = {};
  teaching.budget_ms = place.lesson ? place.lesson->steps[place.step].budget_ms : std::nullopt;
}

Aids aids_at(const LessonPlace& place) {
  if (!place.lesson) return {};
  const LessonStep& step = place.lesson->steps[place.step];
  return {.inset = step.inset, .pinned_orbit = step.orbit, .stepped_limit = step.stepped_limit};
}

}  // namespace

void SceneNavigator::start(Workspace& workspace) {
  workspace.teaching.presenting = workspace.startup.presenting;
  enter(workspace.teaching, workspace.startup.lesson);
  workspace.start_timeline = workspace.startup.presenting || workspace.startup.lesson.lesson;
  if (workspace.startup.lesson.lesson) workspace.aids = aids_at(workspace.startup.lesson);
}

void SceneNavigator::undo(const Workspace& workspace) { next_ = history_.undo(snapshot_of(workspace)); }

void SceneNavigator::redo(const Workspace& workspace) { next_ = history_.redo(snapshot_of(workspace)); }

void SceneNavigator::open_gallery() { sheet_to_open_ = gallery_title; }

void SceneNavigator::open_keys() { sheet_to_open_ = shortcuts_title; }

void SceneNavigator::draw_lesson(Workspace& workspace, const Readout& readout, ImVec2 corner, ImVec2 size) {
  const std::optional<LessonPlace> place = lesson_panel_.draw(workspace, readout, corner, size);
  if (lesson_panel_.asks_to_edit()) return make_lesson(workspace);
  if (!place) return;
  go_to(*place, workspace);
  if (place->lesson) return;
  // Left on purpose, so there is no offer to come back.
  enter(workspace.teaching, {});
}

void SceneNavigator::make_lesson(Workspace& workspace) {
  Teaching& teaching = workspace.teaching;
  LessonDraft& draft = teaching.draft;
  draft.is_open = true;
  teaching.presenting = false;
  if (!teaching.place.lesson) return;
  if (draft.lesson != teaching.place.lesson) draft.saved = draft.lesson = teaching.place.lesson;
  draft.step = teaching.place.step;
  enter(teaching, {});
}

void SceneNavigator::draw_maker(Workspace& workspace, ImVec2 corner, ImVec2 size) {
  const std::optional<LessonPlace> shown = maker_.draw(workspace, corner, size);
  if (!shown) return;
  go_to(*shown, workspace);
  next_->place = {};
}

bool SceneNavigator::draw_way_back(const Workspace& workspace) {
  const Teaching& teaching = workspace.teaching;
  const LessonPlace& place = teaching.place.lesson ? teaching.place : teaching.interrupted;
  if (!place.lesson) return false;
  const std::string label = "Back to the lesson, at step " + std::to_string(place.step + 1);
  const bool is_pressed = primary_button(label.c_str(), full_width());
  tooltip(place.lesson->title);
  if (is_pressed && !teaching.place.lesson) go_to(place, workspace);
  return is_pressed;
}

void SceneNavigator::go_to(const LessonPlace& place, const Workspace& workspace) {
  next_ = place.lesson ? Snapshot{place.lesson->steps[place.step].scene, aids_at(place)} : snapshot_of(workspace);
  next_->place = place;
  next_->draft = workspace.teaching.draft.lesson;
}

void SceneNavigator::handle_keys(Workspace& workspace) {
  const bool has_shift = ImGui::GetIO().KeyShift || ImGui::IsKeyReleased(ImGuiMod_Shift);
  if (was_pressed_with_ctrl(ImGuiKey_Y) || (was_pressed_with_ctrl(ImGuiKey_Z) && has_shift)) {
    redo(workspace);
  } else if (was_pressed_with_ctrl(ImGuiKey_Z)) {
    undo(workspace);
  }
  if (was_typed(gallery_keys)) sheet_to_open_ = gallery_title;
  if (was_typed(shortcuts_keys) || ImGui::IsKeyPressed(ImGuiKey_F1, false)) sheet_to_open_ = shortcuts_title;
  if (const auto place = handle_lesson_keys(workspace.teaching.place)) go_to(*place, workspace);
}

std::optional<Snapshot> SceneNavigator::update(Workspace& workspace) {
  if (const char* title = std::exchange(sheet_to_open_, nullptr)) ImGui::OpenPopup(title);
  draw_shortcuts();
  Teaching& teaching = workspace.teaching;
  if (const Scene* chosen = draw_gallery(teaching)) {
    next_ = {.scene = *chosen, .draft = teaching.draft.lesson};
    workspace.start_timeline = true;
  }
  if (const auto lesson = std::exchange(teaching.lesson_to_start, nullptr))
    go_to({lesson, std::exchange(teaching.step_to_start, 0)}, workspace);
  if (next_) lesson_panel_ = {};
  return std::exchange(next_, std::nullopt);
}

void SceneNavigator::arrive(Workspace& workspace, const Snapshot& snapshot, const Scene& left) {
  enter(workspace.teaching, snapshot.place);
  workspace.teaching.draft.lesson = snapshot.draft;
  workspace.aids = snapshot.aids;
  workspace.last_keyed = snapshot.last_keyed;
  workspace.scene.view = departure(left, snapshot.scene);
  workspace.motion.fly(workspace.scene.view, snapshot.scene.view);
}

void SceneNavigator::watch(const Workspace& workspace) {
  history_.watch(snapshot_of(workspace), is_in_gesture(workspace), workspace.playing);
}

}  // namespace fieldscope
