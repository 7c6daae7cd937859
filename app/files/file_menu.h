// The File menu and all that goes with it: its keys, dropped files, bookmarks and the autosave.
#pragma once

#include <optional>

#include "app/common/workspace.h"
#include "app/files/bookmark_sheet.h"
#include "app/files/entry_list.h"
#include "app/files/file_browser.h"
#include "app/files/notices.h"
#include "app/files/user_files.h"
#include "core/base/stopwatch.h"
#include "core/files/open_file.h"

namespace fieldscope {

class FileMenu {
 public:
  void ask_to_open(Workspace& workspace);
  void ask_to_save(Workspace& workspace);
  // To go under the scene's curves.
  void ask_for_image_layer(Workspace& workspace);
  void copy(const Scene& scene);
  void paste(Workspace& workspace);
  // So that the next save does not offer the last file's name.
  void forget_name() { name_to_save_ = "scene.toml"; }
  void notify(Notice notice) { notices_.show(std::move(notice)); }
  // Bookmarks and recent files, inside the menu.
  void draw_lists(Workspace& workspace);

  // Every frame, outside any window. Returns a scene that has been opened, to take the place of the workspace's.
  std::optional<Scene> update(Workspace& workspace, const Readout& readout);
  // Saves the scene at once, and says why the GPU is no longer in use.
  void rescue(const Scene& scene, const std::string& reason);

 private:
  using Path = std::filesystem::path;

  void start(Workspace& workspace);
  void handle_keys(Workspace& workspace);
  void draw_recent_files(Workspace& workspace);

  void open_all(Workspace& workspace, const std::vector<std::string>& paths);
  void open_entry(Workspace& workspace, size_t entry);
  void ask_for_image();
  void mend_missing_image(Scene& scene);
  void add_bookmark(const Scene& scene);
  void autosave(const Scene& scene, bool is_at_rest);

  // These are in lesson_actions.cpp.
  void follow_lessons(Workspace& workspace);
  void ask_to_save_lesson(Teaching& teaching);
  void reload_lesson(Workspace& workspace, const Path& file);

  // These throw.
  void open(Workspace& workspace, const Path& path);
  void take(Workspace& workspace, const Opened& opened, const std::string& name);

  void remember(const Path& path);
  // Shows whatever `action` throws in a notice with this title.
  void attempt(const char* title, const std::function<void()>& action);

  FileBrowser browser_;
  BookmarkSheet bookmarks_;
  EntryList entries_;
  Notices notices_;
  std::optional<UserFiles> user_;
  std::optional<Scene> opened_;
  std::string name_to_save_ = "scene.toml";
  std::vector<Path> recent_files_;  // As they were when the menu opened.

  // A lesson's steps share one stand-in, so the image that replaces it serves them all.
  std::shared_ptr<const Image> stand_in_;
  std::optional<SceneImage> found_image_;

  std::optional<Scene> autosaved_;  // At first, the scene that the window opened with.
  Scene seen_;                      // In the last frame.
  std::shared_ptr<const Lesson> kept_draft_;
  Stopwatch since_autosave_;
  bool has_autosave_failed_ = false;
};

}  // namespace fieldscope
