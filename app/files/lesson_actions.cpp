// What the File menu does for lessons: it saves a draft, and follows a lesson's file as that changes.
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "app/files/file_menu.h"
#include "core/files/lesson_file.h"

namespace fieldscope {
namespace {

namespace fs = std::filesystem;

void refuse_all_but_lessons(const fs::path& path) {
  const std::string lost = what_saving_would_lose(path);
  if (lost.empty() || lost == "a lesson") return;
  throw BadInput("'" + path.filename().string() + "' is " + lost +
                 ", which saving would destroy. Choose another name.");
}

void save(LessonDraft& draft, const fs::path& path) {
  const OutputFile file(path);
  Lesson lesson = *draft.lesson;
  file.write({lesson_to_toml(lesson, file.folder())});
  lesson.file = fs::absolute(path);
  lesson.stamp = stamp_of(path);
  draft.saved = draft.lesson = std::make_shared<const Lesson>(std::move(lesson));
}

}  // namespace

void FileMenu::ask_to_save_lesson(Teaching& teaching) {
  const fs::path& file = teaching.draft.lesson->file;
  const bool is_named = !file.empty() && !(user_ && user_->is_unsaved_lesson(file));
  if (is_named) browser_.start_in(file.parent_path());
  browser_.ask({.title = "Save the lesson",
                .extensions = {".toml"},
                .name_to_save = is_named ? file.filename().string() : "lesson.toml",
                .check = refuse_all_but_lessons,
                .accept = [this, &teaching](const Path& path) {
                  save(teaching.draft, path);
                  if (user_ && !user_->is_unsaved_lesson(teaching.draft.lesson->file)) user_->drop_unsaved();
                  // Undo brings back an older stamp, and this writing must not then pass for another program's.
                  teaching.answered_change = teaching.draft.lesson->stamp;
                  notices_.show({.title = "Saved " + path.filename().string()});
                  remember(path);
                }});
}

void FileMenu::reload_lesson(Workspace& workspace, const Path& file) {
  Teaching& teaching = workspace.teaching;
  attempt("The lesson's file has a mistake, so the lesson stays as it was", [&] {
    const Opened opened = open_file(file, workspace.picture);
    if (!opened.lesson) throw BadInput("'" + file.string() + "' has no [[step]] now");
    LessonDraft& draft = teaching.draft;
    if (draft.lesson && draft.lesson->file == file) draft.saved = draft.lesson = opened.lesson;
    if (teaching.place.lesson && teaching.place.lesson->file == file) {
      teaching.lesson_to_start = opened.lesson;
      teaching.step_to_start = std::min(teaching.place.step, opened.lesson->steps.size() - 1);
    }
    notices_.clear();
    if (!opened.warnings.empty()) notices_.show({.title = "Reloaded with warnings", .lines = opened.warnings});
  });
}

void FileMenu::follow_lessons(Workspace& workspace) {
  Teaching& teaching = workspace.teaching;
  LessonDraft& draft = teaching.draft;
  if (std::exchange(draft.asks_to_save, false)) ask_to_save_lesson(teaching);
  if (user_ && draft.has_changes() && draft.lesson != kept_draft_ && !ImGui::IsAnyMouseDown()) {
    kept_draft_ = draft.lesson;
    attempt("The lesson is not being kept as you go", [&] { user_->keep_unsaved(*draft.lesson); });
    if (user_->is_unsaved_lesson(draft.lesson->file)) teaching.answered_change = stamp_of(draft.lesson->file);
  }
  if (!teaching.has_lesson_file_changed()) return;
  const Path file = teaching.lesson_with_file()->file;
  teaching.answered_change = stamp_of(file);
  if (!draft.has_changes() || draft.lesson->file != file) return reload_lesson(workspace, file);
  notices_.show({.title = file.filename().string() + " has changed, and so has the lesson here",
                 .actions = {{"Load the file", [this, &workspace, file] { reload_lesson(workspace, file); }},
                             {"Keep this one", [] {}}}});
}

}  // namespace fieldscope
